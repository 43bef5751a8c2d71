package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docread/docread/internal/shared/runes"
)

// An Attachment is a document within the one that a Builder renders.
type Attachment struct {
	// Path is its name after those of the attachments around it, joined by "/".
	Path                 string
	MediaType, Extractor string
	Size                 int64
	// Err is why some or all of it could not be read.
	Err error
	// Start and End bound its text. They are equal if it has none there.
	Start, End int
}

// ListAttachment lists a document that is not read, and names it in a note.
// The Path of a is its own name.
func (b *Builder) ListAttachment(a Attachment) {
	b.decideFrames()
	if b.Full() {
		return
	}
	listed := b.listAttachment(a)
	listed.close(b.out.position())
	if b.oneLine(a.Path, maxName) == "" {
		b.unread.count++
	} else {
		b.unread.add(listed.value.Path)
	}
}

// ReadAttachment lists a document, and makes all that read writes its text. The
// Path of a is its own name. Sections and notes within it get its whole path, and
// what it loses goes to its Err, not to the Output's. It returns a as it is listed.
//
// A member or message goes on around its attachments, and any other section ends.
// The text comes under a line with the path, unless it is the member's own.
func (b *Builder) ReadAttachment(a Attachment, read func(*Attachment)) Attachment {
	s := &b.sections
	isMember := s.open && s.current.value.Kind == KindMember
	if !isMember && (!s.open || s.current.value.Kind != KindMessage) {
		b.EndSection()
	}
	b.endBlocks()
	if isMember && s.current.start >= 0 {
		b.gap = gapBlock
	}
	listed, lost := b.listAttachment(a), b.lost
	s.outer = append(s.outer, s.document)
	s.document, b.lost = document{attachment: listed, named: isMember}, nil

	if m := b.markdown; m != nil {
		defer m.setBase(m.base)
		m.setBase(urlParts{})
	}

	read(&listed.value)

	b.EndSection()
	listed.close(b.out.position())
	if listed.value.Err == nil {
		listed.value.Err = b.lost
	}
	if listed.value.Err != nil && len(b.notes) > maxNotes {
		b.failed.add(listed.value.Path)
	}
	last := len(s.outer) - 1
	s.document, s.outer, b.lost = s.outer[last], s.outer[:last], lost
	return listed.value
}

func (b *Builder) listAttachment(a Attachment) *span[Attachment] {
	a.Path, a.MediaType = b.pathOf(a.Path), b.oneLine(a.MediaType, maxName)
	return b.attachments.add(b.budget, a, len(a.Path)+len(a.MediaType))
}

// pathOf returns the path of a document within the one at hand.
func (b *Builder) pathOf(name string) string {
	name = relative(b.oneLine(name, maxName))
	if name == "" {
		name = "attachment"
	}
	if outer := b.sections.path(); outer != "" {
		return runes.Cut(outer+"/"+name, maxPath)
	}
	return name
}

// relative leaves out the parts of a name that would lead out of a folder, in case a caller takes it for a file's path.
func relative(name string) string {
	if !strings.ContainsAny(name, `/\:`) && strings.Trim(name, ". ") != "" {
		return strings.Clone(name) // or it would keep a longer one that it is cut from
	}
	var parts []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '/' || r == '\\' }) {
		isDrive := len(parts) == 0 && len(part) == 2 && part[1] == ':'
		if strings.Trim(part, ". ") != "" && !isDrive {
			parts = append(parts, part)
		}
	}
	return strings.Join(parts, "/")
}

// A tally counts attachments for a note, and names the first.
type tally struct {
	names       []string
	count, size int
}

func (t *tally) add(path string) {
	t.count++
	if len(t.names) < maxUnreadNames && t.size < maxNoteBytes/2 {
		t.names = append(t.names, path)
		t.size += len(path)
	}
}

func (t *tally) note(what string) string {
	note := "1 attachment " + what
	if t.count > 1 {
		note = fmt.Sprintf("%d attachments %s", t.count, what)
	}
	if len(t.names) > 0 {
		note += ": " + strings.Join(t.names, ", ")
		if rest := t.count - len(t.names); rest > 0 {
			note += fmt.Sprintf(" and %d more", rest)
		}
	}
	return note
}

func placeAttachments(spans []*span[Attachment], from int64, size int) []Attachment {
	list := slices.Grow([]Attachment(nil), len(spans))
	earliest := 0 // one without text may have been met before that around it got any
	for _, s := range spans {
		a := s.value
		start, end := s.within(from, size)
		earliest = max(earliest, start)
		a.Start, a.End = earliest, max(earliest, end)
		list = append(list, a)
	}
	return list
}
