package rtf

import (
	"cmp"

	"github.com/docread/docread/internal/shared/fieldcode"
	"github.com/docread/docread/text"
)

// A field is an instruction with the result that it last had.
type field struct {
	instruction []byte
	link        string // of this field or one around it
	dropResult  bool
	shown       string // what the field shows if it has no result
	textsBefore int64

	// Of a form field.
	kind, result, initial int32
	choices               []string
}

// The values of \fftype, and the \ffres that stands for the default.
const (
	checkBox  = 1
	dropDown  = 2
	undefined = 25
)

func (r *reader) link() string {
	if r.field == 0 || r.out.Style() != text.StyleMarkdown {
		return ""
	}
	return r.fields[r.field-1].link
}

// openFieldPart reports whether the part is followed as one of a field.
func (r *reader) openFieldPart(d destination) bool {
	switch {
	case d == inField && len(r.fields) == maxFields:
		r.destination = inText
		return false
	case d == inField:
		r.fields = append(r.fields, field{link: r.link(), textsBefore: r.texts, result: undefined})
		r.field = uint8(len(r.fields))
	case r.field == 0, r.destination != inField && (d == inInstruction || d == inResult):
		return false
	case d == inInstruction:
		r.gather(instructionValue)
	case d == inResult && r.fields[r.field-1].dropResult:
		r.sink, r.outerSink = toNowhere, toNowhere
	case d == inFormField:
		r.sink = toNowhere
	case d == inChoice:
		r.gather(nameValue)
	}
	return true
}

func (r *reader) formWord(k *keyword, p parameter) {
	if r.destination != inFormField || r.field == 0 {
		return
	}
	switch f := &r.fields[r.field-1]; k.op {
	case opFieldType:
		f.kind = p.n
	case opFieldResult:
		f.result = p.n
	case opFieldDefault:
		f.initial = p.n
	}
}

func (r *reader) closeFieldPart() {
	f := &r.fields[r.field-1]
	switch r.destination {
	case inInstruction:
		f.interpret()
	case inChoice:
		if choice := r.takeValue(nameValue); len(f.choices) < maxChoices {
			f.choices = append(f.choices, string(choice))
		}
	case inFormField:
		f.shown = f.formValue()
	case inField:
		if f.shown != "" && f.textsBefore == r.texts && r.visible() {
			r.text = append(r.text, f.shown...)
			r.deliver()
		}
		r.fields, r.field = r.fields[:r.field-1], r.groups[len(r.groups)-1].field
	}
}

func (f *field) formValue() string {
	value := f.result
	if value == undefined {
		value = f.initial
	}
	switch {
	case f.kind == checkBox && value == 0:
		return "☐"
	case f.kind == checkBox:
		return "☒"
	case f.kind == dropDown && value >= 0 && int(value) < len(f.choices):
		return f.choices[value]
	}
	return ""
}

func (f *field) interpret() {
	meaning := fieldcode.Parse(string(f.instruction))
	f.instruction = f.instruction[:0] // or each further, empty one would cost as much
	f.dropResult, f.link, f.shown = meaning.PageNumber, cmp.Or(meaning.Link, f.link), cmp.Or(meaning.Value, f.shown)
}
