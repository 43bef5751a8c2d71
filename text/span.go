package text

import (
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// A span is a value with its place in the whole rendering. Its start is negative
// until it gets text, and its end until it is closed.
type span[T any] struct {
	value      T
	start, end int64
	kept       int64 // its memory
}

// spanSize is the memory of a span, with its place in a list and in the Output.
const spanSize = 256

func (s *span[T]) begin(position int64) {
	if s.start < 0 {
		s.start = position
	}
}

func (s *span[T]) close(position int64) {
	s.begin(position)
	s.end = position
}

// endsBy reports whether s has no part in a text that starts at position. An empty span belongs to the text after it.
func (s *span[T]) endsBy(position int64) bool {
	return s.end >= 0 && s.end <= position && s.start < position
}

// within returns where s lies in the size bytes from a position.
func (s *span[T]) within(from int64, size int) (start, end int) {
	start, end = size, size
	if s.start >= 0 {
		start = int(min(max(s.start-from, 0), int64(size)))
	}
	if s.end >= 0 {
		end = int(min(max(s.end-from, 0), int64(size)))
	}
	return start, end
}

// A listing holds the spans of one kind, in the order of their starts.
type listing[T any] struct {
	spans      []*span[T]
	overflowed bool
}

// add lists a value whose strings have size bytes. If it cannot, the span is in no list.
func (l *listing[T]) add(b *budget.Budget, value T, size int) *span[T] {
	s := &span[T]{value: value, start: -1, end: -1}
	if len(l.spans) == maxListed {
		l.overflowed = true
		return s
	}
	if b.Keep(spanSize + int64(size)) {
		s.kept, l.spans = spanSize+int64(size), append(l.spans, s)
	}
	return s
}

// dropLast forgets s if it is the last of the list, and ends by position.
func (l *listing[T]) dropLast(b *budget.Budget, s *span[T], position int64) {
	if last := len(l.spans) - 1; last >= 0 && l.spans[last] == s && s.endsBy(position) {
		b.Drop(s.kept)
		l.spans[last], l.spans = nil, l.spans[:last]
	}
}

// dropAll forgets the spans that come before position, and end by it.
func (l *listing[T]) dropAll(b *budget.Budget, position int64) {
	first := len(l.before(position))
	for _, s := range slices.Backward(l.spans[:first]) {
		if s.endsBy(position) {
			b.Drop(s.kept)
			continue
		}
		first--
		l.spans[first] = s
	}
	clear(l.spans[:first])
	l.spans = l.spans[first:]
}

// before returns the spans that start before a position. One without text that
// was listed within another comes no earlier than that one.
func (l *listing[T]) before(position int64) []*span[T] {
	n := slices.IndexFunc(l.spans, func(s *span[T]) bool { return s.start < 0 || s.start >= position })
	if n < 0 {
		return l.spans
	}
	return l.spans[:n]
}
