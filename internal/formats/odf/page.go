package odf

import (
	"bytes"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
)

// pages reads the slides of a presentation or the pages of a drawing.
func (r *reader) pages(x *xmlguard.Scanner, kind string) {
	var declared textStore // headers and footers that no page has used yet
	defer declared.free()
	number := 0
	for depth := x.Depth(); r.next(x, depth); {
		switch string(x.Name()) {
		case "header-decl", "footer-decl", "date-time-decl":
			id := string(name(x, "name"))
			declared.add(r.budget, id, r.readText(x, &r.held, maxDelayBytes))
		case "page":
			number++
			r.useDeclared(x, &declared)
			if r.out.Section(kind, number, "") {
				r.page(x)
			}
		}
	}
	r.out.EndSection()
}

func (r *reader) useDeclared(page *xmlguard.Scanner, declared *textStore) {
	for _, attribute := range [...]string{"use-header-name", "use-footer-name", "use-date-time-name"} {
		declared.use(page.Attr(attribute), func(words []byte) {
			r.margin([]byte(attribute), func() {
				r.mark(tape.Paragraph)
				r.emit(tape.Words, 0, words)
			})
		})
	}
}

func (r *reader) page(x *xmlguard.Scanner) {
	var given string
	if id := name(x, "name"); !isAutomaticPageName(id) {
		given = string(id)
	}
	r.lists.forget()
	r.pageShapes(x)
	r.out.NameSection(given)
}

// isAutomaticPageName knows "page3", as LibreOffice writes, and "Slide3", as PowerPoint does.
func isAutomaticPageName(id []byte) bool {
	return xmlpart.Int(bytes.TrimPrefix(bytes.TrimPrefix(id, []byte("page")), []byte("Slide")), -1) >= 0
}

// pageShapes reads a page or its speaker notes.
func (r *reader) pageShapes(x *xmlguard.Scanner) {
	for depth := x.Depth(); r.next(x, depth); {
		switch {
		case string(x.Name()) == "notes":
			r.pageShapes(x)
		case string(x.Name()) == "forms":
			r.forms(x)
		case isShape(x):
			r.pageShape(x)
		}
	}
}

func (r *reader) pageShape(x *xmlguard.Scanner) {
	r.mark(tape.Paragraph)
	switch string(x.Attr("class")) {
	case "title":
		t := r.newDelay(r.to)
		r.inTitle = true
		r.divert(t, func() { r.shape(x, nil) })
		r.inTitle = false
		r.scratch = t.title(r.scratch)
		r.out.NameSection(string(r.scratch))
		r.flush(t)
		r.release(t)
	case "page-number":
	default:
		r.shape(x, nil)
	}
}
