package rtf

import (
	"bytes"
	"encoding/xml"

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

// openMath reports whether the group is to be read.
func (r *reader) openMath(k *keyword) bool {
	name := k.name[len("m"):]
	if r.openElements == 0 && (r.sink != toStory || !r.visible()) {
		return false
	}
	if r.math.Len() > maxEquation {
		r.out.Lost("an equation", fault.ErrResource)
		return false
	}
	r.element = k
	r.openElements++
	r.silence()
	switch destination(k.arg) {
	case inMathRun:
		r.sink = toMath
		r.math.WriteString("<t>")
	case inMathProperty:
		r.sink = toMath
		r.math.WriteString("<" + name + ` val="`)
	default:
		r.math.WriteString("<" + name + ">")
	}
	return true
}

func (r *reader) addMath(text []byte) {
	if r.math.Len() > maxEquation {
		r.out.Lost("an equation", fault.ErrResource)
		return
	}
	_ = xml.EscapeText(&r.math, text) // a Buffer gives no error
}

func (r *reader) closeMath() {
	switch r.destination {
	case inMathRun:
		r.math.WriteString("</t>")
	case inMathProperty:
		r.math.WriteString(`"/>`)
	default:
		r.math.WriteString("</" + r.element.name[len("m"):] + ">")
	}
	if r.openElements--; r.openElements == 0 {
		r.writeEquation()
	}
}

func (r *reader) writeEquation() {
	defer r.math.Reset()
	x := xmlguard.NewScanner(bytes.NewReader(r.math.Bytes()))
	defer x.Close()
	linear := r.out.Aside(2 * maxEquation)
	if x.NextChild(0) && r.destination == inMathRun {
		linear.Text(x.AppendText(nil, maxEquation))
	} else {
		drawingml.Equation(linear, linear, x)
	}
	if x.Err() != nil {
		r.out.Lost("an equation", fault.ErrMalformed)
	}
	r.write(tape.Space, nil)
	r.write(tape.Text, []byte(linear.Finish().Text))
	r.write(tape.Space, nil)
}
