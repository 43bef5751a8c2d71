package rtf

import (
	"bytes"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/field"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/tape"
)

// A story is a flow of paragraphs: the body, a note, a header, a footer or a
// text box. A paragraph is held to its end, since only a \cell may tell that it
// is in a table.
type story struct {
	done    tape.Events // paragraphs that have ended
	current tape.Events // the held part of the current paragraph
	boxes   tape.Events // text boxes that are anchored in it, and follow it

	format  paragraph // as at the first text
	hasText bool
	begun   bool // the paragraph's start is in done
	label   label
	link    string // the target that the last text had
	fields  field.Stack[fieldStart]
	table   table
	inCode  bool // the last paragraph was code

	kind     destination
	note     prose.NoteKind
	numbered bool   // the note has a number, and no mark that is typed as text
	mark     string // what ties the note to its place
	charged  int    // bytes counted against maxHeld
}

// A paragraph holds the formatting that matters to the text.
type paragraph struct {
	style, list int32
	outline     int8 // from 1; 0 if not given
	level       int8 // in the list
	old         int8 // the level in the numbering of Word 6, from 1
	inTable     bool
}

func (r *reader) story() *story { return &r.stories[r.storyDepth] }

func (r *reader) paragraphWord(k *keyword, p parameter) {
	format, s := &r.paragraph, r.story()
	switch k.op {
	case opDefaults:
		*format = paragraph{}
	case opStyle:
		format.style = p.n
	case opOutline:
		format.outline = int8(min(max(p.n, 0), prose.BodyLevel-1)) + 1
	case opList:
		format.list = p.n
	case opListLevel:
		format.level = int8(min(max(p.n, 0), levels-1))
	case opInTable:
		format.inTable = p.on()
	case opEndnote:
		s.note = prose.Endnote
	case opParagraph:
		r.separate(tape.Paragraph)
	case opSection:
		if s.hasText {
			r.separate(tape.Paragraph)
		}
	case opNoteMark:
		if s.kind == inNote {
			s.numbered = true
		} else {
			r.marked = r.visible()
		}
	case opLine:
		r.separate(tape.LineBreak)
	case opTab:
		r.separate(tape.Tab)
	default:
		if r.sink == toStory {
			r.tableWord(k, p)
		}
	}
}

func (r *reader) tableWord(k *keyword, p parameter) {
	switch t := &r.story().table; k.op {
	case opRowDefaults:
		t.left, t.rights = 0, t.rights[:0]
	case opRowLeft:
		t.left = p.n
	case opCellRight:
		t.defineCell(p.n)
	case opNestedCell:
		r.endParagraph(true)
	case opCell:
		r.endParagraph(true)
		t.inCell = false
	case opRow:
		if r.story().hasText {
			r.endParagraph(true)
		}
		t.endRow()
		r.release(lookAhead)
	}
}

// separate handles a paragraph's end, a line break or a tab. Where a paragraph's
// end is hidden or deleted, the next paragraph joins it.
func (r *reader) separate(e tape.Kind) {
	switch {
	case !r.visible():
		if s := r.story(); e == tape.Paragraph && r.sink == toStory && !s.hasText {
			s.label.given = false
		}
	case r.sink == toHTML && e == tape.Tab:
		r.html = append(r.html, '\t')
	case r.sink == toHTML:
		r.html = append(r.html, '\n')
	case r.sink == toValue:
		r.addValue([]byte{' '})
	case r.sink == toMath:
		r.addMath([]byte{' '})
	case e == tape.Paragraph:
		r.endParagraph(false)
	default:
		r.write(e, nil)
	}
}

const eventSize = 6 // what an event counts against maxHeld besides its data

// write adds an event to the current paragraph.
func (r *reader) write(e tape.Kind, data []byte) {
	s := r.story()
	if !r.charge(eventSize + len(data)) {
		return
	}
	if s.numbered {
		// The blanks between a note's mark and its text are the producer's.
		if data = bytes.TrimLeft(data, " \u00a0"); len(data) == 0 {
			return
		}
		r.markNote(s)
	}
	if link := s.fields.Link; link != s.link && r.charge(len(link)) {
		s.link = link
		s.current.Add(tape.Link, 0, []byte(link))
	}
	if !s.hasText {
		s.format, s.hasText = r.paragraph, e == tape.Text || e == tape.Image
	}
	switch {
	case e == tape.Image:
		s.current.Add(e, len(data), data)
	case e == tape.Text && r.code:
		s.current.Mark(tape.StartCode)
		s.current.Add(e, 0, data)
		s.current.Mark(tape.EndCode)
	default:
		s.current.Add(e, 0, data)
	}
	if len(s.current) > lookAhead {
		r.commit(false)
		r.release(2 * lookAhead)
	}
}

