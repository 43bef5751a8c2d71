package docx

import (
	"cmp"

	"github.com/docread/docread/internal/shared/fieldcode"
	"github.com/docread/docread/xmlguard"
)

// A field is a code and then its stored result (17.16). Both may hold fields and paragraphs.
type field struct {
	code      int  // where its code starts in fields.codes
	inResult  bool // its code has ended
	hides     bool // text that comes now is not shown
	hasLink   bool
	outerLink string
	value     string // of a form field that stores no result
}

// fields are the open fields of a story, outermost first.
type fields struct {
	open    []field
	codes   []byte
	tooDeep int // open fields beyond maxFieldDepth
	hiders  int // open fields that hide
}

func (f *fields) hiding() bool { return f.hiders > 0 }

// current returns the innermost field, or nil.
func (f *fields) current() *field {
	if len(f.open) == 0 || f.tooDeep > 0 {
		return nil
	}
	return &f.open[len(f.open)-1]
}

func (f *fields) setHides(of *field, hides bool) {
	switch {
	case hides && !of.hides:
		f.hiders++
	case !hides && of.hides:
		f.hiders--
	}
	of.hides = hides
}

// endParagraph keeps a field that is never closed from hiding the rest of the
// story. One whose code really goes on hides again with its next piece of code.
func (f *fields) endParagraph() {
	for i := 0; f.hiding(); i++ {
		f.setHides(&f.open[i], false)
	}
}

func (f *fields) push() {
	if len(f.open) == maxFieldDepth {
		f.tooDeep++
		return
	}
	f.open = append(f.open, field{code: len(f.codes)})
	f.setHides(f.current(), true)
}

func (f *fields) readInstruction(x *xmlguard.Scanner) {
	if current := f.current(); current != nil && !current.inResult {
		f.setHides(current, true)
		f.codes = x.AppendText(f.codes, current.code+maxInstruction)
	}
}

func (s *story) fieldCharacter(x *xmlguard.Scanner, hidden bool) {
	switch string(x.Attr("fldCharType")) {
	case "begin":
		s.fields.push()
		if value, current := formValue(x), s.fields.current(); current != nil {
			current.value = value
		}
	case "separate":
		s.startResult(hidden)
	case "end":
		s.endField(hidden)
	}
}

func (s *story) simpleField(x *xmlguard.Scanner) {
	code := x.Attr("instr")
	s.fields.push()
	if s.fields.current() != nil {
		s.fields.codes = append(s.fields.codes, code[:min(len(code), maxInstruction)]...)
	}
	s.startResult(false)
	s.children(x)
	s.endField(false)
}

// startResult acts on the code of the current field.
func (s *story) startResult(hidden bool) {
	f := s.fields.current()
	if f == nil || f.inResult {
		return
	}
	meaning := fieldcode.Parse(string(s.fields.codes[f.code:]))
	f.inResult, s.fields.codes = true, s.fields.codes[:f.code]
	f.value = cmp.Or(meaning.Value, f.value)
	s.fields.setHides(f, meaning.PageNumber)
	if meaning.Link != "" && s.markdown {
		f.hasLink, f.outerLink = true, s.link
		s.setLink(meaning.Link)
	}
	if f.value != "" {
		if !hidden && !s.fields.hiding() {
			s.write(f.value)
		}
		s.fields.setHides(f, true) // a stored result would say the same
	}
}

func (s *story) endField(hidden bool) {
	if s.fields.tooDeep > 0 {
		s.fields.tooDeep--
		return
	}
	f := s.fields.current()
	if f == nil {
		return
	}
	s.startResult(hidden)
	s.fields.setHides(f, false)
	if f.hasLink {
		s.setLink(f.outerLink)
	}
	s.fields.open = s.fields.open[:len(s.fields.open)-1]
}

// formValue reads the start of a field and returns what it shows, if it is a
// check box or a drop-down list.
func formValue(x *xmlguard.Scanner) string {
	var isBox, checked bool
	var choices []string
	chosen, preset := unset, 0
	for depth := x.Depth(); x.NextIn(depth); {
		if x.Kind() != xmlguard.Start {
			continue
		}
		switch string(x.Name()) {
		case "checkBox":
			isBox = true
		case "default":
			preset = number(x, 0)
			checked = checked || chosen == unset && isOn(x)
		case "checked":
			checked, chosen = isOn(x), 0
		case "result":
			chosen = number(x, 0)
		case "listEntry":
			if len(choices) < maxChoices {
				choices = append(choices, string(clip(x.Attr("val"))))
			}
		}
	}
	if chosen == unset {
		chosen = preset
	}
	switch {
	case isBox && checked:
		return "☒"
	case isBox:
		return "☐"
	case chosen >= 0 && chosen < len(choices):
		return choices[chosen]
	}
	return ""
}
