// Package htmltoken reads the tokens of HTML within a budget.
package htmltoken

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/runes"
)

const (
	// MaxToken is the bytes beyond which a token is taken in pieces.
	MaxToken = 256 << 10
	keptTag  = 4 << 10 // of the attributes of a longer tag
	// keptTail of a longer text is read again, since it may be the start of a
	// character reference or an end tag.
	keptTail = 48
	// After a longTag the tokenizer is replaced. It keeps room for the most attributes
	// that it has seen, and goes through that again for each later tag and read.
	longTag = 2 << 10
	// maxRead bounds what the tokenizer has read ahead, which a restart copies.
	maxRead = 4 << 10
)

// Tokens is a tokenizer whose memory is bounded. Where the one underneath gives
// up on a long token, a new one goes on from a short stand-in for what was read.
type Tokens struct {
	*html.Tokenizer
	src     io.Reader
	pending bytes.Reader // comes before the rest of src
	XHTML   bool
	cdata   bool      // CDATA sections are text, as in XHTML, SVG and MathML
	rawTag  atom.Atom // the element whose content is not markup, if we are in one
	restart []byte    // what the next tokenizer starts with
	Content []byte    // of a TextToken

	budget           *budget.Budget
	held             int64 // for the current tokenizer
	counted, borders int   // bytes of the unfinished tag that were searched, and those of them after which an attribute may start
	sawLongTag       bool  // of the current tokenizer
}

// New returns the tokens of src, which is UTF-8. What they hold of b stays held until the caller releases it.
func New(b *budget.Budget, src io.Reader, xhtml bool) *Tokens {
	t := &Tokens{budget: b, src: src, XHTML: xhtml, cdata: xhtml}
	t.start()
	return t
}

func (t *Tokens) start() {
	t.budget.Release(t.held)
	t.held, t.sawLongTag = 0, false
	var src io.Reader = t
	if t.rawTag != 0 {
		src = io.MultiReader(strings.NewReader("<"+t.rawTag.String()+">"), src)
	}
	t.Tokenizer = html.NewTokenizer(src)
	t.SetMaxBuf(MaxToken)
	t.AllowCDATA(t.cdata)
	if t.rawTag != 0 {
		t.Next()
	}
}

// Read feeds the tokenizer. That allocates by itself as a token grows, so the
// memory is held here, before it gets the bytes.
func (t *Tokens) Read(p []byte) (int, error) {
	if need := t.tokenizerSize(); need > t.held {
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

// tokenizerSize returns the most memory that the unfinished token takes after one
// more read, or 0 for a short one.
func (t *Tokens) tokenizerSize() int64 {
	const (
		perByte      = 4  // the buffer, and the copies in which references are resolved
		perAttribute = 96 // its places in the slice and the map of attributes
	)
	unfinished := t.Raw()
	if len(unfinished) < longTag {
		return 0
	}
	size := int64(len(unfinished)+maxRead) * perByte
	if unfinished[0] != '<' || (unfinished[1]|0x20)-'a' >= 26 {
		return size
	}
	for _, c := range unfinished[min(t.counted, len(unfinished)):] {
		if c <= ' ' || c == '/' || c == '"' || c == '\'' {
			t.borders++
		}
	}
	t.counted = len(unfinished)
	return size + int64(min(t.borders, len(unfinished)/2)+maxRead/2)*perAttribute
}

// TakeCDATA says whether CDATA sections count as text from here on. In XHTML they always do.
func (t *Tokens) TakeCDATA(allow bool) {
	t.cdata = allow || t.XHTML
	t.AllowCDATA(t.cdata)
}

// Advance returns the type of the next token. For a TextToken it sets Content.
func (t *Tokens) Advance() html.TokenType {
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
		t.counted, t.borders = 0, 0
		kind := t.Next()
		raw := t.Raw()
		if len(raw) < MaxToken && (kind != html.ErrorToken || !errors.Is(t.Err(), html.ErrBufferExceeded)) {
			switch kind {
			case html.TextToken:
				t.decodeText(raw)
			case html.StartTagToken, html.SelfClosingTagToken:
				t.sawLongTag = t.sawLongTag || len(raw) > longTag
			case html.EndTagToken:
				t.rawTag = 0
			}
			return kind
		}
		t.restart = append(append([]byte{}, t.standIn(kind, raw)...), t.Buffered()...)
		if kind == html.TextToken {
			return kind
		}
	}
}

// Enter is to be called for each start tag. Unless the element is empty, or no
// element of HTML, its content may be raw text that a new tokenizer must know of.
func (t *Tokens) Enter(tag atom.Atom, mayBeRaw bool) {
	switch {
	case !mayBeRaw:
		t.NextIsNotRawText() // or <script/> would swallow the page
	case IsSilent(tag), tag == atom.Title, tag == atom.Textarea, tag == atom.Xmp, tag == atom.Plaintext:
		t.rawTag = tag
	}
}

// RawTag returns the open element whose content is not markup, or 0.
func (t *Tokens) RawTag() atom.Atom { return t.rawTag }

func (t *Tokens) decodeText(raw []byte) {
	t.Content = raw
	switch {
	case t.isCDATA(raw):
		t.Content = bytes.TrimSuffix(raw[len(cdata):], []byte("]]>"))
	case IsSilent(t.rawTag):
	case bytes.IndexByte(raw, '&') >= 0:
		t.Content = t.Text()
	}
}

const cdata, comment = "<![CDATA[", "<!--"

func (t *Tokens) isCDATA(raw []byte) bool {
	return t.cdata && t.rawTag == 0 && bytes.HasPrefix(raw, []byte(cdata))
}

// standIn returns a short text that leaves a tokenizer in the state that raw did.
func (t *Tokens) standIn(kind html.TokenType, raw []byte) []byte {
	if len(raw) < MaxToken {
		t.Content = nil
		return raw
	}
	cut := len(runes.Cut(raw, len(raw)-keptTail))
	switch {
	case kind == html.TextToken && t.isCDATA(raw):
		t.Content = raw[len(cdata):cut]
		return append([]byte(cdata), raw[cut:]...)
	case kind == html.TextToken:
		if i := bytes.LastIndexByte(raw[cut-keptTail:cut], '&'); i >= 0 {
			cut -= keptTail - i
		}
		t.Content = raw[:cut]
		if t.rawTag == 0 || t.rawTag == atom.Textarea || t.rawTag == atom.Title {
			t.Content = []byte(html.UnescapeString(string(t.Content)))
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

// Tag returns the element of the current tag, or 0 if it is none of HTML's.
// It reads the raw token because TagName allocates.
func (t *Tokens) Tag(kind html.TokenType) atom.Atom {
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

// Attributes returns the values of two attributes of the current tag, nil where
// it has none. It can be called once per tag.
func (t *Tokens) Attributes(first, second string) (firstValue, secondValue []byte) {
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

// Mentions reports whether the current tag holds word in lower or upper case,
// which spares most tags the allocations of attributes.
func (t *Tokens) Mentions(lower, upper string) bool {
	return bytes.Contains(t.Raw(), []byte(lower)) || bytes.Contains(t.Raw(), []byte(upper))
}

// IsSilent reports whether an element's content is raw text that no one sees.
func IsSilent(tag atom.Atom) bool {
	switch tag {
	case atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Noembed, atom.Noframes:
		return true
	}
	return false
}
