package text

// Equation adds an equation. Markdown shows latex between dollar signs, which
// are doubled if display is set. Other styles, and code, show linear.
//
// Characters that Markdown would take for markup are respelled in LaTeX.
func (b *Builder) Equation(linear, latex string, display bool) {
	if b.frame.undecided {
		b.putOffEquation(linear, latex, display)
		return
	}
	m := b.markdown
	if m == nil || b.code || m.span {
		b.String(linear)
		return
	}
	latex = b.oneLine(latex, len(latex))
	if latex == "" {
		b.String(linear)
		return
	}
	m.wanted = b.marks() & Struck
	if b.emphasis.last == endOfEquation {
		b.Space() // or the dollar signs would pair otherwise
	}
	if b.Full() || !b.writePending() {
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
	b.emphasis.last, b.emphasis.written = endOfEquation, b.emphasis.asked&^shifted
	b.emphasis.subscripts = false
}

// endOfEquation stands for the last character after an equation. No clean text holds it.
const endOfEquation = '\x01'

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
