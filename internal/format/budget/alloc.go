package budget

import (
	"math"
	"reflect"
)

// The functions here hold memory and allocate it in one step. Each reports or
// shows a refusal, and then leaves its argument as it was.

func sizeOf[T any]() int64 { return int64(reflect.TypeFor[T]().Size()) }

// bytesOf returns the size of n values, or -1, which Hold refuses, if no slice can be so long.
func bytesOf[T any](n int64) int64 {
	size := max(sizeOf[T](), 1)
	if n < 0 || n > math.MaxInt/size {
		return -1
	}
	return n * size
}

// Make returns a slice of n zero values, or false.
func Make[E any, N ~int | ~int64 | ~uint32](b *Budget, n N) ([]E, bool) {
	if !b.Hold(bytesOf[E](int64(n))) {
		return nil, false
	}
	return make([]E, n), true
}

// Alloc returns a pointer to a zero value, or nil.
func Alloc[T any](b *Budget) *T {
	if !b.Hold(sizeOf[T]()) {
		return nil
	}
	return new(T)
}

// Grow makes room in *s for n more values, and reports whether there is. It
// costs nothing if there was room. The capacity of *s is taken to be held by b.
func Grow[S ~[]E, E any](b *Budget, s *S, n int) bool {
	return uint(n) <= uint(cap(*s)-len(*s)) || enlarge(b, s, n)
}

func enlarge[S ~[]E, E any](b *Budget, s *S, n int) bool {
	const smallest, doubleUpTo = 64, 1 << 20 // bytes
	size, have := max(sizeOf[E](), 1), int64(cap(*s))
	need := int64(len(*s)) + int64(n)
	want := max(2*have, smallest/size)
	if have*size > doubleUpTo {
		want = have + have/2
	}
	if n < 0 || need < 0 {
		want = -1
	} else {
		want = max(min(want, b.Room()/size), need)
	}
	if !b.Hold(bytesOf[E](want)) {
		return false
	}
	*s = append(make(S, 0, want), *s...)
	b.Release(have * size)
	return true
}

// Append adds values to *s, and reports whether it could.
func Append[S ~[]E, E any](b *Budget, s *S, values ...E) bool {
	if !Grow(b, s, len(values)) {
		return false
	}
	*s = append(*s, values...)
	return true
}

// Lend holds the memory of room, such as an array from a pool, and returns it
// empty, for Grow, Append and Free. It returns nil if it is refused.
func Lend[E any](b *Budget, room []E) []E {
	if !b.Hold(int64(cap(room)) * sizeOf[E]()) {
		return nil
	}
	return room[:0]
}

// Free drops a slice that Make, Grow or Append allocated.
func Free[S ~[]E, E any](b *Budget, s *S) {
	b.Release(int64(cap(*s)) * sizeOf[E]())
	*s = nil
}

// String returns a copy of p, or nothing if it is refused.
func (b *Budget) String(p []byte) string {
	if len(p) == 0 || !b.Hold(int64(len(p))) {
		return ""
	}
	return string(p)
}

// Put sets (*m)[key], and reports whether it could. It makes the map if that is
// nil. What the key and the value point to is for the caller to hold.
func Put[M ~map[K]V, K comparable, V any](b *Budget, m *M, key K, value V) bool {
	// A map that has just grown is less than half full, and has a control byte per slot.
	const slotsPerEntry, firstSlots = 3, 8
	slot := sizeOf[K]() + sizeOf[V]() + 1
	if *m == nil {
		if !b.Hold(firstSlots * slot) {
			return false
		}
		*m = M{}
	}
	if _, known := (*m)[key]; !known && !b.Hold(slotsPerEntry*slot) {
		return false
	}
	(*m)[key] = value
	return true
}
