package ole

import (
	"errors"
	"io"
	"math"
	"sort"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/zipguard"
)

// A Stream is the content of an entry, read in place.
type Stream struct {
	file    *File
	source  readFunc
	data    []byte // all of source, if that is in memory
	size    int64
	present int64 // the bytes that the extents cover
	extents []extent
	first   [1]extent // the room of extents, unless there are more
}

// An extent is a run of adjacent sectors.
type extent struct {
	end    int64 // in the stream
	offset int64 // of the end, in the source
}

// Open returns the entry's content. It returns fault.ErrMalformed if e is nil
// or a storage. Opening unpacks nothing and needs no closing.
func (e *Entry) Open() (*Stream, error) {
	if e == nil || e.IsStorage() {
		return nil, fault.ErrMalformed
	}
	if e.stream != nil {
		return e.stream, nil
	}
	var err error
	e.stream, _, err = e.follow(e.Size)
	return e.stream, err
}

// Peek is Open for at most limit bytes of a stream that the text does not need.
// It leaves the sectors free, so that a damaged chain takes none from a stream that is opened later.
func (e *Entry) Peek(limit int64) (*Stream, error) {
	if e == nil || e.IsStorage() {
		return nil, fault.ErrMalformed
	}
	f, hadMini := e.file, e.file.mini != nil
	s, t, err := e.follow(min(e.Size, limit))
	if err != nil {
		return nil, err
	}
	t.free(s)
	if !hadMini && f.mini != nil {
		f.sectors.free(f.miniStream)
		f.sectors.free(f.mini.links)
	}
	return s, nil
}

// follow returns the first bytes of a stream, and the table that has their sectors.
func (e *Entry) follow(size int64) (s *Stream, t *table, err error) {
	t = &e.file.sectors
	if e.small {
		t, err = e.file.miniTable()
		if err != nil {
			return nil, nil, err
		}
		if t.count == 0 && e.file.root.start > maxRegularSector {
			t = &e.file.sectors // some writers make no mini stream at all
		}
	}
	s, err = t.follow(e.start, size)
	if err != nil {
		return nil, nil, err
	}
	s.file = e.file
	return s, t, nil
}

// Bytes returns at most limit bytes from the start of the entry's content. With
// an error of Open or ReadAt it returns what could be read. They are held as by Load.
func (e *Entry) Bytes(limit int64) ([]byte, error) {
	s, err := e.Open()
	if err != nil {
		return nil, err
	}
	return s.Load(nil, 0, max(min(limit, s.size), 0))
}

// Load returns the n bytes at offset, in buffer if that has the room. Otherwise
// it frees buffer and holds a new one, no larger than the stream, which the caller
// may give back with budget.Free. With an error it returns what could be read; a
// range that passes Size is fault.ErrMalformed.
func (s *Stream) Load(buffer []byte, offset, n int64) ([]byte, error) {
	if offset < 0 || n < 0 {
		return buffer[:0], fault.ErrMalformed
	}
	// One byte more than is there, or than is allowed, is enough to meet the error.
	n = min(n, max(min(s.present-offset, s.file.left()), 0)+1, math.MaxInt)
	if int(n) > cap(buffer) {
		budget.Free(s.file.budget, &buffer)
	}
	buffer = buffer[:0]
	if !budget.Grow(s.file.budget, &buffer, int(n)) {
		return buffer, s.file.budget.Err()
	}
	got, err := s.ReadAt(buffer[:n], offset)
	if errors.Is(err, io.EOF) {
		err = fault.ErrMalformed
	}
	return buffer[:got], err
}

// View returns the n bytes at offset, which must not be changed, without a copy.
// If they are not in memory in one piece, or the budget refuses them, it returns nil and unpacks nothing.
func (s *Stream) View(offset, n int64) []byte {
	p := s.view(offset, n)
	if p == nil || n > s.file.left() || !s.file.budget.Work(budget.Step) {
		return nil
	}
	s.file.budget.Unpack(len(p))
	return p
}

// view is View at no charge.
func (s *Stream) view(offset, n int64) []byte {
	if s.data == nil || offset < 0 || n <= 0 || n > s.present-offset {
		return nil
	}
	e := s.extents[s.extentAt(offset)]
	start := e.offset - (e.end - offset)
	if offset+n > e.end || start+n > int64(len(s.data)) {
		return nil
	}
	return s.data[start : start+n : start+n]
}

// extentAt returns the index of the extent that holds an offset, or their number.
func (s *Stream) extentAt(offset int64) int {
	return sort.Search(len(s.extents), func(i int) bool { return s.extents[i].end > offset })
}

// Size returns the length that the stream declares, but never more than the file's.
func (s *Stream) Size() int64 { return s.size }

// ReadAt reads as io.ReaderAt does, with io.EOF at Size. Where the stream is
// cut short it gives what is there and fault.ErrMalformed, and where the budget
// runs out, what is allowed and zipguard.ErrSize. It fails once the context is done.
func (s *Stream) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, fault.ErrMalformed
	}
	var short error
	if rest := max(s.size-offset, 0); rest < int64(len(p)) {
		p, short = p[:rest], io.EOF
	}
	if left := s.file.left(); left < int64(len(p)) {
		p, short = p[:left], zipguard.ErrSize
	}
	n, err := s.read(p, offset)
	s.file.budget.Unpack(n)
	if err == nil {
		err = short
	}
	return n, err
}

// read fills p, at no charge.
func (s *Stream) read(p []byte, offset int64) (int, error) {
	const step = 1 << 20 // bytes between two looks at the context
	done := 0
	i := s.extentAt(offset)
	for done < len(p) {
		if i == len(s.extents) {
			return done, fault.ErrMalformed
		}
		rest := s.extents[i].end - offset - int64(done)
		n, err := s.source(p[done:][:min(int64(len(p)-done), rest, step)], s.extents[i].offset-rest)
		done += n
		if err != nil {
			return done, err
		}
		if int64(n) == rest {
			i++
		}
	}
	return done, nil
}

// grow appends length bytes that lie at offset in the source, and reports whether b allows it.
func (s *Stream) grow(b *budget.Budget, offset, length int64) bool {
	s.present += length
	if last := len(s.extents) - 1; last >= 0 && s.extents[last].offset == offset {
		s.extents[last] = extent{s.present, offset + length}
		return true
	}
	return budget.Append(b, &s.extents, extent{s.present, offset + length})
}
