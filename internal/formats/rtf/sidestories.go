package rtf

import (
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/tape"
)

// openStory starts a note, header, footer or text box.
func (r *reader) openStory(kind destination) bool {
	r.sink = toStory
	if r.storyDepth == maxStories {
		r.out.Note(prose.TextMoved)
		r.write(tape.Space, nil)
		return false
	}
	r.storyDepth++
	s := r.story()
	if r.storyDepth > r.deepest {
		*s, r.deepest = newStory(r.budget), r.storyDepth
	} else {
		*s = s.emptied()
	}
	s.kind, s.numbered, r.marked = kind, r.marked && kind == inNote, false
	r.paragraph, r.code, r.look = paragraph{}, false, look{}
	return true
}

// endStory ends the last paragraph, which needs no \par.
func (r *reader) endStory() {
	s := r.story()
	if s.current.Len() > 0 || s.boxes.Len() > 0 || s.begun {
		r.commit(false)
		s.emphasize(&s.done, 0)
		s.done.Take(&s.boxes)
	}
	s.table.end(&s.done)
	if s.table.clamped {
		r.out.Note(prose.ColumnsShifted)
	}
	if s.link != "" {
		s.done.Mark(tape.Link)
	}
}

func (r *reader) closeStory(kind destination) {
	r.endStory()
	s := r.story()
	r.storyDepth--
	if outer := &r.groups[len(r.groups)-1]; s.mark != "" {
		r.paragraph, r.code = outer.paragraph, false
		r.writeEvent(tape.Event{Kind: tape.Text, Data: []byte(s.mark)}, 0)
	} else if kind == inNote {
		r.story().line.PassNote()
	}
	large := s.done.Len() > maxReusedBytes
	switch {
	case kind == inBox:
		r.placeBox(s)
	case kind == inNote:
		move(&r.notes[s.note], &s.done)
	case !r.margins.IsNew(r.budget, s.done.Events()):
	case kind == inHeader:
		move(&r.headers, &s.done)
	default:
		move(&r.footers, &s.done)
	}
	if large {
		s.free()
	}
}

// move is Take, but does not copy a long tape to an empty one.
func move(to, from *tape.Recorder) {
	if to.Len() == 0 && from.Len() > maxReusedBytes {
		*to, *from = *from, *to
	} else {
		to.Take(from)
	}
}

// placeBox puts a text box after the paragraph that it is anchored in.
func (r *reader) placeBox(box *story) {
	s := r.story()
	move(&s.boxes, &box.done)
	if s.boxes.Len() > maxBoxes {
		r.out.Note(prose.TextMoved)
		r.paragraph = r.groups[len(r.groups)-1].paragraph
		r.endParagraph(false)
	}
}

// markNote numbers a note, before its first text.
func (r *reader) markNote(s *story) {
	s.numbered = false
	if s.mark != "" {
		return
	}
	r.noteCounts[s.note]++
	s.mark = s.note.Mark(r.out.Style(), r.noteCounts[s.note])
	if s.mark != "" {
		s.emphasize(&s.current, 0)
		s.current.Add(tape.Text, 0, []byte(s.mark+" "))
	}
}

// finish writes the end of the body and all that has waited for it.
func (r *reader) finish() {
	r.endStory()
	r.playBody(0)
	for _, t := range [...]tape.Recorder{r.notes[prose.Footnote], r.notes[prose.Endnote], r.headers, r.footers} {
		tape.Play(t.Events(), r.out)
	}
}
