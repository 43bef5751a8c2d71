package xlsb

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"sync"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/utf16"
	"github.com/docread/docread/zipguard"
)

// maxRecord is how much of a record is looked at. It holds the longest string
// that the format allows, with the fields before it.
const maxRecord = 66 << 10

const maxHeader = 6 // two bytes of type and four of size

var le = binary.LittleEndian

var buffers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, maxRecord) }}

// records reads the records of a part ([MS-XLSB] 2.1.4). Its methods take the
// current record's fields in order. A field that is not there is damage: it
// comes as zero, and ends the part.
type records struct {
	budget  *budget.Budget
	content io.Closer
	input   *bufio.Reader
	err     error

	kind int
	data []byte // what is not yet taken of the record
	size int    // to pass over before the next
}

func (r *reader) open(part *zipguard.File) *records { return r.newRecords(part.Open()) }

// newRecords takes the results of opening a part.
func (r *reader) newRecords(content io.ReadCloser, err error) *records {
	if err != nil {
		return &records{budget: r.budget, err: err}
	}
	input := buffers.Get().(*bufio.Reader)
	input.Reset(content)
	return &records{budget: r.budget, content: content, input: input}
}

func (r *records) close() {
	if r != nil && r.input != nil {
		r.input.Reset(nil)
		buffers.Put(r.input)
		r.content.Close()
		r.input = nil
	}
}

// next advances to the next record and reports whether there is one.
func (r *records) next() bool {
	if r.err != nil {
		return false
	}
	if _, err := r.input.Discard(r.size); err != nil {
		return r.fail(err)
	}
	header, err := r.input.Peek(maxHeader)
	r.size = 0
	if len(header) == 0 && errors.Is(err, io.EOF) {
		return false
	}
	kind, n := binary.Uvarint(header[:min(len(header), 2)])
	if n <= 0 {
		return r.fail(err)
	}
	size, m := binary.Uvarint(header[n:min(len(header), n+4)])
	if m <= 0 {
		return r.fail(err)
	}
	r.kind, r.size = int(kind), n+m+int(size)
	record, err := r.input.Peek(min(r.size, maxRecord))
	if err != nil {
		return r.fail(err)
	}
	r.data = record[n+m:]
	return true
}

// fail ends the part, for the given reason unless that is only its early end.
func (r *records) fail(err error) bool {
	r.err = err
	if err == nil || errors.Is(err, io.EOF) {
		r.err = fault.ErrMalformed
	}
	return false
}

var zeros [8]byte

// take returns a field of at most eight bytes.
func (r *records) take(n int) []byte {
	if len(r.data) < n {
		r.fail(nil)
		return zeros[:n]
	}
	field := r.data[:n]
	r.data = r.data[n:]
	return field
}

func (r *records) uint16() int    { return int(le.Uint16(r.take(2))) }
func (r *records) uint32() uint32 { return le.Uint32(r.take(4)) }

// appendString appends an XLWideString, or an XLNullableWideString, to a dst that
// the budget holds.
func (r *records) appendString(dst []byte) []byte {
	const null = 0xFFFFFFFF
	count := r.uint32()
	if count == null {
		return dst
	}
	if count > uint32(len(r.data)/2) {
		r.fail(nil)
		return dst
	}
	if !budget.Grow(r.budget, &dst, utf16.MaxSize(2*int(count))) {
		r.fail(r.budget.Err())
		return dst
	}
	dst = utf16.Append(dst, r.data[:2*count])
	r.data = r.data[2*count:]
	return dst
}

// cutShort returns why a part ended before the record that should close it.
func (r *records) cutShort() error {
	if r.err != nil {
		return r.err
	}
	return fault.ErrMalformed
}
