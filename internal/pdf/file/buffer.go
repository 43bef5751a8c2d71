package file

import (
	"sync"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/filter"
)

// A Buffer is reusable space for a decoded stream, held until Release. Only what
// has just been written is ever read from it.
type Buffer struct {
	budget *budget.Budget
	// Filters write to these in turn.
	sides  [2][]byte
	joined []byte
	stored []byte // the stream as a Source has it
}

var buffers = sync.Pool{New: func() any { return new(Buffer) }}

// NewBuffer returns a Buffer, which should be released.
func (d *Document) NewBuffer() *Buffer {
	b := buffers.Get().(*Buffer)
	if b.size() > d.Meter.Room()/pooledShare || !d.Meter.Hold(b.size()) {
		*b = Buffer{}
	}
	b.budget = d.Meter.Budget
	return b
}

func (b *Buffer) size() int64 {
	return int64(cap(b.sides[0])) + int64(cap(b.sides[1])) + int64(cap(b.joined)) + int64(cap(b.stored))
}

// Release ends the life of b and of the data last decoded into it.
func (b *Buffer) Release() {
	b.budget.Release(b.size())
	if b.size() <= pooledBufferBytes {
		*b = Buffer{sides: b.sides, joined: b.joined, stored: b.stored}
		buffers.Put(b)
	}
}

// Join appends a stream and a line feed to the result of the last Join, or to
// nil. The result outlives further decoding into b.
func (b *Buffer) Join(joined, stream []byte) []byte {
	b.joined = b.joined[:len(joined)]
	n := len(stream) + 1
	if n > cap(b.joined)-len(b.joined) {
		// Editors wrap a long stream in short ones, which must not cost a further copy of it.
		const spareShare = 16
		n += n / spareShare
	}
	if filter.Reserve(b.budget, &b.joined, n, MaxStreamBytes) {
		b.joined = append(append(b.joined, stream...), '\n')
	}
	return b.joined
}
