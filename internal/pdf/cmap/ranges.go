package cmap

import (
	"cmp"
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// maxOverlaps is how many ranges that start below a code are tried for it.
const maxOverlaps = 1024

// firstSpans is the room that is made at once: the letters of a subset.
const firstSpans = 32

// Ranges maps ranges of codes to values. Where ranges overlap, the one that
// starts last counts, which lets a single code correct a range.
type Ranges[T any] struct {
	spans []span[T]
}

type span[T any] struct {
	low, high uint32
	reach     uint32 // the highest code of this span and all before it
	value     T
}

// Add maps the codes from low to high, if memory has room.
func (r *Ranges[T]) Add(memory *budget.Budget, low, high uint32, value T) {
	if low <= high && budget.Grow(memory, &r.spans, max(firstSpans-len(r.spans), 1)) {
		r.spans = append(r.spans, span[T]{low: low, high: high, value: value})
	}
}

// Seal must be called between Add and Find. If b stops, it leaves no ranges.
func (r *Ranges[T]) Seal(b *budget.Budget) {
	byLow := func(x, y span[T]) int { return cmp.Compare(x.low, y.low) }
	if !slices.IsSortedFunc(r.spans, byLow) {
		for i := range r.spans {
			r.spans[i].reach = uint32(i) // breaks ties by the order of definition
		}
		slices.SortFunc(r.spans, budget.Comparing(b, func(x, y span[T]) int {
			return cmp.Or(byLow(x, y), cmp.Compare(x.reach, y.reach))
		}))
	}
	if b.Err() != nil {
		r.spans = nil
	}
	var reach uint32
	for i := range r.spans {
		reach = max(reach, r.spans[i].high)
		r.spans[i].reach = reach
	}
}

// Find returns the value of the range that holds code, and how far into it code is.
func (r *Ranges[T]) Find(code uint32) (value T, offset uint32, ok bool) {
	low, high := 0, len(r.spans)
	for low < high {
		if middle := (low + high) / 2; r.spans[middle].low <= code {
			low = middle + 1
		} else {
			high = middle
		}
	}
	for i := low - 1; i >= max(low-maxOverlaps, 0) && r.spans[i].reach >= code; i-- {
		if s := &r.spans[i]; s.high >= code {
			return s.value, code - s.low, true
		}
	}
	return value, 0, false
}
