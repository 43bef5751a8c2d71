package ppt

import (
	"cmp"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/odraw"
)

// Instances of SlideListWithTextContainer, and a field of SlidePersistAtom, [MS-PPT] 2.4.14.
const (
	listOfSlides  = 0
	listOfMasters = 1
	listOfNotes   = 2

	slideIDAt = 12
)

// indexEntrySize is the bytes of an entry of list.byID, with the room that a map leaves free.
const indexEntrySize = 40

// A list is the slides, the masters or the notes pages of a presentation.
type list struct {
	records []byte // which the entries point into, unless they are seen in place
	entries []listEntry
	byID    map[uint32]int // positions in entries; nil for slides, and for a single entry
}

// A listEntry is a slide, master or notes page in its list.
type listEntry struct {
	persistID, id uint32
	outline       []byte // the records of its placeholders' text
}

// readList reads a list, in the place of an earlier one of its kind.
func (r *reader) readList(p place) error {
	var l list
	var err error
	records := r.view(p.body(), int64(p.Length))
	if records == nil {
		l.records, err = r.read(nil, p.body(), int64(p.Length))
		records = l.records
	}
	err = cmp.Or(err, l.parse(r.budget, records))
	switch p.Instance {
	case listOfSlides:
		l, r.slides = r.slides, l
	case listOfMasters:
		l.makeIndex(r.budget, false)
		l, r.masters = r.masters, l
	case listOfNotes:
		l.makeIndex(r.budget, true)
		l, r.notes = r.notes, l
	}
	l.free(r.budget) // the earlier one, or one of an unknown kind
	return err
}

func (l *list) parse(b *budget.Budget, records []byte) error {
	var outline []byte // all that follows the latest entry
	for rest := records; len(rest) >= odraw.HeaderSize && b.Work(budget.Step); {
		var record odraw.Record
		record, rest = odraw.Cut(rest)
		switch {
		case record.Type == rtSlidePersistAtom:
			budget.Append(b, &l.entries, listEntry{persistID: record.Uint32(0), id: record.Uint32(slideIDAt)})
			outline = rest
		case len(l.entries) > 0:
			l.entries[len(l.entries)-1].outline = outline[:len(outline)-len(rest)]
		}
		if record.Short() {
			return fault.ErrMalformed
		}
	}
	return b.Err()
}

// makeIndex prepares find. Of entries that share an identifier it takes the first, or else the last.
func (l *list) makeIndex(b *budget.Budget, last bool) {
	if len(l.entries) < 2 || !b.Hold(l.indexSize()) {
		return
	}
	l.byID = make(map[uint32]int, len(l.entries))
	for i := 0; i < len(l.entries) && b.Work(budget.Step); i++ {
		at := i
		if !last {
			at = len(l.entries) - 1 - i
		}
		l.byID[l.entries[at].id] = at
	}
}

func (l *list) indexSize() int64 { return int64(len(l.entries)) * indexEntrySize }

func (l *list) find(id uint32) (listEntry, bool) {
	i, found := l.byID[id]
	if len(l.entries) == 1 {
		found = l.entries[0].id == id
	}
	if !found {
		return listEntry{}, false
	}
	return l.entries[i], true
}

func (l *list) free(b *budget.Budget) {
	if l.byID != nil {
		b.Release(l.indexSize())
	}
	budget.Free(b, &l.records)
	budget.Free(b, &l.entries)
	*l = list{}
}
