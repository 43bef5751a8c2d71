package ppt

import (
	"cmp"

	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/odraw"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/utf16"
	"github.com/docread/docread/text"
)

// Instances and fields of the document's records, [MS-PPT] 2.4.
const (
	listOfSlides   = 0
	listOfMasters  = 1
	listOfNotes    = 2
	footersOfSlide = 3

	slideIDAt       = 12 // in SlidePersistAtom
	documentFlagsAt = 36
	fOmitTitlePlace = 0xFF00
	faceNameSize    = 64
)

// A document is what the document record says of all slides.
type document struct {
	slides, masters []listEntry
	notes           map[uint32]listEntry // by identifier
	footers         footers
	omitOnTitle     bool // title slides show no footers
	fonts           []symbolfont.Font
	targets         map[uint32]string     // of hyperlinks
	numbering       map[outlineKey][]byte // the StyleTextProp9Atom of each outline text
}

// A listEntry is a slide, master or notes page in its list.
type listEntry struct {
	persistID, id uint32
	outline       []byte // the records of its placeholders' text
}

type outlineKey struct {
	slideID uint32
	index   int
}

// readDocument reads the parts of the document record that bear on text.
// Sounds, fonts and the like can make the others large.
func (r *reader) readDocument(document place) error {
	var first error
	for p, err := range r.places(document.body(), document.end()) {
		if err == nil {
			err = r.readDocumentPart(p)
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (r *reader) readDocumentPart(p place) error {
	switch {
	case p.Type == rtSlideListWithText:
		list, err := r.load(p, nil)
		return cmp.Or(err, r.readList(list))
	case p.Type == rtEnvironment:
		return r.readFonts(p)
	case p.Type == rtDocumentAtom:
		atom, err := r.loadPage(p)
		r.omitOnTitle = atom.Uint32(documentFlagsAt)&fOmitTitlePlace != 0
		return err
	case p.Type == rtHeadersFooters && p.Instance == footersOfSlide:
		container, err := r.loadPage(p)
		r.footers = parseFooters(container)
		return err
	case p.Type == rtList && r.numbering == nil:
		info, err := r.load(p, nil)
		r.readOutlineNumbering(extension9(info).Find(rtOutlineTextProps9))
		return err
	case p.Type == rtExternalObjectList && r.out.Style() == text.StyleMarkdown:
		objects, err := r.loadPage(p)
		r.readLinks(objects)
		return err
	}
	return nil
}

func (r *reader) readList(list odraw.Record) error {
	entries, err := parseList(list.Body)
	switch list.Instance {
	case listOfSlides:
		r.slides = entries
	case listOfMasters:
		r.masters = entries[:min(len(entries), maxMasters)]
	case listOfNotes:
		r.notes = make(map[uint32]listEntry, len(entries))
		for _, entry := range entries {
			r.notes[entry.id] = entry
		}
	}
	return err
}

func parseList(rest []byte) ([]listEntry, error) {
	var entries []listEntry
	var outline []byte // all that follows the latest entry
	for len(rest) >= odraw.HeaderSize {
		var record odraw.Record
		record, rest = odraw.Cut(rest)
		switch {
		case record.Type == rtSlidePersistAtom && len(entries) == maxSlides:
			return entries, fault.ErrResource
		case record.Type == rtSlidePersistAtom:
			entries = append(entries, listEntry{persistID: record.Uint32(0), id: record.Uint32(slideIDAt)})
			outline = rest
		case len(entries) > 0:
			entries[len(entries)-1].outline = outline[:len(outline)-len(rest)]
		}
		if record.Short() {
			return entries, fault.ErrMalformed
		}
	}
	return entries, nil
}

// readFonts notes which fonts hold symbols. It passes over embedded fonts unread.
func (r *reader) readFonts(environment place) error {
	for collection, err := range r.places(environment.body(), environment.end()) {
		if err != nil {
			return err
		}
		if collection.Type != rtFontCollection {
			continue
		}
		for p, err := range r.places(collection.body(), collection.end()) {
			if err != nil || len(r.fonts) == maxFonts {
				return err
			}
			if p.Type != rtFontEntityAtom {
				continue
			}
			font, err := r.loadPage(p)
			if err != nil {
				return err
			}
			r.fonts = append(r.fonts, symbolfont.Named(utf16.String(font.Body, faceNameSize)))
		}
		break
	}
	return nil
}

func (r *reader) readOutlineNumbering(container odraw.Record) {
	r.numbering = map[outlineKey][]byte{}
	var key outlineKey
	for record := range container.Children() {
		switch {
		case record.Type == rtOutlineTextPropsHeader9:
			key = outlineKey{record.Uint32(0), int(record.Instance)}
		case record.Type == rtStyleTextProp9Atom && len(r.numbering) < maxSlides:
			r.numbering[key] = record.Body
		}
	}
}
