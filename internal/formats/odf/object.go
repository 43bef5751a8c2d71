package odf

import (
	"path"

	"github.com/docread/docread/internal/container/doctype"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
)

const anObject = "a formula or chart"

// object reads an embedded formula or chart, and reports whether it is one.
// Any other document is an embedded file, and stays out.
func (r *reader) object(x *xmlguard.Scanner, h *host) (known bool) {
	href := string(name(x, "href")) // the scanner moves on before it is used
	for depth := x.Depth(); r.next(x, depth); {
		known = r.objectRoot(x, h) || known
	}
	if known || r.archive == nil || href == "" {
		return known
	}
	if r.objects-len(r.archive.Files()) >= maxRevisits {
		r.out.Lost(anObject, fault.ErrResource)
		return false
	}
	folder := path.Clean("/" + href)
	if folder == "/" {
		return false
	}
	part := r.archive.Find(folder + "/" + contentPart)
	if part == nil || r.out.Done() {
		return false
	}
	r.objects++
	// OpenOffice.org gave formulas a doctype.
	r.out.Lost(anObject, doctype.Scan(part, "math", func(x *xmlguard.Scanner) {
		known = x.NextChild(0) && r.objectRoot(x, h)
	}))
	return known
}

func (r *reader) objectRoot(x *xmlguard.Scanner, h *host) bool {
	if string(x.Name()) == "math" {
		r.inPlace(h, func() { r.math(x) })
		return true
	}
	if !enterBody(x) || string(x.Name()) != "chart" {
		return false
	}
	r.float(h, func() {
		r.mark(tape.Paragraph)
		r.chart(x, tape.Paragraph)
	})
	return true
}

// chart writes a chart's titles, then the labels in its table of data: a line
// for those of the columns and one for those of the rows.
func (r *reader) chart(x *xmlguard.Scanner, end tape.Kind) {
	for depth := x.Depth(); r.next(x, depth); {
		switch string(x.Name()) {
		case "p":
			r.chartText(x)
			r.mark(end)
		case "table-header-rows", "table-rows":
			r.mark(tape.Paragraph)
			r.chart(x, tape.Tab)
		case "table-cell":
			if string(x.Attr("value-type")) == "string" {
				r.chart(x, tape.Tab)
			}
		default:
			r.chart(x, end)
		}
	}
}

// chartText writes a paragraph's text alone, so that no object is opened from within another.
func (r *reader) chartText(x *xmlguard.Scanner) {
	for depth := x.Depth(); !r.out.Full() && x.NextIn(depth); {
		switch {
		case x.Kind() == xmlguard.Text:
			r.emit(tape.Words, 0, x.Text())
		case string(x.Name()) != "span":
			r.mark(tape.Space)
		}
	}
}
