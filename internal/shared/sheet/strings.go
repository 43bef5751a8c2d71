package sheet

import (
	"encoding/binary"
	"errors"
	"io"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// The strings lie in chunks, each after its length. A position is the number of
// a chunk and an offset in it; a string longer than a chunk has one to itself.
const (
	offsetBits     = 16
	maxChunks      = 1 << (32 - offsetBits) // 4 GiB of strings; more is fault.ErrResource
	firstChunkBits = 11                     // chunks double from this size until the offset is used up
	pageSize       = 512                    // positions
)

// Strings is a workbook's table of shared strings. It loads only as many as
// the cells so far have needed, and never moves them.
type Strings struct {
	// Next returns the next string of the table, valid until it is called
	// again, or io.EOF.
	Next func() ([]byte, error)

	budget *budget.Budget
	chunks [][]byte
	pages  []*[pageSize]uint32
	count  int
	err    error
	told   bool // err has been returned
}

// get returns an error for the first string that is missing, and nothing for later ones.
func (s *Strings) get(index int) ([]byte, error) {
	for index >= s.count && s.err == nil && s.Next != nil {
		s.err = s.loadNext()
	}
	if index >= 0 && index < s.count {
		position := s.pages[index/pageSize][index%pageSize]
		stored := s.chunks[position>>offsetBits][uint16(position):]
		size, n := binary.Uvarint(stored)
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

func (s *Strings) loadNext() error {
	p, err := s.Next()
	if err != nil {
		return err
	}
	need := len(p) + binary.MaxVarintLen32
	last := len(s.chunks) - 1
	if last < 0 || len(s.chunks[last])+need > min(cap(s.chunks[last]), 1<<offsetBits) {
		if err := s.addChunk(need); err != nil {
			return err
		}
		last++
	}
	if s.count%pageSize == 0 {
		page := budget.Alloc[[pageSize]uint32](s.budget)
		if page == nil || !budget.Append(s.budget, &s.pages, page) {
			return s.budget.Err()
		}
	}
	chunk := s.chunks[last]
	s.pages[s.count/pageSize][s.count%pageSize] = uint32(last)<<offsetBits | uint32(len(chunk))
	s.chunks[last] = append(binary.AppendUvarint(chunk, uint64(len(p))), p...)
	s.count++
	return nil
}

func (s *Strings) addChunk(need int) error {
	if len(s.chunks) == maxChunks {
		return fault.ErrResource
	}
	chunk, ok := budget.Make[byte](s.budget, max(need, 1<<min(firstChunkBits+len(s.chunks), offsetBits)))
	if !ok || !budget.Append(s.budget, &s.chunks, chunk[:0]) {
		return s.budget.Err()
	}
	return nil
}