// commit moves the held part of the paragraph to the finished ones.
func (r *reader) commit(inTable bool) {
	s := r.story()
	if !s.hasText {
		s.format = r.paragraph
	}
	before := len(s.done)
	if inTable || s.format.inTable || r.paragraph.inTable && r.sink == toStory {
		s.table.enterCell(&s.done)
	} else if !s.begun {
		s.table.end(&s.done)
	}
	if !s.begun {
		r.startBlock(s)
		s.begun = true
	}
	r.charge(len(s.done) - before)
	s.done.Take(&s.current)
}

func (r *reader) endParagraph(inTable bool) {
	if !r.charge(0) {
		return
	}
	s := r.story()
	r.commit(inTable)
	if s.link != "" {
		s.done.Mark(tape.Link)
	}
	s.inCode = s.inCode && len(s.boxes) == 0 && !s.table.open
	s.done.Take(&s.boxes)
	s.hasText, s.begun, s.link, s.label.given = false, false, "", false
	r.release(2 * lookAhead)
}

// release plays the body's finished paragraphs, unless they are in a table of
// which less than size bytes are held.
func (r *reader) release(size int) {
	body := &r.stories[0]
	if r.storyDepth > 0 || body.table.open && len(body.done) < size {
		return
	}
	body.table.align(body.done)
	tape.Play(body.done, r.out)
	body.done = body.done[:0]
	if r.out.Full() {
		r.stop(errDone)
	}
}

// charge counts n bytes of a story other than the body, and reports whether
// there was room for them.
func (r *reader) charge(n int) bool {
	if r.storyDepth == 0 {
		return true
	}
	if r.held > maxHeld {
		r.overflowed = true
		return false
	}
	r.held += n
	r.story().charged += n
	return true
}

// openStory starts a note, header, footer or text box.
func (r *reader) openStory(kind destination) bool {
	r.sink = toStory
	if r.storyDepth == maxStories {
		r.write(tape.Space, nil)
		return false
	}
	r.storyDepth++
	s := r.story()
	s.reset()
	s.kind, s.numbered, r.marked = kind, r.marked && kind == inNote, false
	r.paragraph, r.code = paragraph{}, false
	return true
}

func (s *story) reset() {
	t := &s.table
	*s = story{
		done: reuse(s.done), current: reuse(s.current), boxes: reuse(s.boxes), label: label{text: s.label.text[:0]},
		fields: s.fields, table: table{rights: t.rights[:0], grid: t.grid.Emptied(), cells: t.cells[:0], spans: reuse(t.spans)},
	}
}

// endStory ends the last paragraph, which needs no \par.
func (r *reader) endStory() {
	s := r.story()
	if len(s.current) > 0 || len(s.boxes) > 0 || s.begun {
		r.commit(false)
		s.done.Take(&s.boxes)
	}
	s.table.end(&s.done)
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
		r.write(tape.Text, []byte(s.mark))
	}
	switch {
	case kind == inBox:
		r.placeBox(s)
	case kind == inNote:
		r.notes[s.note].Take(&s.done)
	case !r.margins.IsNew(budget.Of(r.out), s.done):
		r.held -= s.charged
	case kind == inHeader:
		r.headers.Take(&s.done)
	default:
		r.footers.Take(&s.done)
	}
}

// placeBox puts a text box after the paragraph that it is anchored in.
func (r *reader) placeBox(box *story) {
	s := r.story()
	if r.storyDepth == 0 {
		r.held -= box.charged
	} else {
		s.charged += box.charged
	}
	if s.boxes.Take(&box.done); len(s.boxes) > maxPooled {
		r.paragraph = r.groups[len(r.groups)-1].paragraph
		r.endParagraph(false)
	}
}

// markNote numbers a note, before its first text.
func (r *reader) markNote(s *story) {
	if s.numbered = false; s.mark != "" {
		return
	}
	r.noteCounts[s.note]++
	if s.mark = s.note.Mark(r.out.Style(), r.noteCounts[s.note]); s.mark != "" {
		s.current.Add(tape.Text, 0, []byte(s.mark+" "))
	}
}

// finish writes the end of the body and all that has waited for it.
func (r *reader) finish() {
	r.endStory()
	r.release(0)
	for _, t := range [...]tape.Events{r.notes[prose.Footnote], r.notes[prose.Endnote], r.headers, r.footers} {
		tape.Play(t, r.out)
	}
	if r.overflowed {
		r.out.Lost("notes, headers or text boxes", fault.ErrResource)
	}
}
