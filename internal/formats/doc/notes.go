package doc

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/prose"
)

const frdSize = 2

// noteKinds says where footnotes and endnotes are, [MS-DOC] 2.3.2 and 2.3.5.
var noteKinds = [prose.NoteKinds]struct {
	name                    string
	part, references, texts int
}{
	{"a footnote", partFootnotes, fcPlcffndRef, fcPlcffndTxt},
	{"an endnote", partEndnotes, fcPlcfendRef, fcPlcfendTxt},
}

// notes are the footnotes or the endnotes, as the body refers to them.
type notes struct {
	references plc
	numbers    []int32 // of those that the body has passed, with room for all
	last       int32
}

// What stands in place of a number.
const (
	noteRemoved = -1 // its reference is deleted or hidden
	noteOwnMark = 0  // the author typed its mark, in the body and in the note
)

func (r *reader) readNoteReferences() {
	for i, kind := range noteKinds {
		if r.fib.starts[kind.part+1] == r.fib.starts[kind.part] {
			continue
		}
		n := &r.notes[i]
		if references := r.plc(kind.references, frdSize, kind.name); budget.Grow(r.budget, &n.numbers, references.count) {
			n.references = references
		}
	}
}

// passNotes numbers the notes whose references stand before end.
func (r *reader) passNotes(end int64, visible bool) {
	for i := range r.notes {
		n := &r.notes[i]
		for len(n.numbers) < n.references.count && n.references.start(len(n.numbers)) < end && r.budget.Work(budget.Step) {
			switch {
			case !visible:
				n.numbers = append(n.numbers, noteRemoved)
			case le.Uint16(n.references.item(len(n.numbers))) == 0:
				n.numbers = append(n.numbers, noteOwnMark)
			default:
				n.last++
				n.numbers = append(n.numbers, n.last)
			}
		}
	}
}

func (r *reader) noteLabel(kind int, number int32) string {
	return prose.NoteKind(kind).Mark(r.out.Style(), int(number))
}

// noteNumber writes the number that stands at cp, in the body or at a note's start.
func (s *story) noteNumber(cp int64) {
	label := s.label
	for kind, n := range s.notes {
		if i := len(n.numbers) - 1; s.part == partMain && i >= 0 && n.references.start(i) == cp {
			label = s.noteLabel(kind, n.numbers[i])
		}
	}
	s.begin()
	s.emphasize(0)
	s.sink.String(label)
	switch {
	case s.part != partMain:
		s.sink.Space()
		s.afterMark = true
	case label == "":
		s.line.PassNote()
	}
}

func (r *reader) writeNotes() {
	for k, kind := range noteKinds {
		n := &r.notes[k]
		if n.references.count == 0 || r.done() {
			continue
		}
		texts := r.plc(kind.texts, 0, kind.name)
		for i := 0; i < min(n.references.count, texts.count) && !r.done(); i++ {
			number := int32(noteOwnMark) // if damage ended the body before its reference
			if i < len(n.numbers) {
				number = n.numbers[i]
			}
			if start, end := texts.start(i), texts.start(i+1); number != noteRemoved && start < end {
				s := r.newStory(r.out, kind.part)
				s.label = r.noteLabel(k, number)
				r.out.Lost(kind.name, s.write(start, end))
			}
		}
	}
}
