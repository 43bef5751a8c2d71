package sheet

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/docread/docread/internal/format/fault"
)

// The strings lie in chunks, each after its length. A position is the number of
// a chunk and an offset in it; a string longer than a chunk has one to itself.
const (
	offsetBits = 16
	firstChunk = 2 << 10
	pageSize   = 512 // positions
)

// Strings is a workbook's table of shared strings. It loads only as many as
// the cells so far have needed, and never moves them.
type Strings struct {
	// Next returns the next string of the table, valid until it is called
	// again, or io.EOF.
	Next func() ([]byte, error)

	chunks [][]byte
	pages  []*[pageSize]uint32
	count  int
	held   int // bytes
	given  int // bytes, counted at each use
	err    error
	told   bool // err has been returned
}

// get returns an error for the first string that is missing, and nothing for later ones.
func (s *Strings) get(index int) ([]byte, error) {
	if s.given > maxRepeatedBytes {
		s.count, s.err = 0, fault.ErrResource
	}
	for index >= s.count && s.err == nil && s.Next != nil {
		var p []byte
		if p, s.err = s.Next(); s.err == nil {
			s.err = s.add(p)
		}
	}
	if index >= 0 && index < s.count {
		position := s.pages[index/pageSize][index%pageSize]
		stored := s.chunks[position>>offsetBits][uint16(position):]
		size, n := binary.Uvarint(stored)
		s.given += int(size)
		return stored[n:][:size], nil
	}
	if s.told {
		return nil, nil
	}
	s.told = true
	if s.err == nil || errors.Is(s.err, io.EOF) {
		return nil, fault.ErrMalformed
	}
	return nil, s.err
}

func (s *Strings) add(p []byte) error {
	need := len(p) + binary.MaxVarintLen32
	last := len(s.chunks) - 1
	if last < 0 || len(s.chunks[last])+need > min(cap(s.chunks[last]), 1<<offsetBits) {
		size := max(need, min(max(s.held, firstChunk), 1<<offsetBits))
		if s.held += size; s.held > maxStringBytes {
			return fault.ErrResource
		}
		s.chunks = append(s.chunks, make([]byte, 0, size))
		last++
	}
	if s.count%pageSize == 0 {
		s.pages = append(s.pages, new([pageSize]uint32))
		s.held += pageSize * 4
	}
	chunk := s.chunks[last]
	s.pages[s.count/pageSize][s.count%pageSize] = uint32(last)<<offsetBits | uint32(len(chunk))
	s.chunks[last] = append(binary.AppendUvarint(chunk, uint64(len(p))), p...)
	s.count++
	return nil
}
