package oleobject

import (
	"bytes"

	"github.com/docread/docread/internal/container/ole"
)

// fields takes a structure apart. Once a field is missing, all further ones are empty.
type fields struct {
	rest  []byte
	short bool
}

func (f *fields) take(n int64) []byte {
	if n > int64(len(f.rest)) {
		f.rest, f.short = nil, true
		return nil
	}
	field := f.rest[:n]
	f.rest = f.rest[n:]
	return field
}

func (f *fields) uint32() uint32 {
	if field := f.take(4); field != nil {
		return le.Uint32(field)
	}
	return 0
}

// counted takes bytes that follow their count.
func (f *fields) counted() []byte { return f.take(int64(f.uint32())) }

// wide takes UTF-16 that follows the count of its code units.
func (f *fields) wide() []byte { return f.take(2 * int64(f.uint32())) }

// terminated takes a string and the NUL that ends it.
func (f *fields) terminated() []byte {
	field, rest, found := bytes.Cut(f.rest, []byte{0})
	f.rest, f.short = rest, f.short || !found
	return field
}

// readUpTo returns what can be read of n bytes. Whoever reads the content meets the error again.
func readUpTo(s *ole.Stream, offset, n int64) []byte {
	p := make([]byte, max(min(n, s.Size()-offset), 0))
	read, _ := s.ReadAt(p, offset)
	return p[:read]
}
