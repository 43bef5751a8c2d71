package docx

import (
	"github.com/docread/docread/internal/shared/field"
	"github.com/docread/docread/xmlguard"
)

// readInstruction reads a piece of a field's code (17.16). The end of a
// paragraph lets text show again, so a code that really goes on hides it anew.
func (s *story) readInstruction(x *xmlguard.Scanner) {
	if f := s.fields.Current(); f != nil && !f.InResult() {
		s.fields.Hide()
		s.scratch = x.AppendText(s.scratch[:0], field.MaxCode)
		s.fields.AddCode(s.scratch)
	}
}

func (s *story) fieldCharacter(x *xmlguard.Scanner, hidden bool) {
	switch string(x.Attr("fldCharType")) {
	case "begin":
		s.fields.Begin(struct{}{})
		s.fields.SetValue(s.formValue(x))
	case "separate":
		s.startResult(hidden)
	case "end":
		s.endField(hidden)
	}
}

func (s *story) simpleField(x *xmlguard.Scanner) {
	s.fields.Begin(struct{}{})
	if s.fields.Current() != nil {
		s.fields.AddCode(x.Attr("instr"))
	}
	s.startResult(false)
	s.children(x)
	s.endField(false)
}

// startResult acts on the code of the current field.
func (s *story) startResult(hidden bool) {
	f, meaning := s.fields.EndCode()
	if f == nil {
		return
	}
	if meaning.Link != "" && s.markdown {
		isNew := meaning.Link != s.fields.Link
		s.fields.LeadTo(meaning.Link)
		if isNew {
			s.sink.StartLink(meaning.Link)
		}
	}
	if f.Value() != "" {
		if !hidden && !s.fields.Hiding() {
			s.write(f.Value())
		}
		s.fields.Hide() // a stored result would say the same
	}
}

func (s *story) endField(hidden bool) {
	s.startResult(hidden)
	if s.fields.End() {
		s.sink.StartLink(s.fields.Link)
	}
}

// formValue reads the start of a field and returns what it shows, if it is a
// check box or a drop-down list.
func (d *document) formValue(x *xmlguard.Scanner) string {
	form := field.Form{Kind: field.DropDown} // without entries it shows nothing
	d.entries.Reset()
	for depth := x.Depth(); x.NextIn(depth); {
		if x.Kind() != xmlguard.Start {
			continue
		}
		switch string(x.Name()) {
		case "checkBox":
			form.Kind = field.CheckBox
		case "default":
			form.Default = formState(x, form.Kind)
		case "checked", "result":
			form.Result, form.HasResult = formState(x, form.Kind), true
		case "listEntry":
			d.entries.Add(d.budget, clip(x.Attr("val")))
		}
	}
	return form.Value(d.entries.At)
}

func formState(x *xmlguard.Scanner, kind field.FormKind) int {
	switch {
	case kind != field.CheckBox:
		return number(x, 0)
	case isOn(x):
		return 1
	}
	return 0
}
