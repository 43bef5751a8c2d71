package epub

import (
	"io"

	"golang.org/x/net/html"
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
	return &tokens{Tokens: htmltoken.New(memory, src, false), memory: memory}
}

func (t *tokens) free() { t.memory.ReleaseAll() }

func (t *tokens) next() html.TokenType {
	kind := t.Advance()
	t.tag = 0
	switch kind {
	case html.StartTagToken, html.SelfClosingTagToken:
		t.tag = t.Tag(kind)
		t.Enter(t.tag, kind == html.StartTagToken)
	case html.EndTagToken:
		t.tag = t.Tag(kind)
	}
	if !t.memory.Work(budget.Step + len(t.Raw())) {
		return html.ErrorToken
	}
	return kind
}

// nextTag advances to the next start tag, and reports whether there is one.
func (t *tokens) nextTag() bool {
	for {
		switch t.next() {
		case html.ErrorToken:
			return false
		case html.StartTagToken:
			return true
		}
	}
}

// attribute returns a value of the current tag. It can be called once per tag.
func (t *tokens) attribute(name string) []byte {
	value, _ := t.Attributes(name, "")
	return value
}
