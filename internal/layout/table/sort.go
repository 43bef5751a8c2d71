package table

import (
	"math"
	"slices"
)

// Integers sort several times faster than values with a function that compares
// them. So a sort key is a position in its upper half, and any number in its lower.

const signBit = 1 << 31

// keyOf returns a key that sorts by x, and then by tie.
func keyOf(x float32, tie uint32) uint64 {
	bits := signBit + math.Float32bits(abs(x))
	if x < 0 {
		bits = -bits
	}
	return uint64(bits)<<32 | uint64(tie)
}

// positionOf returns the x of a key.
func positionOf(key uint64) float32 {
	bits := uint32(key >> 32)
	if bits < signBit {
		return -math.Float32frombits(signBit - bits)
	}
	return math.Float32frombits(bits - signBit)
}

// SortBy sorts values by a position, and keeps the order of equal ones. It works in keys, which it may grow to their number.
func SortBy[E any](values []E, keys *[]uint64, position func(*E) float32) {
	order := slices.Grow((*keys)[:0], len(values))[:len(values)]
	*keys = order
	for i := range values {
		order[i] = keyOf(position(&values[i]), uint32(i))
	}
	slices.Sort(order)
	// Each cycle of the permutation is followed once.
	for start := range values {
		first, to := values[start], start
		for from := int(uint32(order[to])); from != start; from = int(uint32(order[to])) {
			values[to], order[to] = values[from], uint64(to)
			to = from
		}
		values[to], order[to] = first, uint64(to)
	}
}
