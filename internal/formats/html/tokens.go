package html

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
)

const (
	maxToken = 256 << 10 // a longer token is taken in pieces
	keptTag  = 4 << 10   // of the attributes of a longer tag
	// keptTail of a longer text is read again, since it may be the start of a
	// character reference or an end tag.
	keptTail = 48
	// After a longTag the tokenizer is replaced. It keeps room for the most attributes
	// that it has seen, and goes through that again for each later tag and read.
	longTag = 2 << 10
	// maxRead bounds what the tokenizer has read ahead, which a restart copies.
	maxRead = 4 << 10
)

// tokens is a tokenizer whose memory is bounded. Where the one underneath gives
// up on a long token, a new one goes on from a short stand-in for what was read.
type tokens struct {
	*html.Tokenizer
	src     io.Reader
	pending bytes.Reader // comes before the rest of src
	xhtml   bool
	cdata   bool      // CDATA sections are text, as in XHTML, SVG and MathML
	rawTag  atom.Atom // the element whose content is not markup, if we are in one
	restart []byte    // what the next tokenizer starts with
	text    []byte    // of a TextToken

	budget     *budget.Budget
	held       int64 // for the current tokenizer
	sawLongTag bool  // of the current tokenizer
}

func newTokens(b *budget.Budget, src io.Reader, xhtml bool) *tokens {
	t := &tokens{budget: b, src: src, xhtml: xhtml, cdata: xhtml}
	t.start()
	return t
}

func (t *tokens) start() {
	t.budget.Release(t.held)
	t.held, t.sawLongTag = 0, false
	var src io.Reader = t
	if t.rawTag != 0 {
		src = io.MultiReader(strings.NewReader("<"+t.rawTag.String()+">"), src)
	}
	t.Tokenizer = html.NewTokenizer(src)
	t.SetMaxBuf(maxToken)
	t.AllowCDATA(t.cdata)
	if t.rawTag != 0 {
		t.Next()
	}
}

// Read feeds the tokenizer. That allocates by itself as a token grows, so the
// memory is held here, before it gets the bytes.
func (t *tokens) Read(p []byte) (int, error) {
	if need := tokenizerSize(t.Raw()); need > t.held {
		if !t.budget.Hold(need - t.held) {
			return 0, t.budget.Err()
		}
		t.held = need
	}
	p = p[:min(len(p), maxRead)]
	if t.pending.Len() > 0 {
		return t.pending.Read(p)
	}
	return t.src.Read(p)
}

// tokenizerSize returns the most memory that an unfinished token takes after one
// more read, or 0 for a short one.
func tokenizerSize(unfinished []byte) int64 {
	const (
		perByte    = 4  // the buffer, and the copies in which references are resolved
		perTagByte = 28 // with the slice and the map of attributes, each as short as can be
	)
	size := int64(len(unfinished) + maxRead)
	switch {
	case len(unfinished) < longTag:
		return 0
	case unfinished[0] == '<' && (unfinished[1]|0x20)-'a' < 26:
		return size * perTagByte
	}
	return size * perByte
}

func (t *tokens) allowCDATA(allow bool) {
	t.cdata = allow || t.xhtml
	t.AllowCDATA(t.cdata)
}

// next returns the type of the next token. For a TextToken it sets text.
func (t *tokens) next() html.TokenType {
	if t.sawLongTag && t.rawTag == 0 && t.restart == nil {
		t.restart = append([]byte{}, t.Buffered()...)
	}
	for {
		if t.restart != nil {
			unread, _ := io.ReadAll(&t.pending) // memory does not fail
			t.pending.Reset(append(t.restart, unread...))
			t.restart = nil
			t.start()
		}
		kind := t.Next()
		raw := t.Raw()
		if len(raw) < maxToken && (kind != html.ErrorToken || !errors.Is(t.Err(), html.ErrBufferExceeded)) {
			if kind == html.TextToken {
				t.decodeText(raw)
			} else if len(raw) > longTag && (kind == html.StartTagToken || kind == html.SelfClosingTagToken) {
				t.sawLongTag = true
			}
			return kind
		}
		t.restart = append(append([]byte{}, t.standIn(kind, raw)...), t.Buffered()...)
		if kind == html.TextToken {
			return kind
		}
	}
}

func (t *tokens) decodeText(raw []byte) {
	t.text = raw
	switch {
	case t.isCDATA(raw):
		t.text = bytes.TrimSuffix(raw[len(cdata):], []byte("]]>"))
	case isSilent(t.rawTag):
	case bytes.IndexByte(raw, '&') >= 0:
		t.text = t.Text()
	}
}

