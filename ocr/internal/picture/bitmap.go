package picture

import (
	"math/bits"

	"github.com/docread/docread/internal/format/budget"
)

// A bitmap has a bit for each pixel. Each row ends with at least one that is clear.
type bitmap struct {
	width, height int
	stride        int
	words         []uint64
}

func newBitmap(b *budget.Budget, width, height int) bitmap {
	stride := width/64 + 1
	words, ok := budget.Make[uint64](b, stride*height)
	if !ok {
		return bitmap{}
	}
	return bitmap{width, height, stride, words}
}

func (m *bitmap) row(y int) []uint64 { return m.words[y*m.stride:][:m.stride] }

// at reports whether a pixel is within the bitmap, and set.
func (m *bitmap) at(x, y int) bool {
	return uint(x) < uint(m.width) && uint(y) < uint(m.height) && m.words[y*m.stride+x/64]>>(x%64)&1 != 0
}

// fill sets the pixels of a rectangle that are within the bitmap.
func (m *bitmap) fill(left, top, right, bottom int) {
	for y := max(top, 0); y < min(bottom, m.height); y++ {
		row := m.row(y)
		for x := max(left, 0); x < min(right, m.width); x++ {
			row[x/64] |= 1 << (x % 64)
		}
	}
}

// runs yields the start and the end of each run of set pixels in a row.
func (m *bitmap) runs(y int) func(yield func(left, right int) bool) {
	return func(yield func(left, right int) bool) {
		var before uint64
		left := 0
		for i, word := range m.row(y) {
			for edges := word ^ (word<<1 | before); edges != 0; edges &= edges - 1 {
				bit := bits.TrailingZeros64(edges)
				if word>>bit&1 != 0 {
					left = i*64 + bit
				} else if !yield(left, i*64+bit) {
					return
				}
			}
			before = word >> 63
		}
	}
}

func (m *bitmap) countRuns() int {
	var before uint64
	count := 0
	for _, word := range m.words {
		count += bits.OnesCount64(word &^ (word<<1 | before))
		before = word >> 63
	}
	return count
}

// extent counts the set pixels next to each other through x, y, along dx, dy and against it, up to a little over limit.
func (m *bitmap) extent(x, y, dx, dy, limit int) int {
	ahead, behind := 0, 0
	for ahead <= limit && m.at(x+ahead*dx, y+ahead*dy) {
		ahead++
	}
	for ahead+behind <= limit && m.at(x-(behind+1)*dx, y-(behind+1)*dy) {
		behind++
	}
	return ahead + behind
}
