package docx

import (
	"github.com/docread/docread/internal/shared/field"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/runes"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/xmlguard"
)

// readInstruction reads a piece of a field's code (17.16). The end of a
// paragraph lets text show again, so a code that really goes on hides it anew.
func (s *story) readInstruction(x *xmlguard.Scanner, fonts symbolfont.Pair) {
	if f := s.fields.Current(); f != nil && !f.InResult() {
		s.fields.Hide()
		s.scratch = x.AppendText(s.scratch[:0], field.MaxCode)
		code := s.scratch
		if fonts != (symbolfont.Pair{}) && s.fields.InFormula() {
			s.scratch, _ = fonts.Append(s.scratch, code)
			code = s.scratch[len(code):]
		}
		s.fields.AddCode(code)
	}
}

func (s *story) fieldCharacter(x *xmlguard.Scanner, style *runStyle) {
	switch string(x.Attr("fldCharType")) {
	case "begin":
		s.fields.Begin(struct{}{})
		s.fields.SetValue(s.formValue(x))
	case "separate":
		s.startResult(style)
	case "end":
		s.endField(style)
	}
}

func (s *story) simpleField(x *xmlguard.Scanner) {
	s.fields.Begin(struct{}{})
	if s.fields.Current() != nil {
		s.fields.AddCode(x.Attr("instr"))
	}
	s.startResult(&s.paragraph.run)
	s.children(x)
	s.endField(&s.paragraph.run)
}

// startResult acts on the code of the current field.
func (s *story) startResult(style *runStyle) {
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
	visible := !style.hidden() && !s.fields.Hiding()
	if visible && meaning.Note != "" {
		s.out.Note(meaning.Note)
	}
	if visible && meaning.CheckBox && f.Value() == "" {
		s.out.Note(prose.ControlsLeftOut)
	}
	if visible && meaning.Formula != "" {
		s.beginText(&runStyle{})
		field.WriteFormula(s.budget, meaning.Formula, s.sink)
		s.fields.Hide()
	}
	if f.Value() != "" {
		if visible {
			s.write(f.Value(), style)
		}
		s.fields.Hide() // a stored result would say the same
	}
}

func (s *story) endField(style *runStyle) {
	s.startResult(style)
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
			d.entries.Add(d.budget, runes.Cut(x.Attr("val"), field.MaxCode))
		}
	}
	if d.entries.Lacks(form) {
		d.out.Note(prose.ControlsLeftOut)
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

// control reads a content control. A check box normally holds the character
// that shows its state, and is given one if it does not.
func (s *story) control(x *xmlguard.Scanner) {
	for depth := x.Depth(); !s.out.Full() && x.NextChild(depth); {
		switch string(x.Name()) {
		case "sdtPr":
			s.checkBox = checkBoxOf(x)
		case "sdtContent":
			s.children(x)
		}
	}
	if s.checkBox != "" && !s.fields.Hiding() {
		s.write(s.checkBox, &s.paragraph.run)
	}
	s.checkBox = ""
}

// checkBoxOf reads w:sdtPr, and returns what the control shows if it is a check box.
func checkBoxOf(x *xmlguard.Scanner) string {
	var form field.Form
	for depth := x.Depth(); x.NextChild(depth); {
		if string(x.Name()) != "checkbox" {
			continue
		}
		form.Kind = field.CheckBox
		for x.NextChild(depth + 1) {
			if string(x.Name()) == "checked" {
				form.Default = formState(x, form.Kind)
			}
		}
	}
	return form.Value(nil)
}
