package equation

import (
	"strings"
	"sync"
)

// An element is what a name means in either dialect.
type element uint8

const (
	unknown element = iota

	// Of both dialects.
	root
	fraction
	radical
	subscripted
	superscripted
	bothScripts
	under
	over
	fenced
	enclosed
	phantom
	matrix
	matrixRow

	// Of OMML.
	paragraph
	base
	numerator
	denominator
	degree
	lower
	upper
	limit
	functionName
	function
	prescripted
	nary
	accent
	bar
	brace
	array
	removed
	fallback

	// Properties in OMML.
	opening
	separator
	closing
	character
	position
	fractionType
	lowerHidden
	upperHidden
	show
	strike
	runStrike
	normalText
	script

	// Of MathML.
	group
	style
	semantics
	action
	annotation
	annotationXML
	squareRoot
	underOver
	multiscripts
	labeledRow
	cell
	apply

	// MathML's tokens and empty elements, which hold no other element of MathML.
	identifier
	number
	operator
	words
	quoted
	space
	noScript
	prescripts

	elements
)

func (el element) isLeaf() bool { return el >= identifier }

var ommlElements = map[string]element{
	"oMathPara": paragraph, "oMath": root, "f": fraction, "num": numerator, "den": denominator, "rad": radical, "deg": degree,
	"e": base, "sub": lower, "sup": upper, "lim": limit, "sSub": subscripted, "sSup": superscripted, "sSubSup": bothScripts,
	"sPre": prescripted, "limLow": under, "limUpp": over, "nary": nary, "d": fenced, "func": function, "fName": functionName,
	"acc": accent, "bar": bar, "groupChr": brace, "borderBox": enclosed, "phant": phantom, "m": matrix, "mr": matrixRow,
	"eqArr": array, "del": removed, "moveFrom": removed, "Fallback": fallback,

	"begChr": opening, "sepChr": separator, "endChr": closing, "chr": character, "pos": position, "type": fractionType,
	"subHide": lowerHidden, "supHide": upperHidden, "degHide": upperHidden, "show": show,
	"strikeH": strike, "strikeBLTR": strike, "strikeTLBR": strike, "strike": runStrike, "dstrike": runStrike,
	"nor": normalText, "scr": script,
}

var ommlNames = sync.OnceValue(func() map[string][]byte {
	names := map[string][]byte{"ctrlpr": []byte("ctrlPr")}
	for name := range ommlElements {
		names[strings.ToLower(name)] = []byte(name)
	}
	return names
})

// OMMLName returns the name of an element of OMML that is given in lower case, or nil if it has no meaning here.
func OMMLName(lower []byte) []byte { return ommlNames()[string(lower)] }

var mathMLElements = map[string]element{
	"math": root, "mrow": group, "mstyle": style, "semantics": semantics, "maction": action,
	"annotation": annotation, "annotation-xml": annotationXML, "mphantom": phantom,
	"mfrac": fraction, "msqrt": squareRoot, "mroot": radical, "msub": subscripted, "msup": superscripted, "msubsup": bothScripts,
	"munder": under, "mover": over, "munderover": underOver, "mmultiscripts": multiscripts, "none": noScript, "mprescripts": prescripts,
	"mfenced": fenced, "menclose": enclosed, "mtable": matrix, "mtr": matrixRow, "mlabeledtr": labeledRow, "mtd": cell,
	"mi": identifier, "mn": number, "mo": operator, "mtext": words, "ms": quoted, "mspace": space,
	"apply": apply, "ci": identifier, "csymbol": identifier, "cn": number,
}
