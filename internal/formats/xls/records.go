package xls

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"sync"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

const (
	headerSize     = 4 // a record's type and size
	recordContinue = 0x003C

	// A few bytes of a file can ask for a jump, so little is read ahead after
	// one, and more as the reading goes on from there.
	minReadAhead = 256
	maxReadAhead = 16 << 10
)

var le = binary.LittleEndian

// A stream is a workbook's records, one after another.
type stream struct {
	src     io.ReaderAt
	size    int64
	budget  *budget.Budget
	allowed int64       // bytes of records that may still be read
	done    func() bool // asked before each read of src, which ends every loop over records
	cipher  cipher      // nil unless the records are encrypted
}

// A buffer holds the longest record that a header can announce.
type buffer [headerSize + math.MaxUint16]byte

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// records is a position in a stream. Its methods take the current record's
// fields in order. A field that is not there comes as zero, and sets short.
type records struct {
	*stream
	buffer    *buffer
	window    []byte // what buffer holds
	base      int64  // the position of window
	readAhead int
	err       error

	start, end int64 // of the current record
	kind       uint16
	data       []byte // what is not yet taken of it
	short      bool

	plain []byte // the current record, decrypted
	field [8]byte
	units []byte // UTF-16 that is gathered from several records
}

func (s *stream) records() *records {
	return &records{stream: s, buffer: buffers.Get().(*buffer), readAhead: maxReadAhead}
}

func (r *records) close() {
	if r != nil {
		buffers.Put(r.buffer)
	}
}

// seek makes the record at a position the next, and forgets any trouble.
func (r *records) seek(position int64) {
	r.end, r.data, r.err, r.short = position, nil, nil, false
}

// peek returns the n bytes after the current record, which it makes invalid.
func (r *records) peek(n int) ([]byte, error) {
	offset := r.end - r.base
	if offset >= 0 && offset+int64(n) <= int64(len(r.window)) {
		return r.window[offset:][:n], nil
	}
	if r.end+int64(n) > r.size || r.allowed < 0 || r.done() {
		return nil, fault.ErrMalformed
	}
	kept := 0
	if offset >= 0 && offset <= int64(len(r.window)) {
		kept = copy(r.buffer[:], r.window[offset:])
		r.readAhead = min(4*r.readAhead, maxReadAhead)
	} else {
		r.readAhead = minReadAhead
	}
	want := min(int64(max(n, r.readAhead)), r.size-r.end)
	got, err := r.src.ReadAt(r.buffer[kept:want], r.end+int64(kept))
	r.window, r.base = r.buffer[:kept+got], r.end
	switch {
	case len(r.window) >= n:
		return r.window[:n], nil
	case err == nil || errors.Is(err, io.EOF):
		return nil, fault.ErrMalformed
	}
	return nil, err
}

// buffered returns the next record if the window has all of it, as it mostly does.
func (r *records) buffered() []byte {
	offset := uint64(r.end - r.base)
	if offset >= uint64(len(r.window)) {
		return nil
	}
	rest := r.window[offset:]
	if len(rest) < headerSize || len(rest) < headerSize+int(le.Uint16(rest[2:])) {
		return nil
	}
	return rest[:headerSize+int(le.Uint16(rest[2:]))]
}

// load returns the next record, and makes the current one invalid.
func (r *records) load() ([]byte, error) {
	r.data = nil
	header, err := r.peek(headerSize)
	if err != nil {
		return nil, err
	}
	return r.peek(headerSize + int(le.Uint16(header[2:])))
}

// next advances to the next record and reports whether there is one. Since a
// substream is closed by a record, the stream's end is damage.
func (r *records) next() bool {
	if r.err != nil {
		return false
	}
	record := r.buffered()
	if record == nil {
		record, r.err = r.load()
	}
	if r.err != nil {
		return false
	}
	r.allowed -= int64(len(record))
	if r.allowed < 0 {
		r.data, r.err = nil, fault.ErrMalformed
		return false
	}
	r.kind, r.data = le.Uint16(record), record[headerSize:]
	r.start, r.end = r.end, r.end+int64(len(record))
	if r.cipher != nil {
		r.decrypt()
	}
	return true
}

// continued advances to the next record if it continues the current one.
func (r *records) continued() bool {
	r.data = nil
	header, err := r.peek(headerSize)
	if err != nil {
		r.err = err
	}
	if err == nil && le.Uint16(header) == recordContinue && r.next() {
		return true
	}
	r.short = true
	return false
}

// cutShort returns why the records ended before the one that was looked for.
func (r *records) cutShort() error {
	if r.err != nil {
		return r.err
	}
	return fault.ErrMalformed
}

// take returns a field of at most eight bytes, valid until the next is taken.
func (r *records) take(n int) []byte {
	if len(r.data) >= n {
		field := r.data[:n]
		r.data = r.data[n:]
		return field
	}
	clear(r.field[:])
	for got := copy(r.field[:n], r.data); got < n && r.continued(); {
		more := copy(r.field[got:n], r.data)
		r.data, got = r.data[more:], got+more
	}
	return r.field[:n]
}

func (r *records) uint8() int     { return int(r.take(1)[0]) }
func (r *records) uint16() int    { return int(le.Uint16(r.take(2))) }
func (r *records) uint32() uint32 { return le.Uint32(r.take(4)) }

func (r *records) skip(n int64) {
	for n > int64(len(r.data)) {
		n -= int64(len(r.data))
		if !r.continued() {
			return
		}
	}
	r.data = r.data[n:]
}
