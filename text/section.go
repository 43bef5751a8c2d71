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
)

// A span is a Section placed in the whole rendering.
type span struct {
	Section
	start, end int64 // start is negative until the section gets text
}

// sectionSize is the memory of a listed section: its span, with room to grow, and its place in the Output.
const sectionSize = 256

type sections struct {
	muted   bool // the section to start at has not come yet
	total   int  // 0 if unknown
	open    bool
	current span // the latest, whether open, closed or passed over
	closed  []span
}

// SetTotal tells b how many sections the document's index lists, for the note on a cut.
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
	s.current = span{Section{Kind: kind, Number: number, Name: b.oneLine(name, maxName)}, -1, -1}
	s.muted = number < b.options.Section
	if s.muted {
		return false
	}
	s.open = true
	if kind == KindSheet || kind == KindMember {
		b.Heading(2, "")
		b.String(s.current.Name)
		b.Paragraph()
	}
	return true
}

// NameSection names the current section, unless it has a name. It serves for
// titles, which a reader meets only inside the section.
func (b *Builder) NameSection(name string) {
	b.charge(0)
	if b.sections.open && b.sections.current.Name == "" {
		b.sections.current.Name = b.oneLine(name, maxName)
	}
}

// EndSection ends the current section and whatever is open within it. It is
// needed only before text that belongs to no section.
func (b *Builder) EndSection() {
	b.table, b.block, b.code = table{}, block{}, false
	b.widen(gapSection)
	if b.markdown != nil {
		b.closeMarkdown()
		b.markdown.asked, b.markdown.span = "", false
	}
	s := &b.sections
	if !s.open {
		return
	}
	s.open = false
	s.current.end = b.out.position()
	if s.current.start < 0 {
		s.current.start = s.current.end
	}
	if (s.current.end > b.out.from || s.current.start == b.out.from) && len(s.closed) < maxSections {
		// A refusal stops the reading, but the text so far keeps its section.
		b.budget.Keep(sectionSize + int64(len(s.current.Name)))
		s.closed = append(s.closed, s.current)
	}
	if !b.out.full {
		s.current.start = -1 // a cut from here on is not inside this section
	}
}

// begin records where the open section's text starts.
func (s *sections) begin(position int64) {
	if s.open && s.current.start < 0 {
		s.current.start = position
	}
}

// within lists the sections that reach into the size bytes kept from position from.
func (s *sections) within(from int64, size int, cut bool) []Section {
	var list []Section
	if len(s.closed) > 0 {
		list = make([]Section, 0, len(s.closed))
	}
	for _, span := range s.closed {
		if cut && span.start-from >= int64(size) {
			break
		}
		span.Start = int(min(max(span.start-from, 0), int64(size)))
		span.End = int(min(max(span.end-from, 0), int64(size)))
		list = append(list, span.Section)
	}
	return list
}

// windowNote says what the section, offset and limit asked for left out.
func (b *Builder) windowNote(o Output, stopped bool) string {
	s := &b.sections
	switch {
	case o.Truncated:
		return b.leftOut() + " left out; " + b.howToGoOn(o)
	case s.muted && !stopped:
		if last := max(s.total, s.current.Number); last > 0 {
			return fmt.Sprintf("there is no section %d; the last is %d", b.options.Section, last)
		}
		return fmt.Sprintf("there is no section %d", b.options.Section)
	case o.Text == "" && b.started:
		return fmt.Sprintf("there is no text at that offset; it ends at %d", b.out.position())
	}
	return ""
}

func (b *Builder) leftOut() string {
	s := &b.sections
	at, rest := s.current, ""
	if at.start < b.out.to {
		rest = "the rest of "
	}
	switch {
	case at.Kind == "" || at.start < 0:
		return "the rest of the text"
	case at.Number > s.total:
		return fmt.Sprintf("%sthe text from %s %d on", rest, at.Kind, at.Number)
	case at.Number == s.total:
		return fmt.Sprintf("%s%s %d of %d", rest, at.Kind, at.Number, s.total)
	}
	return fmt.Sprintf("%s%ss %d to %d of %[4]d", rest, at.Kind, at.Number, s.total)
}

func (b *Builder) howToGoOn(o Output) string {
	at := b.sections.current
	switch {
	case b.options.Offset+b.options.Limit == b.options.MaxBytes:
		reached := fmt.Sprintf("no offset reaches past %d bytes of text", b.options.MaxBytes)
		if at.start > 0 {
			return fmt.Sprintf("%s, so continue at section %d", reached, at.Number)
		}
		return reached
	case o.Text == "":
		return "the limit is too small for the next character"
	case b.options.Section > 1:
		return fmt.Sprintf("continue at offset %d of section %d", o.Next, b.options.Section)
	}
	return fmt.Sprintf("continue at offset %d", o.Next)
}

// marker is the Markdown line that opens the section. Document text cannot
// forge one, because its brackets are escaped.
func (s *sections) marker() []byte {
	kind := languageTag(s.current.Kind)
	first := min(len(kind), 1)
	return fmt.Appendf(nil, "[%s%s %d]", strings.ToUpper(kind[:first]), kind[first:], s.current.Number)
}
