// Package drawingml reads what Word, Excel and PowerPoint files share: shapes
// with their text, tables, charts, SmartArt (ECMA-376 part 1, 20 and 21) and
// equations (22.1).
package drawingml

import (
	"bytes"

	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// The fixed bounds. Each keeps a scratch buffer small.
const (
	maxTitle    = 1 << 10  // bytes of a title that name a slide
	maxAltText  = 4 << 10  // bytes of a description that are kept
	maxLabel    = 32 << 10 // bytes of a chart's label that are kept
	maxEquation = 64 << 10 // bytes of an equation that are put off for bracketing; the rest goes without
	pieceSize   = 1 << 10  // bytes in a symbol font that are translated at a time
)

// A Reader writes the drawings of one part.
type Reader struct {
	Out  *text.Builder // for its state and its notes
	Sink tape.Sink     // where the text goes
	Pkg  *opc.Package
	Rels *opc.Relationships // of the part

	// Foreign, if set, sees each element first and reports whether it has dealt with it.
	Foreign func(x *xmlguard.Scanner) bool
	// Inherit, if set, gives the bullet of a placeholder's paragraph that has none of its own.
	Inherit func(placeholder Placeholder, level int) Bullet
	// BeforeTitle and AfterTitle, if set, make title placeholders headings, and are called around each.
	BeforeTitle func()
	AfterTitle  func(title []byte)

	shape      shape
	title      []byte
	translated []byte
	nested     bool // within a chart, where no further part is followed
}

// A Placeholder is a shape's claim to a place on its slide's layout.
type Placeholder struct {
	Type  PlaceholderType
	Index int
}

// A PlaceholderType is a group of the types of placeholder that read alike.
type PlaceholderType uint8

// The types of placeholder.
const (
	NoPlaceholder PlaceholderType = iota
	TitlePlaceholder
	SubtitlePlaceholder
	BodyPlaceholder   // text or any object
	MarginPlaceholder // header, footer or date
	NumberPlaceholder // the slide's number, perhaps among words
)

// ReadPlaceholder reads a ph element.
func ReadPlaceholder(x *xmlguard.Scanner) Placeholder {
	p := Placeholder{Type: BodyPlaceholder, Index: xmlpart.Int(x.Attr("idx"), 0)}
	switch string(x.Attr("type")) {
	case "title", "ctrTitle":
		p.Type = TitlePlaceholder
	case "subTitle":
		p.Type = SubtitlePlaceholder
	case "hdr", "ftr", "dt":
		p.Type = MarginPlaceholder
	case "sldNum":
		p.Type = NumberPlaceholder
	}
	return p
}

// shape is what a shape's properties say of its text.
type shape struct {
	placeholder Placeholder
	link        string
}

// ReadPart writes the text of a sheet's drawing part, or of a chart part, as
// paragraphs. It returns the trouble of that part; that of a chart or diagram
// which the part refers to goes to out.Lost.
func ReadPart(out *text.Builder, pkg *opc.Package, part *zipguard.File) error {
	r := Reader{Out: out, Sink: out, Pkg: pkg, Rels: pkg.Relationships(part)}
	defer r.Rels.Free()
	if err := xmlpart.Scan(part, r.Children); err != nil {
		return err
	}
	return r.Rels.Err()
}

// Children writes what lies within the current element, or within the document
// if x is before its root.
func (r *Reader) Children(x *xmlguard.Scanner) {
	for depth := x.Depth(); !r.Out.Full() && x.NextChild(depth); {
		if r.Foreign == nil || !r.Foreign(x) {
			r.element(x)
		}
	}
}

func (r *Reader) element(x *xmlguard.Scanner) {
	switch string(x.Name()) {
	case "spPr", "grpSpPr", "xfrm", "style", "blipFill", "extLst", "timing", "bg", "from", "to", "tblPr", "tblGrid", "tcPr":
	case "sp", "cxnSp", "pic", "graphicFrame":
		r.shape = shape{}
		r.Children(x)
		r.shape = shape{}
	case "cNvPr":
		r.describe(x)
	case "ph":
		r.shape.placeholder = ReadPlaceholder(x)
	case "txBody":
		r.textBody(x)
	case "tbl":
		r.shape = shape{}
		r.Sink.StartTable()
		r.Children(x)
		r.Sink.EndTable()
	case "tr":
		r.Sink.Row()
		r.Children(x)
	case "tc":
		r.Sink.Cell()
		if !IsTrue(x.Attr("hMerge")) && !IsTrue(x.Attr("vMerge")) {
			r.Children(x)
		}
	case "chart":
		r.follow("a chart", x.PrefixedAttr("id"), (*Reader).Children)
	case "chartSpace":
		r.chart(x)
	case "relIds":
		r.follow("a diagram", x.Attr("dm"), (*Reader).diagram)
	case "oleObj", "OLEObject":
		r.Out.Note("embedded objects not opened")
	case "AlternateContent":
		if Choose(x) {
			r.Children(x)
		}
	default:
		r.Children(x)
	}
}

// describe reads a shape's alt text and link, which only Markdown shows.
func (r *Reader) describe(x *xmlguard.Scanner) {
	if r.Out.Style() != text.StyleMarkdown {
		return
	}
	alt := AltText(x)
	r.shape.link = ""
	for depth := x.Depth(); x.NextChild(depth); {
		if string(x.Name()) == "hlinkClick" {
			r.shape.link = r.Rels.URL(x.PrefixedAttr("id"))
		}
	}
	if alt != "" {
		r.Sink.Paragraph()
		r.Sink.Image(alt, "")
	}
}

// follow reads the part that a relationship leads to.
func (r *Reader) follow(what string, id []byte, read func(*Reader, *xmlguard.Scanner)) {
	rel, found := r.Rels.Get(id)
	if !found || rel.External || r.nested && rel.Kind != "chartUserShapes" {
		return
	}
	if err := r.Pkg.Follow(); err != nil {
		r.Out.Lost(what, err)
		return
	}
	part := r.Rels.Target(rel)
	inner := &Reader{Out: r.Out, Sink: r.Sink, Pkg: r.Pkg, Rels: r.Pkg.Relationships(part), nested: true}
	if r.nested {
		inner.Rels = new(opc.Relationships) // the end of the chain
	}
	defer inner.Rels.Free()
	r.Out.Lost(what, xmlpart.Scan(part, func(x *xmlguard.Scanner) { read(inner, x) }))
	r.Sink.Paragraph()
}

// AltText returns the description of the current picture or shape, in DrawingML
// or VML. The file name that Office puts there by default is none.
func AltText(x *xmlguard.Scanner) string {
	for _, name := range [...]string{"descr", "alt", "title"} {
		value := x.Attr(name)
		if alt := prose.AltText(string(value[:min(len(value), maxAltText)])); alt != "" {
			return alt
		}
	}
	return ""
}

// IsTrue reports whether an attribute's value is the boolean true.
func IsTrue(value []byte) bool {
	switch string(value) {
	case "1", "true", "on", "True": // the last as .NET and Python spell it
		return true
	}
	return false
}

// Office gives its extensions these prefixes, with a version after some.
var knownExtensions = []string{"w", "a1", "aink", "am3d", "c1", "cx", "p1", "ps", "v", "x1", "sle", "tsle"}

// Choose advances from the start of an mc:AlternateContent to the one branch to
// read, and reports whether there is one: the first choice that needs an
// extension by Office, or else the fallback.
func Choose(x *xmlguard.Scanner) bool {
	for depth := x.Depth(); x.NextChild(depth); {
		if string(x.Name()) == "Fallback" {
			return true
		}
		requires := x.Attr("Requires")
		for _, prefix := range knownExtensions {
			if len(requires) == 0 || bytes.HasPrefix(requires, []byte(prefix)) {
				return true
			}
		}
	}
	return false
}
