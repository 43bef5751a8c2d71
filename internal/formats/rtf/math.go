package rtf

import (
	"bytes"
	"encoding/xml"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
)

// RTF's equations are Office Math with a group for each element, whose name
// follows an m. They are put back into XML, so that they read as in DOCX.
var (
	mathElements = []string{
		"acc", "accPr", "bar", "d", "dPr", "deg", "den", "e", "eqArr", "f", "fPr", "groupChrPr", "lim", "limLow", "limUpp",
		"m", "math", "mr", "nary", "naryPr", "num", "oMath", "oMathPara", "rad", "sSub", "sSubSup", "sSup", "sub", "sup",
		"func", "fName", "box", "borderBox", "groupChr", "phant", "sPre",
	}
	mathProperties = []string{"begChr", "chr", "endChr", "sepChr", "type"}
)

// An equation is the XML of the one being read.
type equation struct {
	budget *budget.Budget
	xml    []byte
	open   int // elements
}

// Write adds to the XML.
func (e *equation) Write(p []byte) (int, error) {
	if !budget.Append(e.budget, &e.xml, p...) {
		return 0, e.budget.Err()
	}
	return len(p), nil
}

func (e *equation) add(markup ...string) {
	for _, s := range markup {
		if budget.Grow(e.budget, &e.xml, len(s)) {
			e.xml = append(e.xml, s...)
		}
	}
}

// openMath reports whether the group is to be read.
func (r *reader) openMath(k *keyword) bool {
	name := k.name[len("m"):]
	if r.math.open == 0 && (r.sink != toStory || !r.visible()) {
		return false
	}
	if len(r.math.xml) > maxEquation {
		r.out.Lost("an equation", fault.ErrResource)
		return false
	}
	r.element = k
	r.math.open++
	r.silence()
	switch destination(k.arg) {
	case inMathRun:
		r.sink = toMath
		r.math.add("<t>")
	case inMathProperty:
		r.sink = toMath
		r.math.add("<", name, ` val="`)
	default:
		r.math.add("<", name, ">")
	}
	return true
}

func (r *reader) addMath(text []byte) {
	if len(r.math.xml) > maxEquation {
		r.out.Lost("an equation", fault.ErrResource)
		return
	}
	_ = xml.EscapeText(&r.math, text) // a refusal has stopped the budget
}

func (r *reader) closeMath() {
	switch r.destination {
	case inMathRun:
		r.math.add("</t>")
	case inMathProperty:
		r.math.add(`"/>`)
	default:
		r.math.add("</", r.element.name[len("m"):], ">")
	}
	r.math.open--
	if r.math.open == 0 {
		r.writeEquation()
	}
}

func (r *reader) writeEquation() {
	source := r.math.xml
	r.math.xml = source[:0]
	// The linear text is about as long at most, and exists twice while it is copied.
	copies := 2 * int64(len(source))
	if !r.budget.Hold(copies) {
		return
	}
	defer r.budget.Release(copies)
	x := xmlguard.NewScanner(r.budget.Reader(bytes.NewReader(source)))
	defer x.Close()
	linear := r.out.Aside(2 * maxEquation)
	if x.NextChild(0) && r.destination == inMathRun {
		linear.Text(x.AppendText(nil, maxEquation))
	} else {
		drawingml.Equation(linear, linear, x)
	}
	if x.Err() != nil && r.budget.Err() == nil {
		r.out.Lost("an equation", fault.ErrMalformed)
	}
	r.write(tape.Space, nil)
	r.write(tape.Text, []byte(linear.Finish().Text))
	r.write(tape.Space, nil)
}
