package zipguard

import (
	"bufio"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"sync"

	"github.com/klauspost/compress/flate"

	"github.com/docread/docread/internal/format/budget"
)

const (
	methodStore   = 0
	methodDeflate = 8
	flagEncrypted = 1 << 0
)

// openWork is what opening an entry costs, even an empty one: an inflater has to be reset.
const openWork = 4 << 10

// HasKnownMethod reports whether the entry is stored or deflated. Open refuses any other.
func (f *File) HasKnownMethod() bool {
	return f != nil && (f.method == methodStore || f.method == methodDeflate)
}

// Open returns a reader of the entry's content, which the caller must close.
//
// It returns ErrSize, having inflated nothing, if the declared size is more than
// the budget has left. It returns ErrInvalid if f is nil, encrypted, or neither
// stored nor deflated. Reading gives ErrSize when the budget runs out, and
// ErrInvalid for damage or for content longer than declared.
func (f *File) Open() (io.ReadCloser, error) {
	if f == nil || f.archive == nil || f.flags&flagEncrypted != 0 || !f.HasKnownMethod() {
		return nil, ErrInvalid
	}
	a := f.archive
	if err := a.Afford(f); err != nil {
		return nil, err
	}
	a.budget.Work(openWork)
	r := &entry{Link: a.budget.Link(), file: f, left: f.Size}
	if err := a.readAt(r.header[:], f.offset); err != nil {
		return nil, err
	}
	start := f.offset + localSize + int64(le.Uint16(r.header[26:])) + int64(le.Uint16(r.header[28:]))
	if string(r.header[:len(localSignature)]) != localSignature || f.compressed > a.size-start {
		return nil, ErrInvalid
	}
	r.raw = rawReader{archive: a, offset: start, left: f.compressed}
	r.content = &r.raw
	if f.method == methodDeflate {
		r.inflater = inflaters.Get().(*inflater)
		r.inflater.input.Reset(&r.raw)
		r.content = r.openTwin()
	}
	if r.content == nil {
		if err := r.inflater.output.(flate.Resetter).Reset(r.inflater.input, nil); err != nil {
			return nil, ErrInvalid
		}
		r.content = r.inflater.output
	}
	return r, nil
}

type inflater struct {
	input  *bufio.Reader // one of the types that flate has a fast path for
	output io.Reader
}

var inflaters = sync.Pool{New: func() any {
	input := bufio.NewReaderSize(nil, 16<<10)
	return &inflater{input, flate.NewReader(input)}
}}

// A rawReader reads an entry as it is stored. It watches the context too,
// because deflate can consume any amount of input without giving a byte.
type rawReader struct {
	archive      *Archive
	offset, left int64
	err          error // of the context or the source
}

func (r *rawReader) Read(p []byte) (int, error) {
	if r.left == 0 {
		return 0, io.EOF
	}
	p = p[:min(int64(len(p)), r.left)]
	r.err = r.archive.consume(len(p))
	if r.err == nil {
		r.err = r.archive.readAt(p, r.offset)
	}
	if r.err != nil {
		return 0, r.err
	}
	r.offset, r.left = r.offset+int64(len(p)), r.left-int64(len(p))
	return len(p), nil
}

// consume allows n more stored bytes to be read. Far more of them than the file
// holds and its content explains means that entries share blocks which give nothing.
func (a *Archive) consume(n int) error {
	const slack, perByte = 1 << 20, 8
	a.consumed += int64(n)
	if excess := a.consumed - slack - perByte*a.size; excess > perByte*a.inflated || excess > max(a.limits.MaxUncompressedBytes, 0) {
		return ErrSize
	}
	return a.budget.Check()
}

// maxRead bounds the bytes that are handed out between two looks at the context.
const maxRead = 256 << 10

type entry struct {
	budget.Link
	file     *File
	header   [localSize]byte
	raw      rawReader
	inflater *inflater
	twin     *twin // nil unless the content is to be kept
	content  io.Reader
	left     int64 // of the declared size
	crc      uint32
	err      error
}

func (r *entry) Read(p []byte) (int, error) {
	a := r.file.archive
	if r.err == nil {
		r.err = a.budget.Check()
	}
	if r.err != nil || len(p) == 0 {
		return 0, r.err
	}
	p = p[:min(len(p), maxRead)]
	// One byte more than is allowed tells content that ends there from content that goes on.
	allowed := min(r.left, a.left())
	if allowed < int64(len(p)) {
		p = p[:allowed+1]
	}
	n, err := r.content.Read(p)
	over := int64(n) > allowed
	if over {
		n--
	}
	r.crc = crc32.Update(r.crc, crc32.IEEETable, p[:n])
	r.left -= int64(n)
	a.inflated += int64(n)
	a.budget.Unpack(n)
	switch {
	case over && r.left > 0:
		r.err = ErrSize
	case over:
		r.err = ErrInvalid
	case err == nil:
	case r.raw.err != nil:
		r.err = r.raw.err
	case errors.Is(err, io.EOF) && r.crc == r.file.crc:
		r.err = io.EOF
	default:
		r.err = ErrInvalid
	}
	if r.twin != nil {
		r.keepTwin(p[:n])
	}
	return n, r.err
}

func (r *entry) Close() error {
	if r.inflater != nil {
		r.inflater.input.Reset(nil)
		inflaters.Put(r.inflater)
	}
	r.inflater, r.content, r.err = nil, nil, fs.ErrClosed
	return nil
}
