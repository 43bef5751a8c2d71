package text

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf8"
)

// delimiters tracks Markdown's emphasis. Every change closes all of it and opens
// it anew, so that a delimiter has only one other that it can pair with.
type delimiters struct{ wanted, opened Emphasis }

// parting stands between a delimiter and a neighbour that would disarm it
// (CommonMark 6.2). It shows as nothing, and counts as punctuation on both sides.
const parting = "<!-- -->"

var (
	openers = [...]string{Bold: "**", Italic: "*", Bold | Italic: "***", Struck: "~~", Struck | Bold: "~~**", Struck | Italic: "~~*", Struck | Bold | Italic: "~~***"}
	closers = [...]string{Bold: "**", Italic: "*", Bold | Italic: "***", Struck: "~~", Struck | Bold: "**~~", Struck | Italic: "*~~", Struck | Bold | Italic: "***~~"}
)

// emphasized writes text within the delimiters that are wanted. These must not
// touch white space on their inner side, of which the Builder knows only the usual kinds.
func (m *markdown) emphasized(p []byte) {
	rest, inner := p, p
	if len(p) > 0 && (!isAlphanumeric(p[0]) || !isAlphanumeric(p[len(p)-1])) {
		rest = bytes.TrimLeftFunc(p, unicode.IsSpace)
		inner = bytes.TrimRightFunc(rest, unicode.IsSpace)
	}
	if len(rest) < len(p) {
		if len(inner) == 0 || m.wanted != m.opened {
			m.closeEmphasis()
		}
		m.spanned(p[:len(p)-len(rest)])
	}
	if len(inner) > 0 {
		first, _ := utf8.DecodeRune(inner)
		if m.span {
			first = '`'
		}
		m.syncEmphasis(first)
		m.spanned(inner)
	}
	if len(inner) < len(rest) {
		m.closeEmphasis()
		m.spanned(rest[len(inner):])
	}
}

// syncEmphasis makes the wanted emphasis the open one, before the character first.
func (m *markdown) syncEmphasis(first rune) {
	if m.wanted == m.opened {
		return
	}
	m.closeEmphasis()
	if m.wanted == 0 {
		return
	}
	m.closeSpan()
	previous := m.previous()
	disarmed := (isMixed(m.wanted) || mayBePunctuation(first)) && !isBoundary(previous)
	if disarmed || m.afterCloser || m.inURL || previous == '~' {
		m.writeString(parting)
	}
	m.opened, m.inURL = m.wanted, false
	m.open(openers[m.opened])
}

func (m *markdown) closeEmphasis() {
	if m.opened == 0 {
		return
	}
	m.closeSpan()
	// goldmark counts a tilde to the delimiter, even if it is escaped.
	if previous := m.previous(); unicode.IsSpace(previous) || previous == '~' && m.opened == Struck {
		m.writeString(parting)
		m.recent = 0
	}
	m.writeString(closers[m.opened])
	m.needsBoundary = isMixed(m.opened) || mayBePunctuation(m.previous())
	m.opened, m.afterCloser, m.recent = 0, true, 0
}

// partFromCloser comes before text that directly follows a closing delimiter.
func (m *markdown) partFromCloser(p []byte) {
	first, _ := utf8.DecodeRune(p)
	if m.needsBoundary && !isBoundary(first) || m.inURL && first > ' ' && !endsWord(p) {
		m.writeString(parting)
		m.inURL = false
	}
	m.afterCloser = false
}

// endsWord reports whether p opens with a mark and a space, which GitHub leaves out of a link.
func endsWord(p []byte) bool { return len(p) > 1 && (p[0] == ',' || p[0] == '.') && p[1] == ' ' }

// isMixed reports whether the delimiters of e are of two kinds, so that the outer touches punctuation.
func isMixed(e Emphasis) bool { return e > Struck }

// previous returns the last character written, which is 0 for markup or the start of a line.
func (e *escaper) previous() rune {
	if byte(e.recent) < utf8.RuneSelf {
		return rune(byte(e.recent))
	}
	var last [4]byte
	binary.BigEndian.PutUint32(last[:], e.recent)
	r, _ := utf8.DecodeLastRune(last[:])
	return r
}

// Versions of CommonMark differ on whether symbols are punctuation, so each of these assumes the worse.
func mayBePunctuation(r rune) bool { return r == 0 || unicode.IsPunct(r) || unicode.IsSymbol(r) }

func isBoundary(r rune) bool {
	return r <= ' ' || unicode.In(r, unicode.Zs, unicode.P) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}
