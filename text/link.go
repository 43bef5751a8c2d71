package text

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"
)

// inline tracks links and code spans. They open at their first visible text
// and close as late as they can, so neither is ever empty.
type inline struct {
	asked          string // the target that StartLink was given
	checked, safe  string // the latest target that got text, and its form for writing
	openLink       string
	base           urlParts
	span, openSpan bool
}

// StartLink makes the text up to EndLink a link in Markdown, if target is an
// http, https, mailto or relative URL.
func (b *Builder) StartLink(target string) {
	if b.frame.undecided {
		b.putOff(len(target), func(b *Builder) { b.StartLink(target) })
		return
	}
	b.charge(len(target))
	if b.markdown != nil {
		b.markdown.asked = target
	}
}

// EndLink ends a link.
func (b *Builder) EndLink() { b.StartLink("") }

// StartCode makes the text up to EndCode a code span in Markdown.
func (b *Builder) StartCode() {
	if b.frame.undecided {
		b.putOff(0, (*Builder).StartCode)
		return
	}
	b.charge(0)
	if b.markdown != nil {
		b.markdown.span = true
	}
}

// EndCode ends a code span.
func (b *Builder) EndCode() {
	if b.frame.undecided {
		b.putOff(0, (*Builder).EndCode)
		return
	}
	b.charge(0)
	if b.markdown != nil {
		b.markdown.span = false
	}
}

// Image adds a picture's alt text and source, which may be empty. Only
// Markdown shows them, and only if there is alt text.
func (b *Builder) Image(alt, source string) {
	if b.frame.undecided {
		b.putOff(len(alt)+len(source), func(b *Builder) { b.Image(alt, source) })
		return
	}
	m := b.markdown
	if !b.charge(len(alt)+len(source)) || m == nil || b.code {
		return
	}
	b.cutLabels = b.cutLabels || len(alt) > maxAltText
	words := oneLine(alt, maxAltText)
	m.wanted = b.marks() & m.opened
	if words == "" || !b.writePending() {
		return
	}
	b.outline.picture = cmp.Or(b.outline.picture, words)
	m.closeSpan()
	m.syncLink()
	if m.wanted != m.opened {
		m.closeEmphasis()
	}
	m.open("![")
	m.escapeCharacters([]byte(words))
	m.closeBracket(m.linkTarget(source))
}

// text writes visible text within the link, emphasis and span that are asked for, which nest in that order.
func (m *markdown) text(p []byte) {
	if m.mayBeLinked() {
		m.syncLink()
	}
	switch {
	case m.wanted|m.opened != 0:
		m.emphasized(p)
	case m.span || m.openSpan:
		m.spanned(p)
	default:
		m.escape(p)
	}
}

func (m *markdown) spanned(p []byte) {
	for m.span && len(p) > 0 {
		// A backtick would end the span, a bar the cell, and a bracket could turn
		// the link into a definition, so those stand outside.
		n := bytes.IndexAny(p, "`|")
		if m.openLink != "" {
			n = bytes.IndexAny(p, "`|]")
		}
		switch {
		case n == 0:
			m.closeSpan()
			m.escapeCharacters(p[:1])
			p = p[1:]
			continue
		case n < 0:
			n = len(p)
		}
		if !m.openSpan {
			m.open("`")
			m.openSpan = true
		}
		m.write(p[:n])
		p = p[n:]
	}
	if len(p) > 0 {
		m.closeSpan()
		m.escape(p)
	}
}

// blanks writes the blanks between two texts, outside whatever has ended.
func (m *markdown) blanks(p []byte) {
	if m.mayBeLinked() && m.link() != m.openLink {
		m.closeInline()
	} else if m.wanted != m.opened {
		m.closeEmphasis()
	}
	if !m.span || m.wanted != m.opened {
		m.closeSpan()
	}
	m.write(p)
	m.recent, m.afterCloser = ' ', false
	m.inURL = m.inURL && p[0] == noBreakSpace[0]
	if m.lead == leadDigits {
		m.lead = leadPast
	}
}

