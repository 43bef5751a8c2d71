package text

import "strings"

// Equation adds an equation. Markdown shows latex between dollar signs, which
// are doubled if display is set. Other styles, and code, show linear. It is
// kept apart from the text around it, but for brackets and punctuation.
//
// Characters that Markdown would take for markup are respelled in LaTeX.
func (b *Builder) Equation(linear, latex string, display bool) {
	if b.frame.undecided {
		b.putOffEquation(linear, latex, display)
		return
	}
	if !opensPhrase(b.emphasis.last) && b.newlines == 0 {
		b.keepApart()
	}
	if m := b.markdown; m == nil || b.code || m.span || strings.TrimSpace(latex) == "" {
		b.emphasis.written &^= inEquation
		b.String(linear)
	} else {
		b.markdownEquation(linear, b.oneLine(latex, len(latex)), display)
	}
	b.emphasis.written |= inEquation
}

// keepApart is Space, which code ignores, unless there is a gap already.
func (b *Builder) keepApart() {
	if b.code && b.gap == gapNone {
		b.verbatim(space)
	} else {
		b.Space()
	}
}

func (b *Builder) markdownEquation(linear, latex string, display bool) {
	m := b.markdown
	m.wanted = b.marks() & Struck
	if latex == "" || b.Full() || !b.writePending() {
		return
	}
	b.outline.add([]byte(oneLine(linear, maxName)))
	dollars := "$"
	if display {
		dollars = "$$"
	}
	if m.openLink != "" { // a bracket could end it
		m.closeInline()
	}
	m.closeSpan()
	m.syncEmphasis('$')
	m.open(dollars)
	m.latex(latex)
	m.writeString(dollars)
	b.emphasis.last = '$'
}

var respelled = [256]string{
	'$': `\$`, '|': `\vert `, '<': `\lt `, '*': `\ast `, '~': `\sim `, '`': `\backprime `,
}

// latex writes an equation so that it is only text to a Markdown that knows no equations.
func (m *markdown) latex(s string) {
	written := 0
	for i := 0; i < len(s); i++ {
		start, instead := i, respelled[s[i]]
		switch last := i == len(s)-1; {
		case s[i] == '\\' && last:
			instead = `\backslash{}`
		case s[i] == '\\':
			i++
			if s[i] == '|' {
				instead = `\Vert `
			}
		case s[i] == '_' && (i == 0 || !isAlphanumeric(s[i-1])):
			instead = "_ "
		case s[i] == ']' && !last && s[i+1] == '(':
			instead = "] "
		case s[i] == '&' && !last && s[i+1] != ' ':
			instead = "& "
		}
		if instead == "" {
			continue
		}
		m.writeString(s[written:start])
		m.writeString(instead)
		written = i + 1
		if written == len(s) && instead[len(instead)-1] == ' ' {
			m.writeString("{}") // no space may come before the closing dollar sign
		}
	}
	m.writeString(s[written:])
}