const cdata, comment = "<![CDATA[", "<!--"

func (t *tokens) isCDATA(raw []byte) bool {
	return t.cdata && t.rawTag == 0 && bytes.HasPrefix(raw, []byte(cdata))
}

// standIn returns a short text that leaves a tokenizer in the state that raw did.
func (t *tokens) standIn(kind html.TokenType, raw []byte) []byte {
	if len(raw) < maxToken {
		t.text = nil
		return raw
	}
	cut := len(raw) - keptTail
	for i := 0; i < utf8.UTFMax && !utf8.RuneStart(raw[cut]); i++ {
		cut--
	}
	switch {
	case kind == html.TextToken && t.isCDATA(raw):
		t.text = raw[len(cdata):cut]
		return append([]byte(cdata), raw[cut:]...)
	case kind == html.TextToken:
		if i := bytes.LastIndexByte(raw[cut-keptTail:cut], '&'); i >= 0 {
			cut -= keptTail - i
		}
		t.text = raw[:cut]
		if t.rawTag == 0 || t.rawTag == atom.Textarea || t.rawTag == atom.Title {
			t.text = []byte(html.UnescapeString(string(t.text)))
		}
		return raw[cut:]
	case bytes.HasPrefix(raw, []byte(comment)):
		return append([]byte(comment+" "), raw[cut:]...)
	case kind == html.CommentToken || kind == html.DoctypeToken:
		return append([]byte("<?"), raw[cut:]...)
	}
	return append(shortTag(raw[:len(raw)-1]), raw[len(raw)-1]) // the last byte may end the tag
}

// shortTag keeps the first attributes of an unfinished tag, and opens a dummy
// one in the state that the tag ends in. The states are those of the HTML
// standard's tokenizer, section 13.2.5.
func shortTag(raw []byte) []byte {
	const tagName, between, name, beforeValue, unquoted, quoted = "", " ", " _", " _=", " _=_", " _=q"
	state, quote, kept := tagName, byte(0), 0
	for i := len("<a"); i < len(raw); i++ {
		c, before := raw[i], state
		space := c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'
		switch {
		case state == quoted:
			if c == quote {
				state = between
			}
		case state == beforeValue && (c == '"' || c == '\''):
			state, quote = quoted, c
		case state == beforeValue && !space:
			state = unquoted
		case state == name && c == '=':
			state = beforeValue
		case space && (state == tagName || state == unquoted), c == '/' && state != unquoted:
			state = between
		case state == between && !space:
			state = name
		}
		if state == between && before != between && i < keptTag {
			kept = i + 1
		}
	}
	short := append(bytes.Clone(raw[:kept]), state...)
	if kept == 0 {
		short = append([]byte("<long"), state...)
	}
	if state == quoted {
		short[len(short)-1] = quote
	}
	return short
}

// tag returns the element of the current tag, or 0 if it is none of HTML's.
// It reads the raw token because TagName allocates.
func (t *tokens) tag(kind html.TokenType) atom.Atom {
	raw := t.Raw()[1:]
	if kind == html.EndTagToken {
		raw = raw[1:]
	}
	var name [16]byte
	n := 0
	for _, c := range raw {
		switch {
		case c == '>' || c == '/' || c <= ' ':
			return atom.Lookup(name[:n])
		case n == len(name):
			return 0
		case c-'A' < 26:
			c += 'a' - 'A'
		}
		name[n] = c
		n++
	}
	return 0
}

// attributes returns the values of two attributes of the current tag, nil where
// it has none. It can be called once per tag.
func (t *tokens) attributes(first, second string) (firstValue, secondValue []byte) {
	for more := true; more; {
		var key, value []byte
		key, value, more = t.TagAttr()
		switch {
		case key == nil:
		case string(key) == first:
			firstValue = append([]byte{}, value...)
		case string(key) == second:
			secondValue = append([]byte{}, value...)
		}
	}
	return firstValue, secondValue
}

// mentions reports whether the current tag holds word in lower or upper case,
// which spares most tags the allocations of attributes.
func (t *tokens) mentions(lower, upper string) bool {
	return bytes.Contains(t.Raw(), []byte(lower)) || bytes.Contains(t.Raw(), []byte(upper))
}

// isSilent reports whether an element's content is raw text that no one sees.
func isSilent(tag atom.Atom) bool {
	switch tag {
	case atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Noembed, atom.Noframes:
		return true
	}
	return false
}
