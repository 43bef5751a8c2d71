package ppt

import (
	"cmp"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/odraw"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/utf16"
	"github.com/docread/docread/text"
)

// Instances and fields of the document's records, [MS-PPT] 2.4.
const (
	footersOfSlide = 3
	footersOfNotes = 4

	documentFlagsAt = 36
	fOmitTitlePlace = 0xFF00
	faceNameSize    = 64
)

// A document is what the document record says of all slides.
type document struct {
	slides, masters, notes list
	footers, notesFooters  footers
	omitOnTitle            bool // title slides show no footers
	fonts                  []symbolfont.Font
	objectList             place
	links                  hyperlinks
	numbering              map[outlineKey][]byte // the StyleTextProp9Atom of each outline text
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
		return r.readList(p)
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
	case p.Type == rtHeadersFooters && p.Instance == footersOfNotes:
		container, err := r.loadPage(p)
		r.notesFooters = parseFooters(container)
		return err
	case p.Type == rtList && r.numbering == nil:
		info, err := r.loadPage(p)
		r.readOutlineNumbering(extension9(info).Find(rtOutlineTextProps9))
		return err
	case p.Type == rtExternalObjectList:
		r.objectList = p
		if r.out.Style() != text.StyleMarkdown {
			return nil
		}
		objects, err := r.loadPage(p)
		r.readLinks(objects)
		return err
	}
	return nil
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
			if err != nil {
				return err
			}
			if p.Type != rtFontEntityAtom {
				continue
			}
			font, err := r.loadPage(p)
			if err != nil {
				return err
			}
			r.decoded = utf16.Append(r.decoded[:0], utf16.UntilNUL(font.Body[:min(len(font.Body), faceNameSize)]))
			budget.Append(r.budget, &r.fonts, symbolfont.Named(r.decoded))
		}
		break
	}
	return nil
}

func (r *reader) readOutlineNumbering(container odraw.Record) {
	r.numbering = map[outlineKey][]byte{}
	var kept odraw.Record
	budget.Append(r.budget, &kept.Body, container.Body...)
	var key outlineKey
	for record := range kept.Children() {
		switch record.Type {
		case rtOutlineTextPropsHeader9:
			key = outlineKey{record.Uint32(0), int(record.Instance)}
		case rtStyleTextProp9Atom:
			if !budget.Put(r.budget, &r.numbering, key, record.Body) || !r.budget.Work(budget.Step) {
				return
			}
		}
	}
}
