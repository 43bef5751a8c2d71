package zipguard

import (
	"bytes"
	"context"
	"io"
	"math"

	"github.com/docread/docread/internal/format/budget"
)

// Salvage is Open for archives as people get them, within the same limits. Of one
// that is cut short it gives the entries that are whole, and it allows a name to
// occur twice; Flaws tells of both. A name comes from the Unicode Path field if
// there is one, and the code page of names that are not UTF-8 is guessed.
func Salvage(ctx context.Context, src io.ReaderAt, size int64, limits Limits) (*Archive, error) {
	return open(ctx, &Archive{src: src, size: size, limits: limits, lenient: true})
}

// Flaws are what Salvage makes up for and Open does not.
type Flaws struct {
	Cut     bool // the end is missing, and perhaps entries with it
	Repeats bool // a name occurs twice
	// LegacyNames reports that some names are in a code page, which was guessed.
	LegacyNames bool
}

// Flaws returns what is wrong with the archive.
func (a *Archive) Flaws() Flaws { return a.flaws }

// Encrypted reports whether the entry needs a password.
func (f *File) Encrypted() bool { return f != nil && f.flags&flagEncrypted != 0 }

const (
	descriptorSignature = "PK\x07\x08"
	flagDescriptor      = 1 << 3 // the checksum and the sizes follow the content
	windowSize          = 32 << 10
	widestDescriptor    = 24
)

// isMembersOwn reports whether d is the directory of a zip that is stored in this one, which has lost its own.
func (a *Archive) isMembersOwn(d directory) bool {
	var commentSize [2]byte
	if d.size+d.offset >= uint64(d.end) || !a.holds(localSignature, 0) || !a.holds(endSignature, d.end) {
		return false
	}
	return !a.holds(entrySignature, int64(d.offset)) && a.readAt(commentSize[:], d.end+endSize-2) == nil &&
		d.end+endSize+int64(le.Uint16(commentSize[:])) < a.size
}

// A walk goes through an archive from its start, by a window that only moves forward.
type walk struct {
	*Archive
	window []byte
	start  int64 // of the window
	err    error
}

// from returns the bytes at offset: n or more, if the archive has them.
func (w *walk) from(offset int64, n int) []byte {
	if offset >= w.size || w.err != nil {
		return nil
	}
	if end := w.start + int64(len(w.window)); offset < w.start || end < min(offset+int64(n), w.size) {
		size := int(min(int64(max(n, windowSize)), w.size-offset))
		if cap(w.window) < size {
			w.window = make([]byte, size) // at most a header with the longest name and extra field
		}
		w.window, w.start = w.window[:size], offset
		w.budget.Work(size)
		w.err = w.readAt(w.window, offset)
	}
	if w.err == nil {
		w.err = w.budget.Err()
	}
	if w.err != nil {
		return nil
	}
	return w.window[offset-w.start:]
}

// readLocalHeaders makes up a directory from the headers of the entries that are whole.
func (a *Archive) readLocalHeaders() error {
	w := &walk{Archive: a}
	var records []byte
	defer budget.Free(a.budget, &records)
	count := 0
	for offset := int64(bytes.Index(w.from(0, windowSize), []byte(localSignature))); offset >= 0 && offset < math.MaxUint32; count++ {
		record, next := w.entryAt(offset)
		if record == nil {
			break
		}
		if count >= a.limits.MaxEntries {
			return ErrEntries
		}
		if !budget.Append(a.budget, &records, record...) {
			return a.budget.Err()
		}
		offset = next
	}
	switch {
	case w.err != nil:
		return w.err
	case count == 0:
		return ErrInvalid
	}
	a.flaws.Cut = true
	a.budget.List(count)
	return a.listFiles(records, count, 0)
}

// entryAt returns a directory record for the entry at offset and where the next starts, or nil if it is not whole.
func (w *walk) entryAt(offset int64) (record []byte, next int64) {
	header := w.from(offset, localSize)
	if len(header) < localSize || !bytes.HasPrefix(header, []byte(localSignature)) {
		return nil, 0
	}
	size := localSize + int(le.Uint16(header[26:])) + int(le.Uint16(header[28:]))
	header = w.from(offset, size)
	if len(header) < size {
		return nil, 0
	}
	// A record has the fields of a local header two bytes further on.
	record = make([]byte, entrySize, entrySize+size-localSize)
	copy(record, entrySignature)
	copy(record[6:], header[4:localSize])
	le.PutUint32(record[42:], uint32(offset))
	record = append(record, header[localSize:size]...)

	var f File
	content := offset + int64(size)
	switch isSound := f.parse(record); {
	case f.flags&flagDescriptor != 0:
		next = w.findDescriptor(content, record[16:28])
	case isSound && f.compressed <= w.size-content:
		next = content + f.compressed
	}
	if next == 0 {
		return nil, 0
	}
	return record, next
}

// findDescriptor looks for the descriptor whose size fits content from start, which spares inflating it. It
// copies the checksum and the sizes to fields, and returns the descriptor's end or 0.
func (w *walk) findDescriptor(start int64, fields []byte) int64 {
	const bare = 12 // a descriptor without its signature, which the next record follows
	for at := start; w.budget.Work(budget.Step); at++ {
		behind := min(at-start, bare)
		p := w.from(at-behind, bare+2*widestDescriptor)
		if int64(len(p)) < behind+int64(len(localSignature)) {
			return 0
		}
		before, p := p[:behind], p[behind:]
		signature := string(p[:len(localSignature)])
		switch {
		case signature == descriptorSignature && len(p) >= 4+bare && int64(le.Uint32(p[8:])) == at-start:
			copy(fields, p[4:])
			if isWide := len(p) >= widestDescriptor && le.Uint32(p[12:]) == 0 && string(p[16:18]) != "PK"; isWide {
				copy(fields[8:], p[16:])
				return at + widestDescriptor
			}
			return at + 4 + bare
		case (signature == localSignature || signature == entrySignature) && behind == bare && int64(le.Uint32(before[4:])) == at-bare-start:
			copy(fields, before)
			return at
		}
		skip := bytes.Index(p[1:], []byte("PK"))
		if skip < 0 {
			skip = len(p) - len("PK")
		}
		at += int64(skip)
	}
	return 0
}
