package text

import (
	"bytes"
	"encoding/binary"
	"strings"
)

// A lead says how far into its line the text is, since several characters are
// markup only at the start.
type lead uint8

const (
	leadPast   lead = iota
	leadStart       // nothing but blanks so far
	leadDigits      // nothing but digits so far
)

// An escaper keeps document text from reading as Markdown, and adds no more
// backslashes than that takes. Where that depends on a character that has not
// come yet, it assumes the worst.
type escaper struct {
	raw         bool // the text is Markdown already
	lead        lead
	inHeading   bool
	inParagraph bool   // the line before this one has text
	inURL       bool   // GitHub may link the current word, backslashes and all
	recent      uint32 // the last four bytes

	afterCloser   bool // the last thing written closed an emphasis
	needsBoundary bool // and did so only if no letter follows
}

// escape writes text so that it stays text. A URL that would need backslashes
// goes between angle brackets instead, where it needs none.
func (m *markdown) escape(p []byte) {
	if len(p) > 0 && isLetter(p[0]) { // which opens no block
		m.lead = leadPast
	}
	from := unmarked(p)
	if from == len(p) && m.lead == leadPast && !m.inURL && !m.afterCloser {
		m.remember(p)
		m.write(p)
		return
	}
	for m.openLink == "" {
		i := bytes.Index(p[from:], []byte("://"))
		if i < 0 {
			break
		}
		start, end := urlAround(p, from+i)
		from = end
		if start < 0 || !needsEscape(p[start:end]) {
			continue
		}
		m.escapeCharacters(p[:start])
		m.open("<")
		m.write(p[start:end])
		m.writeString(">")
		p, from = p[end:], 0
	}
	m.escapeCharacters(p)
}

// urlAround returns the bounds of the URL with its "://" at colon. The start is negative unless it is http or https.
func urlAround(p []byte, colon int) (start, end int) {
	end = colon + len("://")
	for end < len(p) && p[end] > ' ' && p[end] != 0x7f && p[end] != noBreakSpace[0] && strings.IndexByte(`<>|";`, p[end]) < 0 {
		end++
	}
	end = max(len(bytes.TrimRight(p[:end], ".,:!?)'")), colon+len("://"))
	for _, scheme := range []string{"http", "https"} {
		if bytes.HasSuffix(p[:colon], []byte(scheme)) {
			return colon - len(scheme), end
		}
	}
	return -1, end
}

// needsEscape reports whether the word that p starts with has a character that gets a backslash.
func needsEscape(p []byte) bool {
	for i, c := range p[:min(len(p), maxURL)] {
		switch c {
		case ' ', '\t', '\n':
			return false
		case '\\', '`', '*', '[', ']', '|', '~', '$', '<':
			return true
		case '_', '&':
			if c == '_' && (i == 0 || !isAlphanumeric(p[i-1])) || c == '&' && mayBeEntity(p[i+1:]) {
				return true
			}
		}
	}
	return false
}

