package ppt

import (
	"cmp"
	"strconv"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/odraw"
	"github.com/docread/docread/internal/shared/slide"
	"github.com/docread/docread/internal/shared/utf16"
)

// Fields of SlideAtom and HeadersFootersAtom, [MS-PPT] 2.5.2 and 2.4.15.
const (
	masterIDRefAt    = 12
	notesIDRefAt     = 16
	slideFlagsAt     = 20
	slideAtomSize    = 24
	layoutTitleSlide = 0
	fMasterObjects   = 1 << 0

	fHasDate       = 1 << 16
	fHasUserDate   = 1 << 18
	fHasHeader     = 1 << 20
	fHasFooter     = 1 << 21
	stringOfDate   = 0
	stringOfHeader = 1
	stringOfFooter = 2
)

// A page is the slide, notes page or master that is being written.
type page struct {
	id, masterID  uint32
	notes, master bool
	shapes        slide.Shapes
	role          slide.Role // of the current shape
	outline       []textBody
	footers       footers
	ownDate       bool // it has a shape for the date, which takes the place of the master's
	ownHeader     bool
	ownFooter     bool
	titled        bool // shapes that were copied from a title are ordinary text
	err           error
}

// footers are the texts that the master's date, header and footer placeholders show.
type footers struct {
	flags                uint32
	date, header, footer string
}

func parseFooters(container odraw.Record) footers {
	var f footers
	for record := range container.Children() {
		switch {
		case record.Type == rtHeadersFootersAtom:
			f.flags = record.Uint32(0)
		case record.Type == rtCString && record.Instance == stringOfDate:
			f.date = utf16.String(record.Body, maxString)
		case record.Type == rtCString && record.Instance == stringOfHeader:
			f.header = utf16.String(record.Body, maxString)
		case record.Type == rtCString && record.Instance == stringOfFooter:
			f.footer = utf16.String(record.Body, maxString)
		}
	}
	if f.flags&fHasUserDate == 0 {
		f.date = "" // the day on which the slide is shown
	}
	return f
}

func (r *reader) slide(number int, entry listEntry) {
	p, err := r.object(entry.persistID, rtSlide)
	record := r.startPage(entry, p, err)
	atom := r.pass(record).Find(rtSlideAtom)
	r.page.masterID, r.page.footers = atom.Uint32(masterIDRefAt), r.footers
	if own := r.pass(record).Find(rtHeadersFooters); own.Type != 0 {
		r.page.footers = parseFooters(own)
	} else if r.omitOnTitle && atom.Uint32(0) == layoutTitleSlide {
		r.page.footers.flags = 0
	}
	r.drawing(record)
	r.masterFooters()
	if r.page.err != nil {
		r.out.Lost("slide "+strconv.Itoa(number), r.page.err)
	}
	notesID := atom.Uint32(notesIDRefAt) // before the master takes the slide's buffer
	r.textBehind(atom)
	if notesID != 0 && !r.out.Done() {
		if err := r.notesPage(entry.id, notesID); err != nil {
			r.out.Lost("the notes of slide "+strconv.Itoa(number), err)
		}
	}
}

func (r *reader) notesPage(slideID, id uint32) error {
	entry, listed := r.notes.find(id)
	if !listed {
		return nil // deleted, and the slide not saved since
	}
	p, err := r.object(entry.persistID, rtNotes)
	if offset, ok := r.strayNotes[slideID]; ok {
		p, err = r.placeAt(int64(offset))
	}
	notes := r.startPage(entry, p, err)
	r.page.notes, r.page.footers = true, r.notesFooters
	r.out.SpeakerNotes()
	r.drawing(notes)
	r.masterFooters()
	return r.page.err
}

// startPage loads the record at p, unless finding it failed with err.
func (r *reader) startPage(entry listEntry, p place, err error) odraw.Record {
	var record odraw.Record
	if err == nil {
		record, err = r.loadPage(p)
	}
	// Many slides can name one notes page, so its text is charged each time.
	r.page = page{id: entry.id, shapes: r.ordered, outline: r.page.outline[:0], err: err}
	if err := r.file.Charge(int64(len(entry.outline))); err != nil {
		r.fail(err)
		return record
	}
	for rest := entry.outline; len(rest) >= odraw.HeaderSize; {
		if !r.budget.Work(budget.Step) || !budget.Grow(r.budget, &r.page.outline, 1) {
			break
		}
		var body textBody
		body, rest = cutText(rest)
		body.numbering = r.numbering[outlineKey{entry.id, len(r.page.outline)}]
		r.page.outline = append(r.page.outline, body)
	}
	return record
}

func (r *reader) fail(err error) { r.page.err = cmp.Or(r.page.err, err) }

// drawing writes the shapes of a page. Of a damaged page it also writes the
// outline text that no shape has claimed.
func (r *reader) drawing(page odraw.Record) {
	for record := range r.pass(page).Children() {
		if record.Short() {
			r.fail(fault.ErrMalformed)
		}
		if record.Type == rtDrawing {
			r.shapes(r.pass(record).Find(odraw.DgContainer), 0)
		}
	}
	r.ordered.Flush()
	if r.page.err != nil {
		for i := range r.page.outline {
			r.outlineText(uint32(i))
		}
	}
}

// outlineText writes one of the texts that the slide list holds for the page, once.
func (r *reader) outlineText(index uint32) {
	if index < uint32(len(r.page.outline)) {
		r.text(r.page.outline[index])
		r.page.outline[index] = textBody{}
	}
}

// masterFooters writes what the master's placeholders show on the page.
func (r *reader) masterFooters() {
	f := r.page.footers
	if f.flags&fHasHeader != 0 && r.page.notes && !r.page.ownHeader {
		r.out.Paragraph()
		r.repeat(f.header)
	}
	if f.flags&fHasFooter != 0 && !r.page.ownFooter {
		r.out.Paragraph()
		r.repeat(f.footer)
	}
	if f.flags&fHasDate != 0 && !r.page.ownDate {
		r.out.Paragraph()
		r.repeat(f.date)
	}
}

// repeat writes a text that the file holds once and can show any number of
// times. It counts as unpacked, since the limit on text misses a blank one.
func (r *reader) repeat(s string) {
	if err := r.file.Charge(int64(len(s))); err != nil {
		r.fail(err)
		return
	}
	r.to.String(s)
}
