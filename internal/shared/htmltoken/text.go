package htmltoken

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/shared/runes"
)

func (t *Tokens) piece() []byte { return t.unread[:min(len(t.unread), maxPiece)] }

// cut returns how much to take of a piece that does not hold the end of its token, or 0 if more is to be read first.
func (t *Tokens) cut(piece []byte) int {
	switch {
	case len(piece) == maxPiece:
		n := len(runes.Cut(piece, maxPiece-keptTail))
		if i := bytes.LastIndexByte(piece[n-keptTail:n], '&'); i >= 0 {
			n -= keptTail - i
		}
		return n
	case t.err != nil:
		return len(piece)
	}
	return 0
}

func (t *Tokens) scanText() (Kind, int) {
	p := t.piece()
	// Most texts only indent the next tag.
	if n := skip(p, 0, isSpace); n > 0 && n+1 < len(p) && p[n] == '<' && startsMarkup(p[n+1]) {
		t.Content = p[:n]
		return Text, n
	}
	n := indexMarkup(p)
	if n < 0 {
		n = t.cut(p)
	}
	if n == 0 {
		return End, 0
	}
	t.setContent(p[:n])
	return Text, n
}

func indexMarkup(p []byte) int {
	for i := 0; ; i++ {
		n := bytes.IndexByte(p[i:], '<')
		if n < 0 || i+n+1 == len(p) {
			return -1
		}
		i += n
		if startsMarkup(p[i+1]) {
			return i
		}
	}
}

func (t *Tokens) setContent(text []byte) {
	t.Content = text
	if bytes.IndexByte(text, '&') >= 0 {
		t.Content = t.resolve(text, false)
	}
}

// scanContent reads a piece of something that only its own closing mark ends.
func (t *Tokens) scanContent() (Kind, int) {
	p := t.piece()
	cut := t.cut(p)
	end, mark := t.indexEnd(p, cut)
	switch {
	case end >= 0:
	case cut == 0:
		return End, 0
	default:
		end, mark = cut, -1
	}
	kind := passed
	if end > 0 && (t.mode == inCDATA || t.mode == inRawText) {
		kind, t.Content = Text, p[:end]
	}
	if t.rawTag == atom.Title || t.rawTag == atom.Textarea {
		t.setContent(p[:end])
	}
	if mark < 0 {
		return kind, end
	}
	t.mode = inMarkup
	return kind, end + mark
}

// indexEnd returns where the content ends in p, or -1, and the length of the mark to pass over there.
func (t *Tokens) indexEnd(p []byte, cut int) (end, mark int) {
	switch {
	case t.mode == inComment:
		return indexCommentEnd(p), len(">")
	case t.mode == inDeclaration:
		return bytes.IndexByte(p, '>'), len(">")
	case t.mode == inCDATA:
		return bytes.Index(p, []byte("]]>")), len("]]>")
	case t.rawTag == atom.Plaintext:
		return -1, 0
	case cut == 0:
		end, _ = t.indexEndTag(p, len(p))
	default:
		end, t.escape = t.indexEndTag(p, cut)
	}
	return end, 0
}

func indexCommentEnd(p []byte) int {
	for i := 0; ; i++ {
		n := bytes.IndexByte(p[i:], '>')
		if n < 0 {
			return -1
		}
		i += n
		if bytes.HasSuffix(p[:i], []byte("--")) || bytes.HasSuffix(p[:i], []byte("--!")) {
			return i
		}
	}
}

// An escape is the state of a script that hides in a comment, where it may write a script element of its own.
type escape uint8

const (
	unescaped escape = iota
	escaped
	doubleEscaped
)

// indexEndTag returns where the end tag of the raw text starts in p[:limit], or -1 and the state at the limit.
func (t *Tokens) indexEndTag(p []byte, limit int) (int, escape) {
	name, state := t.rawTag.String(), t.escape
	for i := 0; ; i++ {
		n := bytes.IndexByte(p[i:limit], '<')
		stretch := p[i:min(limit+len("->"), len(p))]
		if n >= 0 {
			stretch = stretch[:n]
		}
		if state != unescaped && bytes.Contains(stretch, []byte("-->")) {
			state = unescaped
		}
		if n < 0 {
			return -1, state
		}
		i += n
		switch rest := p[i+1:]; {
		case len(rest) > 0 && rest[0] == '/' && startsWithName(rest[1:], name):
			if state != doubleEscaped {
				return i, unescaped
			}
			state = escaped
		case state == unescaped && t.rawTag == atom.Script && bytes.HasPrefix(rest, []byte("!--")):
			state = escaped
		case state == escaped && startsWithName(rest, name):
			state = doubleEscaped
		}
	}
}

func startsWithName(p []byte, name string) bool {
	return len(p) > len(name) && classes[p[len(name)]]&(isSpace|isSlash|isClose) != 0 && bytes.EqualFold(p[:len(name)], []byte(name))
}
