package equation

import (
	"bytes"
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/symbolfont"
)

// A font is a choice of letters that changes their meaning.
type font uint8

const (
	mathFont font = iota
	textFont
	doubleStruck
	calligraphic
	fraktur
	bold
)

var fontCommands = [...]string{doubleStruck: `\mathbb{`, calligraphic: `\mathcal{`, fraktur: `\mathfrak{`, bold: `\mathbf{`}

// fonts has the values of OMML's scr and of MathML's mathvariant.
var fonts = map[string]font{"double-struck": doubleStruck, "script": calligraphic, "fraktur": fraktur, "bold": bold}

const (
	openers = "([{⟨〈⌊⌈"
	closers = ")]}⟩〉⌋⌉"
)

func isOpener(r rune) bool       { return strings.ContainsRune(openers, r) }
func isCloser(r rune) bool       { return strings.ContainsRune(closers, r) }
func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// token returns the term for a document's own characters. It overwrites p.
func (e *Equation) token(p []byte, f font) term {
	p = e.visible(p)
	trimmed := bytes.Trim(p, " ")
	if e.dialect == MathML && f != textFont {
		p = trimmed
	}
	if len(p) == 0 {
		return term{}
	}
	t := e.classify(p)
	if t.shape == word && (e.dialect == MathML || f == textFont) {
		t.shape = atom // it is one name, and not a product
	}
	for _, r := range e.runes(p) {
		e.put(&t.linear, string(r))
	}
	switch isName := utf8.RuneCount(p) > 1 && unicode.IsLetter(t.first); {
	case isName && functionNames[string(trimmed)]:
		e.command(&t.latex, `\`+string(trimmed))
		t.takesLimits = true
	case f == textFont:
		e.escapeText(&t.latex, p)
	case f != mathFont:
		e.put(&t.latex, fontCommands[f])
		e.escape(&t.latex, p)
		e.put(&t.latex, "}")
	case isName && e.dialect == MathML:
		e.put(&t.latex, `\mathrm{`)
		e.escape(&t.latex, p)
		e.put(&t.latex, "}")
	default:
		e.escape(&t.latex, p)
	}
	return t
}

// runes yields the characters of p with the positions after them, while the budget lasts.
func (e *Equation) runes(p []byte) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		for at := 0; at < len(p) && e.budget.Work(budget.Step); {
			r, size := utf8.DecodeRune(p[at:])
			at += size
			if !yield(at, r) {
				return
			}
		}
	}
}

// visible drops from p what takes no room, and makes each stretch of white space one space.
func (e *Equation) visible(p []byte) []byte {
	kept := p[:0]
	for _, r := range e.runes(p) {
		switch {
		case unicode.IsSpace(r):
			if !bytes.HasSuffix(kept, []byte(" ")) {
				kept = append(kept, ' ')
			}
		case r == utf8.RuneError, r == '\u200b', unicode.IsControl(r):
		case '\u2061' <= r && r <= '\u2064': // invisible operators, such as that of applying a function
		case r == '&' && e.open[array] > 0: // a point of alignment
		case e.dialect == MathML && isStarMath(r):
			kept = utf8.AppendRune(kept, symbolfont.OpenSymbol.Rune(r))
		default:
			kept = utf8.AppendRune(kept, r)
		}
	}
	return kept
}

// isStarMath reports whether r is among the private codes that older formulas of OpenOffice have for signs and Greek letters.
func isStarMath(r rune) bool { return r >= 0xE080 && r <= 0xE0DD && !symbolfont.OpenSymbol.Lacks(r) }

// classify returns a term that has all but the text of p.
func (e *Equation) classify(p []byte) term {
	t := term{shape: compound}
	t.first, _ = utf8.DecodeRune(p)
	t.last, _ = utf8.DecodeLastRune(p)
	digits, letters, bracketed, depth := true, true, isOpener(t.first), 0
	for after, r := range e.runes(p) {
		digits = digits && (unicode.IsDigit(r) || r == '.')
		letters = letters && (isAlphanumeric(r) || unicode.IsMark(r))
		if isOpener(r) {
			depth++
		} else if isCloser(r) {
			depth--
		}
		t.unpaired = t.unpaired || depth < 0
		bracketed = bracketed && (depth > 0) == (after < len(p))
	}
	t.unpaired = t.unpaired || depth != 0
	t.numeric = digits
	switch {
	case utf8.RuneLen(t.first) == len(p):
		t.shape, t.sign = atom, t.first
		t.takesLimits = strings.ContainsRune(largeOperators, t.sign)
	case digits, bracketed:
		t.shape = atom
	case letters:
		t.shape = word
	}
	return t
}

// escape adds p to c as LaTeX in math mode.
func (e *Equation) escape(c *chain, p []byte) {
	previous := ' '
	for after, r := range e.runes(p) {
		next, _ := utf8.DecodeRune(p[after:])
		if r == ' ' && isAlphanumeric(previous) && isAlphanumeric(next) {
			e.put(c, `\ `) // LaTeX would close the gap
		} else {
			e.symbol(c, r)
		}
		previous = r
	}
}

func (e *Equation) symbol(c *chain, r rune) {
	if markup := symbols[r]; markup != "" {
		e.command(c, markup)
	} else {
		e.put(c, string(r))
	}
}

// escapeText adds p to c as LaTeX in text mode, which it leaves for each
// character that means something to LaTeX or Markdown.
func (e *Equation) escapeText(c *chain, p []byte) {
	inText := false
	for _, r := range e.runes(p) {
		special := strings.ContainsRune("\\{}$%&#_^~<>|*`", r)
		switch {
		case special && inText:
			e.put(c, "}")
		case !special && !inText:
			e.put(c, `\text{`)
		}
		inText = !special
		if special {
			e.symbol(c, r)
		} else {
			e.put(c, string(r))
		}
	}
	if inText {
		e.put(c, "}")
	}
}
