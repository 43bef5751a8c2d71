package odf

import (
	"bytes"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/field"
	"github.com/docread/docread/xmlguard"
)

// forms records what the form controls show, for the shapes that place them.
func (r *reader) forms(x *xmlguard.Scanner) {
	for depth := x.Depth(); r.next(x, depth); {
		var shown []byte
		id := string(name(x, "id"))
		switch string(x.Name()) {
		case "form":
			r.forms(x)
		case "text", "textarea", "formatted-text", "combobox", "number", "date", "time":
			if x.Attr("echo-char") == nil {
				shown = current(x, "current-value", "value")
			}
		case "checkbox":
			shown = r.tickBox(string(current(x, "current-state", "state")) == "checked", x.Attr("label"))
		case "radio":
			shown = r.tickBox(isSelected(x), x.Attr("label"))
		case "listbox":
			shown = r.selectedOptions(x)
		case "fixed-text", "frame", "button":
			shown = x.Attr("label")
		}
		if len(shown) > 0 {
			r.controls.add(r.budget, id, shown)
		}
	}
}

// current returns a control's state, or else its default.
func current(x *xmlguard.Scanner, state, byDefault string) []byte {
	if value := x.Attr(state); value != nil {
		return value
	}
	return x.Attr(byDefault)
}

func isSelected(x *xmlguard.Scanner) bool {
	return string(current(x, "current-selected", "selected")) == "true"
}

// tickBox returns a check box or a radio button with its caption.
func (r *reader) tickBox(checked bool, caption []byte) []byte {
	box := field.Form{Kind: field.CheckBox}
	if checked {
		box.Default = 1
	}
	r.held = r.held[:0]
	budget.Append(r.budget, &r.held, []byte(box.Value(nil)+" ")...)
	budget.Append(r.budget, &r.held, caption...)
	return r.held
}

func (r *reader) selectedOptions(x *xmlguard.Scanner) []byte {
	r.held = r.held[:0]
	for depth := x.Depth(); r.next(x, depth); {
		if string(x.Name()) != "option" || !isTrue(x, "current-selected") {
			continue
		}
		if len(r.held) > 0 {
			budget.Append(r.budget, &r.held, ',', ' ')
		}
		budget.Append(r.budget, &r.held, x.Attr("label")...)
	}
	return r.held
}

func (r *reader) control(x *xmlguard.Scanner, h *host) {
	r.controls.use(x.Attr("control"), func(shown []byte) {
		r.inPlace(h, func() { r.apart(shown) })
	})
}

// formField writes the state of a check box, or the chosen entry of a list, that came from Word.
func (r *reader) formField(x *xmlguard.Scanner, h *host) {
	memory := r.budget.Scope()
	defer memory.ReleaseAll()
	var entries []string
	chosen, checked, isBox := 0, false, bytes.HasSuffix(x.Attr("type"), []byte("FORMCHECKBOX"))
	for depth := x.Depth(); r.next(x, depth); {
		switch string(x.Attr("name")) {
		case "Dropdown_ListEntry":
			budget.Append(memory, &entries, memory.String(name(x, "value")))
		case "Checkbox_Checked":
			checked = isTrue(x, "value")
		case "Dropdown_Selected":
			chosen = xmlpart.Int(x.Attr("value"), 0)
		}
	}
	switch {
	case !r.shows():
	case isBox:
		r.inPlace(h, func() { r.apart(r.tickBox(checked, nil)) })
	case chosen >= 0 && chosen < len(entries):
		r.inPlace(h, func() { r.apart([]byte(entries[chosen])) })
	}
}
