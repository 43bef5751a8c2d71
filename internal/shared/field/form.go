package field

import "github.com/docread/docread/internal/format/budget"

// A FormKind is a type of form field, numbered as in DOC and RTF.
type FormKind int

// The kinds of form field.
const (
	TextInput FormKind = iota
	CheckBox
	DropDown
)

// A Form is the state of a form field: for a check box whether it is checked,
// as any number but 0, and for a drop-down list the index of an entry.
type Form struct {
	Kind            FormKind
	Default, Result int
	HasResult       bool // or the default counts
}

// SetStoredResult takes a result as DOC and RTF store it, where one number stands for none.
func (f *Form) SetStoredResult(n int) {
	const undefined = 25
	f.Result, f.HasResult = n, n != undefined
}

// Value returns a check box as a character, or the entry that a list shows. A
// text input has none: what it shows, also by default, is the field's stored result.
func (f Form) Value(entry func(index int) string) string {
	state := f.Default
	if f.HasResult {
		state = f.Result
	}
	switch {
	case f.Kind == CheckBox && state == 0:
		return "☐"
	case f.Kind == CheckBox:
		return "☒"
	case f.Kind == DropDown && state >= 0:
		return entry(state)
	}
	return ""
}

const maxEntries = 64 // Word allows fewer

// Entries are those of a drop-down list. The zero value has none.
type Entries struct {
	text  []byte
	ends  [maxEntries]int
	count int
}

// Reset drops the entries, and keeps their memory for those of the next list.
func (e *Entries) Reset() { *e = Entries{text: e.text[:0]} }

// Add adds an entry, which it holds against b.
func (e *Entries) Add(b *budget.Budget, entry []byte) {
	if e.count < maxEntries && budget.Append(b, &e.text, entry...) {
		e.ends[e.count] = len(e.text)
		e.count++
	}
}

// At returns the entry with an index, from 0, or nothing if there is none.
func (e *Entries) At(index int) string {
	switch {
	case index >= e.count:
		return ""
	case index == 0:
		return string(e.text[:e.ends[0]])
	}
	return string(e.text[e.ends[index-1]:e.ends[index]])
}

// Lacks reports whether f is a list whose chosen entry may be among those that were too many.
func (e *Entries) Lacks(f Form) bool {
	return f.Kind == DropDown && e.count == maxEntries && f.Value(e.At) == ""
}
