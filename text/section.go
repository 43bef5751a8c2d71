package text

import (
	"fmt"
	"strings"
)

// The kinds of Section.
const (
	KindPage    = "page"
	KindSlide   = "slide"
	KindSheet   = "sheet"
	KindChapter = "chapter"
	KindMember  = "member"
	KindMessage = "message"
)

// A document is the file itself or an attachment, as far as its sections go.
type document struct {
	attachment *span[Attachment] // nil for the file itself
	named      bool              // the attachment needs no line with its path
	total      int               // sections; 0 if unknown
	open       bool
	current    *span[Section] // the latest that was not passed over, or nil
	last       int            // the number of the latest, passed over or not
}

func (d *document) path() string {
	if d.attachment == nil {
		return ""
	}
	return d.attachment.value.Path
}

type sections struct {
	listing[Section]
	document            // the one being written
	outer    []document // those around it, outermost first
	muted    bool       // the section to start at has not come yet
}

// file returns the outermost document.
func (s *sections) file() *document {
	if len(s.outer) > 0 {
		return &s.outer[0]
	}
	return &s.document
}

// SetTotal tells b how many sections the document's index lists.
func (b *Builder) SetTotal(sections int) { b.sections.total = sections }

// Section ends the current section and starts the one with the given number,
// counted from 1 in the whole document. The name of a sheet or member is also
// written as its heading.
//
// It reports false if the section is not wanted, because it comes before the
// one to start at or b is full. The reader should then pass over it unread.
func (b *Builder) Section(kind string, number int, name string) bool {
	b.EndSection()
	if b.Full() {
		return false
	}
	s := &b.sections
	s.last = number
	if s.attachment == nil {
		s.muted = number < b.options.Section
	}
	if s.muted {
		return false
	}
	name = b.oneLine(name, maxName)
	s.current = s.add(b.budget, Section{Kind: kind, Number: number, Name: name, Path: s.path()}, len(name))
	s.open = true
	if kind == KindSheet || kind == KindMember {
		b.Heading(2, "")
		if kind == KindMember && s.attachment != nil {
			b.String(s.path() + "/")
		}
		b.String(name)
		b.Paragraph()
	}
	return true
}

// NameSection names the current section, unless it has a name. It serves for
// titles, which a reader meets only inside the section.
func (b *Builder) NameSection(name string) {
	b.charge(0)
	if s := b.sections.current; b.sections.open && s.value.Name == "" {
		s.value.Name = b.oneLine(name, maxName)
		if s.kept > 0 && b.budget.Keep(int64(len(s.value.Name))) {
			s.kept += int64(len(s.value.Name))
		}
	}
}

// EndSection ends the current section and whatever is open within it. It is
// needed only before text that belongs to no section.
func (b *Builder) EndSection() {
	b.endBlocks()
	s := &b.sections
	if !s.open {
		return
	}
	s.open = false
	s.current.close(b.out.position())
	s.dropLast(b.budget, s.current, b.out.from)
	if !b.out.full {
		s.current = nil // a cut from here on is not inside this section
	}
}

// endBlocks closes all that is open within a section.
func (b *Builder) endBlocks() {
	b.decideFrames()
	b.table, b.block, b.code, b.notesPending = table{}, block{}, false, false
	b.emphasis.asked = 0
	b.widen(gapSection)
	if b.markdown != nil {
		b.closeMarkdown()
		b.markdown.asked, b.markdown.span = "", false
	}
}

// turnsPage reports whether the open section goes on with the text of those before it.
func (d *document) turnsPage() bool {
	if !d.open || d.attachment != nil && d.attachment.start < 0 {
		return false
	}
	at := d.current.value
	return at.Number > 1 && (at.Kind == KindPage || at.Kind == KindChapter)
}

// beginSections writes what opens the sections and attachments that now get their first text.
func (b *Builder) beginSections() {
	s := &b.sections
	kind := atDocument
	if s.turnsPage() {
		kind = atPage
	}
	b.mark(kind)
	for i := range s.outer {
		b.beginDocument(&s.outer[i])
	}
	b.beginDocument(&s.document)
}

func (b *Builder) beginDocument(d *document) {
	if d.attachment != nil && d.attachment.start < 0 {
		if !d.named {
			b.writeMarker("Attachment: ", d.path())
		}
		d.attachment.begin(b.out.position())
	}
	if d.open && d.current.start < 0 {
		d.current.begin(b.out.position())
		if b.markdown != nil {
			kind := languageTag(d.current.value.Kind)
			first := min(len(kind), 1)
			b.writeMarker(fmt.Sprintf("%s%s %d", strings.ToUpper(kind[:first]), kind[first:], d.current.value.Number), "")
		}
	}
}

// writeMarker writes a line in brackets. In Markdown, document text cannot forge one, because its brackets are escaped.
func (b *Builder) writeMarker(words, name string) {
	b.out.write([]byte("[" + words))
	if m := b.markdown; m != nil {
		m.escaper = escaper{}
		m.escapeCharacters([]byte(name))
		if m.inURL {
			m.write(space)
		}
		m.escaper = escaper{lead: leadStart, raw: m.raw}
		b.out.write([]byte("]\n\n"))
	} else {
		b.out.write([]byte(name + "]\n"))
	}
}

func placeSections(spans []*span[Section], from int64, size int) []Section {
	var list []Section
	if len(spans) > 0 {
		list = make([]Section, 0, len(spans))
	}
	for _, s := range spans {
		section := s.value
		section.Start, section.End = s.within(from, size)
		list = append(list, section)
	}
	return list
}