func (m *markdown) escapeCharacters(p []byte) {
	if m.afterCloser && len(p) > 0 {
		m.partFromCloser(p)
	}
	written := 0
	for i := m.pass(p); i < len(p); i += 1 + m.pass(p[i+1:]) {
		if replacement := m.replacement(p[i], p[i+1:]); replacement != "" {
			m.write(p[written:i])
			m.writeString(replacement)
			written = i
			if replacement != `\` {
				written++
			}
		}
		m.recent = m.recent<<8 | uint32(p[i])
	}
	m.write(p[written:])
}

// pass moves over the start of p that needs no look, and returns its length.
func (e *escaper) pass(p []byte) int {
	if e.lead != leadPast || e.inURL {
		return 0
	}
	n := unmarked(p)
	e.remember(p[:n])
	return n
}

// remember makes p the latest text.
func (e *escaper) remember(p []byte) {
	if len(p) >= 4 {
		e.recent = binary.BigEndian.Uint32(p[len(p)-4:])
		return
	}
	for _, c := range p {
		e.recent = e.recent<<8 | uint32(c)
	}
}

// replacement returns a backslash to put before c, an entity to put in its
// place, or nothing.
func (e *escaper) replacement(c byte, rest []byte) string {
	const www, ftp = 0x777777, 0x667470
	markup := e.lead != leadPast && e.opensBlock(c, rest)
	switch previous := byte(e.recent); c {
	case ' ', '\t', '\n':
		e.inURL = false
	case '.':
		if (e.recent&0xffffff | 0x202020) == www {
			markup = e.stopsLink(rest)
		}
	case ':':
		markup = markup || (e.recent&0xffffff|0x202020) == ftp || (len(rest) == 0 || rest[0] == '/') && e.stopsLink(rest)
	case '<':
		if e.inURL {
			return "&lt;"
		}
		markup = len(rest) == 0 || rest[0] != ' '
	case '_':
		markup = !isAlphanumeric(previous)
	case '&':
		markup = mayBeEntity(rest)
	case '#':
		markup = markup || e.inHeading && !isAlphanumeric(previous)
	case '\\', '`', '*', '[', ']', '|', '~', '$':
		markup = true
	}
	if markup {
		return `\`
	}
	return ""
}

// stopsLink reports whether to escape the character that would make GitHub link
// the word, since a link would show the backslashes in the rest of it.
func (e *escaper) stopsLink(rest []byte) bool {
	if !e.inURL && needsEscape(rest) {
		return true
	}
	e.inURL = true
	return false
}

// opensBlock reports whether c would start a heading, quote, list, rule or
// underline, and moves the lead past it.
func (e *escaper) opensBlock(c byte, rest []byte) bool {
	lead := e.lead
	e.lead = leadPast
	beforeWord := len(rest) > 0 && isAlphanumeric(rest[0])
	switch {
	case c >= '0' && c <= '9':
		e.lead = leadDigits
	case lead == leadDigits:
		return (c == '.' || c == ')') && !beforeWord
	case c == '-' || c == '+' || c == ':' || c == '#':
		return !beforeWord
	case c == '>' || c == '=':
		return true
	}
	return false
}

// mayBeEntity reports whether an ampersand before rest may start a character reference.
func mayBeEntity(rest []byte) bool {
	const longestEntity = 40
	for _, c := range rest[:min(len(rest), longestEntity)] {
		if !isAlphanumeric(c) && c != '#' {
			return c == ';'
		}
	}
	return len(rest) < longestEntity
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func isAlphanumeric(c byte) bool { return isLetter(c) || c-'0' < 10 }

// verbatim writes text with its own line ends and indentation.
func (m *markdown) verbatim(p []byte) {
	switch {
	case m.raw, m.fenced && m.holding:
		m.write(p)
	case m.fenced:
		m.codeLines(p, true)
	default:
		m.closeInline()
		for line := range bytes.Lines(p) {
			m.verbatimLine(line)
		}
	}
}

func (m *markdown) verbatimLine(line []byte) {
	if m.lead == leadStart && line[0] <= ' ' {
		rest := line
		for len(rest) > 0 && (rest[0] == ' ' || rest[0] == '\t') {
			rest = rest[1:]
		}
		margin := line[:len(line)-len(rest)]
		if len(rest) > 0 && rest[0] == '\n' {
			m.write(line)
			m.inParagraph, m.lists = false, m.lists[:0] // what follows is not indented as an item
			return
		}
		// An entity in place of the first blank keeps a margin from opening a code block or shifting an item.
		deep := len(rest) == 0 || len(margin) >= len(codeIndent) || bytes.IndexByte(margin, '\t') >= 0 ||
			len(margin) > 0 && len(m.lists) > 0
		if deep && !m.inParagraph {
			entity := "&#32;"
			if margin[0] == '\t' {
				entity = "&#9;"
			}
			m.writeString(entity)
			margin, m.lead = margin[1:], leadPast
		}
		m.write(margin)
		line = rest
	}
	m.escape(line)
	if bytes.HasSuffix(line, lineFeeds[:1]) {
		m.lead, m.inParagraph, m.inHeading = leadStart, !m.inHeading, false
	}
}
