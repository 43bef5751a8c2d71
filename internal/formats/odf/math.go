package odf

import (
	"bytes"

	"github.com/docread/docread/xmlguard"
)

// mathJoints are the signs before the second and third operands of the MathML
// elements whose layout carries meaning.
var mathJoints = map[string][]string{
	"mfrac": {"/"}, "msup": {"^"}, "msub": {"_"}, "msubsup": {"_", "^"},
	"mover": {"^"}, "munder": {"_"}, "munderover": {"_", "^"},
}

// unseen is white space and the invisible operators, such as that of applying a function.
const unseen = " \t\n\u2061\u2062\u2063\u2064"

// A formula turns MathML into linear text, such as "x^2 + (a + b)/2".
type formula struct {
	*reader
	line  *mathLine
	sent  int  // times that line grew too long and was sent on
	tight bool // no space before the next token
}

func (r *reader) math(x *xmlguard.Scanner) {
	f := formula{reader: r, line: &r.mathLine, tight: true}
	f.element(x)
	r.apart(f.line.take())
}

func (f *formula) element(x *xmlguard.Scanner) {
	if f.line.size() > maxFormula {
		f.apart(f.line.take())
		f.sent++
	}
	switch string(x.Name()) {
	case "annotation", "annotation-xml", "mphantom":
	case "mi", "mn", "mo", "mtext", "ms":
		f.token(bytes.Trim(f.readText(x, &f.held, maxDelayBytes), unseen))
	case "msqrt":
		f.token([]byte("√"))
		f.operand("", func() { f.children(x, "") })
	case "mroot":
		f.token([]byte("root("))
		f.tight = true
		f.children(x, ",")
		f.line.add(')')
		f.tight = false
	case "mfenced":
		closing := fence(x, "close", ")")
		f.token(fence(x, "open", "("))
		f.children(x, "")
		f.token(closing)
	case "mtable":
		f.children(x, ";")
	case "mtr":
		f.children(x, ",")
	default:
		if joints := mathJoints[string(x.Name())]; joints != nil {
			f.operands(x, joints)
		} else {
			f.children(x, "")
		}
	}
}

func fence(x *xmlguard.Scanner, attribute, otherwise string) []byte {
	if mark := name(x, attribute); mark != nil {
		return bytes.Clone(mark)
	}
	return []byte(otherwise)
}

func (f *formula) token(p []byte) {
	if len(p) == 0 {
		return
	}
	if closes := len(p) == 1 && bytes.ContainsAny(p, ")]},;"); !f.tight && !closes {
		f.line.add(' ')
	}
	f.line.add(p...)
	f.tight = len(p) == 1 && bytes.ContainsAny(p, "([{")
}

func (f *formula) children(x *xmlguard.Scanner, between string) {
	for depth, i := x.Depth(), 0; f.next(x, depth); i++ {
		if i > 0 {
			f.token([]byte(between))
		}
		f.element(x)
	}
}

func (f *formula) operands(x *xmlguard.Scanner, joints []string) {
	if !f.tight {
		f.line.add(' ')
	}
	for depth, i := x.Depth(), 0; f.next(x, depth); i++ {
		joint := ""
		if i > 0 {
			joint = joints[min(i, len(joints))-1]
		}
		f.operand(joint, func() { f.element(x) })
	}
}

// operand writes what read writes straight after a sign, in brackets unless it is one term.
func (f *formula) operand(sign string, read func()) {
	f.line.add([]byte(sign)...)
	f.tight = true
	start, sent := len(f.line.text), f.sent
	read()
	f.tight = false
	if f.sent == sent {
		f.line.group(start)
	}
}
