package odf

import (
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/xmlguard"
)

// forms records what the form controls show, for the shapes that place them.
func (r *reader) forms(x *xmlguard.Scanner) {
	for depth := x.Depth(); r.next(x, depth); {
		var shown []byte
		switch string(x.Name()) {
		case "form":
			r.forms(x)
		case "text", "textarea", "formatted-text", "combobox", "number", "date", "time":
			if x.Attr("echo-char") == nil {
				shown = x.Attr("current-value")
			}
		case "fixed-text", "checkbox", "radio", "frame", "button":
			shown = x.Attr("label")
		}
		if len(shown) > 0 {
			r.controls.add(r.budget, string(name(x, "id")), shown)
		}
	}
}

func (r *reader) control(x *xmlguard.Scanner, h *host) {
	r.controls.use(x.Attr("control"), func(shown []byte) {
		r.inPlace(h, func() { r.apart(shown) })
	})
}

// dropDown writes the chosen entry of a form field that came from Word.
func (r *reader) dropDown(x *xmlguard.Scanner) {
	memory := r.budget.Scope()
	defer memory.ReleaseAll()
	var entries []string
	chosen := 0
	for depth := x.Depth(); r.next(x, depth); {
		switch string(x.Attr("name")) {
		case "Dropdown_ListEntry":
			budget.Append(memory, &entries, memory.String(name(x, "value")))
		case "Dropdown_Selected":
			chosen = xmlpart.Int(x.Attr("value"), 0)
		}
	}
	if r.shows() && chosen >= 0 && chosen < len(entries) {
		r.apart([]byte(entries[chosen]))
	}
}