func (l *inline) mayBeLinked() bool { return l.asked != "" || l.openLink != "" }

// link returns the target to write. Checking waits until here, so that links without text cost nothing.
func (m *markdown) link() string {
	if m.asked != m.checked {
		m.safe = m.linkTarget(m.asked)
	}
	m.checked = m.asked // even if they are equal, since a string is compared with itself at no cost
	return m.safe
}

func (m *markdown) syncLink() {
	link := m.link()
	if link == m.openLink {
		return
	}
	m.closeInline()
	m.openLink = link
	if link != "" {
		m.open("[")
	}
}

// open writes an opening mark, set off from text that would swallow or change it.
func (m *markdown) open(mark string) {
	if m.inURL || mark == "[" && byte(m.recent) == '!' {
		m.write(space)
	}
	m.writeString(mark)
	m.lead, m.inURL, m.recent, m.afterCloser = leadPast, false, 0, false
}

func (m *markdown) closeSpan() {
	if m.openSpan {
		m.writeString("`")
		m.openSpan, m.recent = false, 0
	}
}

func (m *markdown) closeInline() {
	m.closeSpan()
	m.closeEmphasis()
	if m.openLink != "" {
		m.closeBracket(m.openLink)
		m.openLink = ""
	}
}

func (m *markdown) closeBracket(target string) {
	m.writeString("](")
	m.writeString(target)
	m.writeString(")")
	m.inURL, m.recent, m.afterCloser = false, 0, false
}

const unsafeInTarget = "<>\\|`\""

var mayChangeTarget = byteSet(unsafeInTarget + "()&")

func byteSet(members string) (set [256]bool) {
	for _, c := range []byte(members) {
		set[c] = true
	}
	return set
}

// linkTarget returns url in a form that is safe between parentheses, or nothing
// if it must not be a link.
func (m *markdown) linkTarget(url string) string {
	if len(url) > maxURL {
		return ""
	}
	url = m.base.resolve(trimURL(url))
	if scheme, _, found := strings.Cut(url, ":"); found && !strings.ContainsAny(scheme, "/?#") {
		switch strings.ToLower(scheme) {
		case "http", "https", "mailto":
		default:
			return ""
		}
	}
	if isPlainTarget(url) {
		return url
	}
	paired := arePaired(url)
	const hex = "0123456789ABCDEF"
	var safe strings.Builder
	safe.Grow(len(url))
	for i, r := range url {
		switch {
		case !paired && (r == '(' || r == ')'):
			safe.Write([]byte{'\\', byte(r)})
		case r == '&' && startsEntity(url[i+1:]):
			safe.WriteString("&amp;") // or it could spell another scheme
		case r == softHyphen || r == byteOrderMark || r > 0x7f && isControl(r):
			return ""
		case r <= ' ' || r == del || strings.ContainsRune(unsafeInTarget, r):
			safe.Write([]byte{'%', hex[r>>4], hex[r&15]})
		default:
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func isPlainTarget(url string) bool {
	for i := range len(url) {
		if c := url[i]; c <= ' ' || c >= del || mayChangeTarget[c] {
			return false
		}
	}
	return true
}

// startsEntity reports whether an ampersand before rest starts what looks like a character reference.
func startsEntity(rest string) bool {
	name := strings.TrimLeftFunc(rest, func(r rune) bool { return r == '#' || r < utf8.RuneSelf && isAlphanumeric(byte(r)) })
	return len(name) < len(rest) && strings.HasPrefix(name, ";")
}

// arePaired reports whether every Markdown takes the parentheses of a link's target as they are.
func arePaired(url string) bool {
	const deepest = 3
	depth := 0
	for i := 0; i < len(url) && depth >= 0 && depth <= deepest; i++ {
		switch url[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth == 0
}
