package equation

import (
	"strings"
	"unicode"

	"github.com/docread/docread/internal/format/budget"
)

// A shape tells where the linear form of a term needs brackets.
type shape uint8

const (
	atom     shape = iota // a number, a name, a sign, or anything in brackets: nowhere
	word                  // letters and digits, which may be a product
	scripted              // it ends in an operand of its own, as x^2 and √2 do
	quotient
	compound
)

// A term is a finished part of an equation, in both forms.
type term struct {
	linear, latex chain
	first, last   rune // of linear
	sign          rune // its character, if it is just one
	element       element
	shape         shape
	numeric       bool // a number, or a fraction of numbers
	unpaired      bool // it holds a bracket without its partner
	takesLimits   bool // LaTeX sets its scripts as limits
	openEnded     bool // linear ends in a script or other operand, which what follows must not touch
}

func (t *term) empty() bool { return t.linear.head == 0 }

func (t *term) isNumber() bool { return t.numeric && t.shape == atom }

// write adds a mark to the linear form of t.
func (e *Equation) write(t *term, mark string) {
	for _, r := range mark {
		if t.first == 0 {
			t.first = r
		}
		t.last, t.openEnded = r, false
	}
	e.put(&t.linear, mark)
}

// add adds the linear form of more to that of t.
func (e *Equation) add(t, more *term) {
	if more.empty() {
		return
	}
	if t.first == 0 {
		t.first = more.first
	}
	t.last, t.openEnded = more.last, more.openEnded
	t.unpaired = t.unpaired || more.unpaired
	e.link(&t.linear, more.linear)
}

// operand is add, with brackets if the shape of more is beyond bare.
func (e *Equation) operand(t, more *term, bare shape) {
	if more.shape <= bare && !more.openEnded {
		e.add(t, more)
		return
	}
	e.write(t, "(")
	e.add(t, more)
	e.write(t, ")")
}

// row returns terms side by side. It overwrites them.
func (e *Equation) row(terms []term) term {
	shown := terms[:0]
	for i := range terms {
		if !terms[i].empty() {
			shown = append(shown, terms[i])
		}
	}
	switch len(shown) {
	case 0:
		return term{}
	case 1:
		return shown[0]
	}
	t := term{shape: compound}
	for i := 0; i < len(shown) && e.budget.Work(budget.Step); i++ {
		next := &shown[i]
		if i > 0 && t.last != ' ' && next.first != ' ' && e.spaced(shown, i) {
			e.write(&t, " ")
			if shown[i-1].isNumber() && next.isNumber() {
				e.put(&t.latex, `\ `)
			}
		}
		if next.shape == quotient && isFactor(shown, i) {
			e.operand(&t, next, atom)
		} else {
			e.add(&t, next)
		}
		e.link(&t.latex, next.latex)
	}
	if isBracketed(shown) {
		t.shape, t.unpaired = atom, false
	}
	return t
}

// spaced reports whether a space stands before row[i] in the linear form.
func (e *Equation) spaced(row []term, i int) bool {
	left, right := &row[i-1], &row[i]
	switch {
	case isOpener(left.last), isCloser(right.first), strings.ContainsRune(",;", right.first):
		return false
	case e.dialect == OMML: // its runs hold their own spaces, and may end within a number
		isObject := right.shape >= scripted && !right.isText()
		return startsOperand(right.first) && (left.openEnded || isObject && endsOperand(left.last))
	case left.openEnded:
		return true
	case strings.ContainsRune("!%′″'°", right.sign):
		return false
	case right.sign == '.' || left.sign == '.' && right.numeric:
		return false
	}
	isPrefix := i == 1 || !endsOperand(row[i-2].last)
	return !isPrefix || !strings.ContainsRune("+-−±∓¬", left.sign)
}

// isText reports whether t is a document's own characters, and no element's result.
func (t *term) isText() bool { return t.element == unknown }

func startsOperand(r rune) bool {
	return isAlphanumeric(r) || isOpener(r) || strings.ContainsRune("√∞∂∇|‖!."+largeOperators, r)
}

func endsOperand(r rune) bool {
	return isAlphanumeric(r) || isCloser(r) || unicode.IsMark(r) || strings.ContainsRune("∞|‖!%′″'°.", r)
}

// isFactor reports whether a neighbour of the fraction row[i] would seem to be part of it.
func isFactor(row []term, i int) bool {
	if i > 0 && strings.ContainsRune("/÷∕:^", row[i-1].last) {
		return true
	}
	mixedNumber := i > 0 && row[i].numeric && unicode.IsDigit(row[i-1].last) && !row[i-1].openEnded
	if mixedNumber || i == len(row)-1 {
		return false
	}
	next := row[i+1].first
	return next != '.' && startsOperand(next) || next == '^' || next == '_'
}

// isBracketed reports whether one pair of brackets holds all of a row.
func isBracketed(row []term) bool {
	last := len(row) - 1
	for i := 1; i < last; i++ {
		if row[i].unpaired {
			return false
		}
	}
	return isOpener(row[0].sign) && isCloser(row[last].sign)
}
