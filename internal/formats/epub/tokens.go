package epub

import (
	"io"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/htmltoken"
)

// tokens are those of a page that is only searched for names.
type tokens struct {
	*htmltoken.Tokens
	memory *budget.Budget
	tag    atom.Atom // of the current token, or 0
}

// newTokens returns tokens that the caller must free.
func newTokens(b *budget.Budget, src io.Reader) *tokens {
	memory := b.Scope()
	return &tokens{Tokens: htmltoken.New(memory, src), memory: memory}
}

func (t *tokens) free() {
	t.Close()
	t.memory.ReleaseAll()
}

func (t *tokens) next() htmltoken.Kind {
	kind := t.Next()
	t.tag = 0
	if kind == htmltoken.StartTag || kind == htmltoken.EndTag {
		t.tag = t.Tag
	}
	if kind == htmltoken.StartTag && !t.SelfClosed {
		t.Enter()
	}
	return kind
}

// nextTag advances to the next start tag of an element with content, and reports whether there is one.
func (t *tokens) nextTag() bool {
	for kind := t.next(); kind != htmltoken.End; kind = t.next() {
		if kind == htmltoken.StartTag && !t.SelfClosed {
			return true
		}
	}
	return false
}
