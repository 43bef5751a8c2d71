package drawingml

import (
	"bytes"
	"unicode/utf8"

	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
)

// Equation writes the current element of Office Math to sink as linear text,
// such as "x^2 + (a + b)/2", until out is full.
func Equation(out *text.Builder, sink tape.Sink, x *xmlguard.Scanner) {
	e := equation{out: out, sink: sink, tight: true}
	sink.Space()
	e.children(x)
	e.flush()
	sink.Space()
}

type equation struct {
	out     *text.Builder
	sink    tape.Sink
	line    line
	flushes int  // times that line grew too long and was sent on
	tight   bool // no space before the next run
}

// marks are the characters that an object's properties choose.
type marks struct{ open, between, close, operator string }

func (e *equation) children(x *xmlguard.Scanner) {
	for depth := x.Depth(); !e.out.Full() && x.NextChild(depth); {
		switch name := x.Name(); string(name) {
		case "t":
			e.run(x)
		case "del", "moveFrom":
		case "oMath":
			if len(e.line.text) > 0 {
				e.join("\n")
			}
			e.children(x)
		case "sub":
			e.operand(x, "_")
		case "sup":
			e.operand(x, "^")
		case "f":
			e.object(x, marks{operator: "/"}, (*equation).fraction)
		case "d":
			e.object(x, marks{open: "(", between: "|", close: ")"}, (*equation).list)
		case "nary":
			e.object(x, marks{operator: "∫"}, (*equation).nary)
		case "rad":
			e.object(x, marks{}, (*equation).radical)
		case "acc":
			e.object(x, marks{operator: "\u0302"}, (*equation).accent)
		case "bar":
			e.object(x, marks{operator: "\u0305"}, (*equation).accent)
		case "sSub", "sSup", "sSubSup", "limLow":
			e.object(x, marks{operator: "_"}, (*equation).scripted)
		case "limUpp":
			e.object(x, marks{operator: "^"}, (*equation).scripted)
		case "m":
			e.matrixOrWrapper(x)
		case "eqArr":
			e.object(x, marks{between: "; "}, (*equation).list)
		default:
			if !bytes.HasSuffix(name, []byte("Pr")) {
				e.children(x)
			}
		}
	}
}

// An argument writes the current child of an object, the nth from 0.
type argument func(e *equation, x *xmlguard.Scanner, m marks, n int)

// object reads an element that has properties and then arguments.
func (e *equation) object(x *xmlguard.Scanner, m marks, write argument) {
	n := 0
	for depth := x.Depth(); !e.out.Full() && x.NextChild(depth); {
		if bytes.HasSuffix(x.Name(), []byte("Pr")) {
			if m.read(x) {
				return
			}
			continue
		}
		if n == 0 && m.open != "" {
			e.space()
			e.join(m.open)
		}
		write(e, x, m, n)
		n++
	}
	if n > 0 && m.close != "" {
		e.join(m.close)
		e.tight = false
	}
}

// read reads an object's properties, and reports whether the object is deleted.
func (m *marks) read(x *xmlguard.Scanner) (deleted bool) {
	for depth := x.Depth(); x.NextIn(depth); {
		if x.Kind() != xmlguard.Start {
			continue
		}
		value := x.Attr("val")
		_, size := utf8.DecodeRune(value)
		switch string(x.Name()) {
		case "begChr":
			m.open = string(value[:size])
		case "sepChr":
			m.between = string(value[:size])
		case "endChr":
			m.close = string(value[:size])
		case "chr":
			m.operator = string(value[:size])
		case "type":
			if string(value) == "noBar" {
				m.operator = "¦"
			}
		case "del":
			deleted = true
		}
	}
	return deleted
}

func (e *equation) fraction(x *xmlguard.Scanner, m marks, n int) {
	if n == 0 {
		m.operator = ""
	}
	e.operand(x, m.operator)
}

func (e *equation) list(x *xmlguard.Scanner, m marks, n int) {
	if n > 0 {
		e.join(m.between)
		e.tight = m.between != ""
	}
	e.children(x)
}

func (e *equation) nary(x *xmlguard.Scanner, m marks, n int) {
	if n == 0 {
		e.space()
		e.join(m.operator)
		e.tight = false
	}
	e.scripted(x, m, n)
}

func (e *equation) scripted(x *xmlguard.Scanner, m marks, _ int) {
	switch string(x.Name()) {
	case "sub":
		e.operand(x, "_")
	case "sup":
		e.operand(x, "^")
	case "lim":
		e.operand(x, m.operator)
	default:
		e.children(x)
	}
}

func (e *equation) radical(x *xmlguard.Scanner, _ marks, n int) {
	if n == 0 {
		e.space()
		e.join("")
	}
	if string(x.Name()) == "deg" {
		e.operand(x, "^")
	} else {
		e.operand(x, "√")
	}
}

func (e *equation) accent(x *xmlguard.Scanner, m marks, _ int) {
	e.operand(x, "")
	e.join(m.operator)
	e.tight = false
}

// matrixOrWrapper reads m, which is also the name of the element that holds an equation on a slide.
func (e *equation) matrixOrWrapper(x *xmlguard.Scanner) {
	rows := 0
	for depth := x.Depth(); !e.out.Full() && x.NextChild(depth); {
		switch string(x.Name()) {
		case "mr":
			if rows > 0 {
				e.join("; ")
			}
			rows++
			e.object(x, marks{between: ", "}, (*equation).list)
		case "oMath", "oMathPara":
			e.children(x)
		}
	}
}

// operand writes the current element after an operator, in brackets unless it
// is one term. If the element is empty, the operator is left out too.
func (e *equation) operand(x *xmlguard.Scanner, operator string) {
	before, wasTight, flushes := len(e.line.text), e.tight, e.flushes
	if operator == "" {
		e.space()
	}
	e.line.text, e.tight = append(e.line.text, operator...), true
	start := len(e.line.text)
	e.children(x)
	switch {
	case e.flushes != flushes:
	case len(e.line.text) == start:
		e.line.text, e.tight = e.line.text[:before], wasTight
	case !e.line.isTerm(start):
		e.line.bracket(start)
	}
}

func (e *equation) run(x *xmlguard.Scanner) {
	first := true
	for depth := x.Depth(); !e.out.Full() && x.NextIn(depth); {
		if x.Kind() != xmlguard.Text || len(x.Text()) == 0 {
			continue
		}
		if first && x.Text()[0] != ' ' {
			e.space()
		}
		first, e.tight = false, false
		e.write(x.Text())
	}
}

func (e *equation) write(p []byte) {
	if e.line.size()+len(p) <= maxEquation {
		e.line.text = append(e.line.text, p...)
		return
	}
	e.flush()
	e.sink.Text(p)
}

// space sets the next run off from the last.
func (e *equation) space() {
	if !e.tight && !bytes.HasSuffix(e.line.text, []byte(" ")) {
		e.line.text = append(e.line.text, ' ')
	}
	e.tight = false
}

// join writes a mark that has no space on either side.
func (e *equation) join(mark string) {
	e.line.text, e.tight = append(e.line.text, mark...), true
	if e.line.size() > maxEquation {
		e.flush()
	}
}

func (e *equation) flush() {
	e.sink.Text(e.line.take())
	e.flushes++
}
