package zipguard

import (
	"io"
	"strings"
)

// Twins are entries that are stored as the same bytes, as the relationships of
// most slides are. Inflating a small entry is mostly building its Huffman
// tables, so from the third of such entries on, the content of the second serves.
const (
	maxTwin   = 1 << 10 // bytes, both stored and inflated
	twinSlots = 8
)

// A twin is the latest small entry among those whose checksums lead to one slot.
type twin struct {
	crc             uint32
	stored, content string // empty unless the checksum has come twice
}

// openTwin returns the content of the entry that r is to read, or nil if it has
// to be inflated. The caller still checks and charges that content as it would any.
func (r *entry) openTwin() io.Reader {
	f, a := r.file, r.file.archive
	if f.Size > maxTwin || f.compressed > maxTwin {
		return nil
	}
	t := &a.twins[f.crc%twinSlots]
	if t.crc != f.crc {
		*t = twin{crc: f.crc}
		return nil
	}
	stored, err := r.inflater.input.Peek(int(f.compressed))
	if err != nil {
		return nil // the inflater meets it again
	}
	if t.content != "" && t.stored == string(stored) {
		return strings.NewReader(t.content)
	}
	r.twin = &twin{crc: f.crc, stored: string(stored)}
	return nil
}

// keepTwin takes what a Read gave, and lists the twin once its content is whole and sound.
func (r *entry) keepTwin(p []byte) {
	r.twin.content += string(p)
	if r.err == io.EOF { //nolint:errorlint // set by Read, never wrapped
		r.file.archive.twins[r.twin.crc%twinSlots] = *r.twin
	}
}
