package doc

import (
	"strings"

	"github.com/docread/docread/internal/shared/fieldcode"
)

// A field is a code, then mostly a separator and a result, [MS-DOC] 2.8.25.
type field struct {
	start     int64
	codeAt    int   // in fields.code
	data      int64 // a form field's place in the Data stream
	marked    bool  // its first character has the property that Word gives it
	separated bool
	muted     bool // the result is left out
	link      bool
}

type fields struct {
	open          []field
	beyond        int // open ones past the depth that is tracked
	inCode, muted int // how many of open are so
	code          []byte
}

func (f *fields) showing() bool { return f.inCode == 0 && f.muted == 0 }

func (f *fields) begin(cp int64, marked bool) {
	if len(f.open) == maxFieldDepth {
		f.beyond++
		return
	}
	f.open = append(f.open, field{start: cp, codeAt: len(f.code), data: unset, marked: marked})
	f.inCode++
}

func (f *fields) addCode(p []byte) {
	f.code = append(f.code, p[:min(len(p), maxFieldCode-len(f.code))]...)
}

func (f *fields) setData(location int64) {
	if len(f.open) > 0 {
		f.open[len(f.open)-1].data = location
	}
}

// endCode returns the innermost field's code, which is valid until more is added.
func (f *fields) endCode(top *field) []byte {
	code := f.code[top.codeAt:]
	f.code, top.separated = f.code[:top.codeAt], true
	f.inCode--
	return code
}

func (f *fields) pop() {
	top := &f.open[len(f.open)-1]
	if !top.separated {
		f.endCode(top)
	}
	if top.muted {
		f.muted--
	}
	f.open = f.open[:len(f.open)-1]
}

// abandon drops, at a paragraph's end, fields that will not close and would hide all that follows.
func (f *fields) abandon(cp int64) {
	if f.showing() {
		return
	}
	for i, open := range f.open {
		if open.muted || !open.separated && (!open.marked || cp-open.start > maxFieldSpan) {
			for f.beyond = 0; len(f.open) > i; {
				f.pop()
			}
			return
		}
	}
}

func (s *story) separateField(visible bool) {
	f := &s.fields
	if f.beyond > 0 || len(f.open) == 0 || f.open[len(f.open)-1].separated {
		return
	}
	top := &f.open[len(f.open)-1]
	code := string(f.endCode(top))
	meaning := fieldcode.Parse(code)
	top.muted = meaning.PageNumber || visible && f.showing() && s.startResult(top, code, meaning)
	if top.muted {
		f.muted++
	}
}

// startResult acts on a field's code. It reports whether it has written what a stored result would repeat.
func (s *story) startResult(f *field, code string, meaning fieldcode.Meaning) bool {
	shown := meaning.Value
	switch {
	case meaning.Link != "":
		f.link = true
		s.sink.StartLink(meaning.Link)
	case strings.HasPrefix(strings.TrimSpace(code), "EMBED "):
		s.out.Note("embedded objects not opened")
	case f.data != unset && strings.HasPrefix(strings.TrimSpace(code), "FORM"):
		shown = s.formField(f.data)
	}
	if shown != "" {
		s.begin()
		s.sink.String(shown)
	}
	return shown != ""
}

func (s *story) endField(visible bool) {
	f := &s.fields
	if f.beyond > 0 || len(f.open) == 0 {
		f.beyond = max(f.beyond-1, 0)
		return
	}
	s.separateField(visible)
	if f.open[len(f.open)-1].link {
		s.sink.StartLink("")
	}
	f.pop()
}
