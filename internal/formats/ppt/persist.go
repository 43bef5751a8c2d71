package ppt

import (
	"errors"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/odraw"
)

// Fields of CurrentUserAtom and UserEditAtom, [MS-PPT] 2.3.2 and 2.3.3.
const (
	headerTokenAt         = 4
	offsetToCurrentEditAt = 8
	currentUserSize       = odraw.HeaderSize + 12
	tokenEncrypted        = 0xF3D1C4DF

	offsetLastEditAt         = 8
	offsetPersistDirectoryAt = 12
	docPersistIDRefAt        = 16
	encryptSessionAt         = 28
)

// A persistDirectory gives the offset of the newest copy of each object. A file
// keeps the older ones, and deleted slides, from earlier saves.
type persistDirectory []uint32 // by identifier: the offset plus one, or zero

func (d *persistDirectory) get(id uint32) (offset uint32, known bool) {
	if id >= uint32(len(*d)) || (*d)[id] == 0 {
		return 0, false
	}
	return (*d)[id] - 1, true
}

// set records an object, in the place of one that is known only if it is newer.
func (d *persistDirectory) set(b *budget.Budget, id, offset uint32, newer bool) {
	if id >= maxObjects {
		return
	}
	if missing := int(id) + 1 - len(*d); missing > 0 {
		if !budget.Grow(b, d, missing) {
			return
		}
		*d = (*d)[:id+1] // it never shrinks, so the new entries are zero
	}
	if newer || (*d)[id] == 0 {
		(*d)[id] = offset + 1
	}
}

// add reads a PersistDirectoryAtom.
func (d *persistDirectory) add(b *budget.Budget, atom odraw.Record, newer bool) {
	const idBits = 20
	for c := (cursor{rest: atom.Body}); c.more() && b.Work(budget.Step); {
		entry := c.uint32()
		first, count := entry%maxObjects, entry>>idBits
		b.Work(int(count))
		for id := first; id < first+count && c.more(); id++ {
			if offset := c.uint32(); !c.short {
				d.set(b, id, offset, newer)
			}
		}
	}
}

// object finds the record with a persist identifier.
func (r *reader) object(id uint32, recordType uint16) (place, error) {
	offset, ok := r.persist.get(id)
	if !ok {
		return place{}, fault.ErrMalformed
	}
	p, err := r.placeAt(int64(offset))
	if err == nil && p.Type != recordType {
		err = fault.ErrMalformed
	}
	return p, err
}

// followEdits builds the persist directory from the chain of saves, newest
// first, and returns the live document record, [MS-PPT] 2.1.2.
func (r *reader) followEdits(currentUser *ole.Entry) (place, error) {
	start, err := currentUser.Bytes(currentUserSize)
	defer budget.Free(r.budget, &start)
	if err != nil {
		return place{}, err
	}
	user, _ := odraw.Cut(start)
	if user.Type != rtCurrentUserAtom {
		return place{}, fault.ErrMalformed
	}
	r.encrypted = user.Uint32(headerTokenAt) == tokenEncrypted
	var document, session uint32
	for offset, newest := user.Uint32(offsetToCurrentEditAt), true; offset != 0; newest = false {
		edit, err := r.atom(offset, rtUserEditAtom)
		if err != nil {
			return place{}, err
		}
		if newest {
			document, session = edit.Uint32(docPersistIDRefAt), edit.Uint32(encryptSessionAt)
			r.encrypted = r.encrypted || session != 0
		}
		previous := edit.Uint32(offsetLastEditAt)
		directory, err := r.atom(edit.Uint32(offsetPersistDirectoryAt), rtPersistDirectoryAtom)
		if err != nil {
			return place{}, err
		}
		r.persist.add(r.budget, directory, false)
		// Saves are appended, so a chain that does not run backwards is a loop.
		if previous >= offset {
			return place{}, fault.ErrMalformed
		}
		offset = previous
	}
	if r.encrypted {
		if err := r.unlock(session); err != nil {
			return place{}, err
		}
	}
	return r.object(document, rtDocument)
}

// atom reads the record at offset. It is valid until the next slide or atom is read.
func (r *reader) atom(offset uint32, recordType uint16) (odraw.Record, error) {
	p, err := r.placeAt(int64(offset))
	if err != nil {
		return odraw.Record{}, err
	}
	if p.Type != recordType {
		return odraw.Record{}, fault.ErrMalformed
	}
	return r.loadPage(p)
}

// A salvage is what a walk over the whole stream finds when the chain of saves is broken.
type salvage struct {
	document place
	pages    []uint32          // offsets of masters and slides, in the stream's order
	slides   []uint32          // those that are slides or title masters
	notes    map[uint32]uint32 // by slide identifier
}

// scan walks the stream's records and adds the persist directories among them, oldest first.
func (r *reader) scan() (salvage, error) {
	var found salvage
	var older persistDirectory
	defer budget.Free(r.budget, &older)
	var err error
	for p, failure := range r.places(0, r.stream.Size()) {
		err = failure
		if err == nil {
			err = r.collect(p, &found, &older)
		}
		if err != nil {
			break
		}
	}
	// What the intact end of the chain gave is newer than anything else.
	for id := range uint32(len(older)) {
		if offset, known := older.get(id); known {
			r.persist.set(r.budget, id, offset, false)
		}
	}
	if errors.Is(err, fault.ErrMalformed) {
		err = nil
	}
	return found, err
}

func (r *reader) collect(p place, found *salvage, directory *persistDirectory) error {
	switch p.Type {
	case rtCryptSession10Container:
		return fault.ErrEncrypted
	case rtDocument:
		found.document = p
	case rtMainMaster:
		budget.Append(r.budget, &found.pages, uint32(p.offset))
	case rtSlide:
		budget.Append(r.budget, &found.pages, uint32(p.offset))
		budget.Append(r.budget, &found.slides, uint32(p.offset))
	case rtNotes:
		notes, err := r.loadPage(p)
		budget.Put(r.budget, &found.notes, notes.Find(rtNotesAtom).Uint32(0), uint32(p.offset))
		return err
	case rtPersistDirectoryAtom:
		atom, err := r.loadPage(p)
		directory.add(r.budget, atom, true)
		return err
	}
	return r.budget.Err()
}

// adopt stands in for a persist directory of which nothing is left. A full save
// writes the masters and then the slides in the order of their lists.
func (r *reader) adopt(found salvage) {
	defer budget.Free(r.budget, &found.pages)
	defer budget.Free(r.budget, &found.slides)
	if len(r.slides.entries) == 0 {
		r.masters.free(r.budget)
		budget.Free(r.budget, &r.persist)
		for id, offset := range found.slides {
			budget.Append(r.budget, &r.slides.entries, listEntry{persistID: uint32(id)})
			r.persist.set(r.budget, uint32(id), offset, true)
		}
		return
	}
	if len(r.persist) > 0 {
		return
	}
	pages := found.pages
	for _, entries := range [][]listEntry{r.masters.entries, r.slides.entries} {
		for _, entry := range entries[:min(len(entries), len(pages))] {
			r.persist.set(r.budget, entry.persistID, pages[0], true)
			pages = pages[1:]
		}
	}
	r.strayNotes = found.notes
}
