package text

import (
	"bytes"
	"strings"
)

// A fence renders a code block. It is made longer than any run of backticks in
// the look-ahead; a later line that could close it is indented instead.
type fence struct {
	fenced   bool
	language string
	ticks    int
	margin   int // spaces that open the current line; negative once it has more
}

const (
	minFence    = 3
	maxLanguage = 32
	codeIndent  = "    " // makes a line an indented code block, and no fence
)

func (m *markdown) startFence() { m.fenced, m.holding, m.margin = true, true, 0 }

// openFence writes the opening fence and the code that was held.
func (m *markdown) openFence() {
	m.holding, m.ticks = false, minFence
	run := 0
	for _, c := range m.held {
		run++
		if c != '`' {
			run = 0
		}
		m.ticks = max(m.ticks, run+1)
	}
	m.writeString(strings.Repeat("`", m.ticks) + m.language + "\n")
	m.codeLines(m.held, len(m.held) > lookAheadSize)
	m.held = m.held[:0]
}

func (m *markdown) closeFence(atLineStart bool) {
	if m.holding {
		m.openFence()
	}
	if !atLineStart {
		m.writeString("\n")
	}
	m.writeString(strings.Repeat("`", m.ticks))
	m.fenced = false
}

// codeLines writes code within an open fence. If more may follow, backticks at
// its very end may be the start of a longer run.
func (m *markdown) codeLines(p []byte, more bool) {
	for line := range bytes.Lines(p) {
		if m.margin >= 0 {
			rest := bytes.TrimLeft(line, " ")
			run := len(rest) - len(bytes.TrimLeft(rest, "`"))
			m.margin = min(m.margin+len(line)-len(rest), len(codeIndent))
			mayGoOn := more && run > 0 && run == len(rest)
			if m.margin < len(codeIndent) && (run >= m.ticks || mayGoOn) {
				m.writeString(codeIndent)
			}
			if len(rest) > 0 {
				m.margin = -1
			}
		}
		m.write(line)
		if line[len(line)-1] == '\n' {
			m.margin = 0
		}
	}
}

// languageTag returns name if it is safe after a fence, and otherwise nothing.
func languageTag(name string) string {
	unsafe := func(r rune) bool { return r > 'z' || !isAlphanumeric(byte(r)) && !strings.ContainsRune("+#-", r) }
	if len(name) > maxLanguage || strings.ContainsFunc(name, unsafe) {
		return ""
	}
	return name
}
