package epub

import (
	"io"
	"slices"

	"golang.org/x/net/html"

	"github.com/docread/docread/internal/format/budget"
)

const (
	// The memory that a token takes in the tokenizer and in copies of its parts.
	bytesPerByte      = 6
	bytesPerAttribute = 128

	pieceSize = 1 << 10 // bytes that the tokenizer gets at a time
	longTag   = 1 << 10 // bytes of a tag after which the tokenizer is replaced
)

// tokens reads HTML within a budget. Its tokenizer allocates for a whole token
// and for each attribute, so that is held as the bytes go in.
type tokens struct {
	source  meteredSource
	current *html.Tokenizer // has the current token
	ahead   *html.Tokenizer // reads the next one
	tag     []byte          // the name of the current tag
}

// newTokens returns tokens that the caller must free.
func newTokens(b *budget.Budget, src io.Reader) *tokens {
	t := &tokens{source: meteredSource{src: src, memory: b.Scope()}}
	t.ahead = html.NewTokenizer(&t.source)
	return t
}

func (t *tokens) free() { t.source.memory.ReleaseAll() }

func (t *tokens) next() html.TokenType {
	t.source.cost = t.source.lastCost // the token may start in the piece that is read already
	t.current, t.tag = t.ahead, nil
	kind := t.current.Next()
	switch kind {
	case html.StartTagToken, html.SelfClosingTagToken:
		t.tag, _ = t.current.TagName()
		if len(t.current.Raw()) > longTag {
			t.replaceTokenizer()
		}
	case html.EndTagToken:
		t.tag, _ = t.current.TagName()
	}
	return kind
}

// replaceTokenizer goes on with a new tokenizer, because the old one would clear
// its enlarged table of attributes at every later tag. The new one reads the
// tag's name first, which may make raw text of what follows.
func (t *tokens) replaceTokenizer() {
	name := t.tag[:min(len(t.tag), longTag)]
	t.source.again = slices.Concat([]byte("<"), name, []byte(">"), t.current.Buffered(), t.source.again)
	t.ahead = html.NewTokenizer(&t.source)
	t.ahead.Next()
}

// nextTag advances to the next start tag, and reports whether there is one.
func (t *tokens) nextTag() bool {
	for {
		switch t.next() {
		case html.ErrorToken:
			return false
		case html.SelfClosingTagToken:
			t.ahead.NextIsNotRawText()
		case html.StartTagToken:
			return true
		}
	}
}

// attribute returns a value of the current tag. It can be called once per tag.
func (t *tokens) attribute(name string) []byte {
	for {
		key, value, more := t.current.TagAttr()
		if string(key) == name {
			return value
		}
		if !more {
			return nil
		}
	}
}

// A meteredSource holds the memory of the costliest token that a tokenizer may have made of its bytes.
type meteredSource struct {
	src            io.Reader
	again          []byte // comes before the rest of src
	memory         *budget.Budget
	cost, lastCost int64 // of the token so far, and of the latest piece
}

func (s *meteredSource) Read(p []byte) (n int, err error) {
	p = p[:min(len(p), pieceSize)]
	if len(s.again) > 0 {
		n = copy(p, s.again)
		s.again = s.again[n:]
	} else {
		n, err = s.src.Read(p)
	}
	s.lastCost = int64(n*bytesPerByte + mostAttributes(p[:n])*bytesPerAttribute)
	s.cost += s.lastCost
	if more := s.cost - s.memory.Held(); !s.memory.Work(n) || more > 0 && !s.memory.Hold(more) {
		return 0, s.memory.Err()
	}
	return n, err
}

// mostAttributes counts the places in p where an attribute could start, were it part of a tag.
func mostAttributes(p []byte) (n int) {
	afterBorder := true
	for _, c := range p {
		if afterBorder && !isSpace(c) {
			n++
		}
		afterBorder = isSpace(c) || c == '/' || c == '"' || c == '\''
	}
	return n
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r' }
