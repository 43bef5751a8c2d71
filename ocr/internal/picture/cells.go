package picture

import (
	"encoding/binary"

	"github.com/docread/docread/internal/format/budget"
)

// cell is the side of the squares of pixels for which the paper's shade and the threshold of ink are found.
const cell = 4

// Shades sum up a picture, with one pixel for each cell.
type shades struct{ darkest, mean, lightest Gray }

func shadesOf(b *budget.Budget, g Gray) shades {
	w, h := (g.Width+cell-1)/cell, (g.Height+cell-1)/cell
	s := shades{NewGray(b, w, h), NewGray(b, w, h), NewGray(b, w, h)}
	for y := 0; y < h && b.Work(cell*g.Width); y++ {
		var rows [cell][]uint8
		for i := range rows {
			rows[i] = g.Row(min(y*cell+i, g.Height-1))
		}
		darkest, mean, lightest := s.darkest.Row(y), s.mean.Row(y), s.lightest.Row(y)
		for x := range darkest {
			darkest[x], mean[x], lightest[x] = shadesOfCell(&rows, x*cell)
		}
	}
	return s
}

func shadesOfCell(rows *[cell][]uint8, left int) (darkest, mean, lightest uint8) {
	if first := rows[0][left]; left+cell <= len(rows[0]) {
		even, read := uint32(first)*0x01010101, binary.LittleEndian.Uint32
		if read(rows[0][left:]) == even && read(rows[1][left:]) == even && read(rows[2][left:]) == even && read(rows[3][left:]) == even {
			return first, first, first
		}
	}
	width := min(cell, len(rows[0])-left)
	least, sum, most := uint32(255), uint32(0), uint32(0)
	for _, row := range rows {
		for _, v := range row[left : left+width] {
			least, sum, most = min(least, uint32(v)), sum+uint32(v), max(most, uint32(v))
		}
	}
	return uint8(least), uint8(sum / uint32(cell*width)), uint8(most)
}

// noise returns how much the pixels of a cell differ where there is only paper.
func (s shades) noise() int {
	const blankPercent = 25 // of the cells, even in a picture that is full of text
	var counts histogram
	for i, darkest := range s.darkest.Pix {
		counts[s.lightest.Pix[i]-darkest]++
	}
	return counts.percentile(blankPercent)
}

// negative returns the shades of the picture's negative, in place of s.
func (s shades) negative() shades {
	s.darkest.invert()
	s.mean.invert()
	s.lightest.invert()
	return shades{s.lightest, s.mean, s.darkest}
}

func (g Gray) invert() {
	for i, v := range g.Pix {
		g.Pix[i] = ^v
	}
}

// spread sets each pixel to the greatest within radius of it. spare is a picture of the same size.
func (g Gray) spread(b *budget.Budget, radius int, spare Gray) {
	for reached := 0; reached < radius; {
		step := min(2*reached+1, radius-reached)
		for y := 0; y < g.Height && b.Work(g.Width); y++ {
			spreadRow(spare.Row(y), g.Row(y), step)
		}
		for y := 0; y < g.Height && b.Work(g.Width); y++ {
			greatest(g.Row(y), spare.Row(max(y-step, 0)), spare.Row(y), spare.Row(min(y+step, g.Height-1)))
		}
		reached += step
	}
}

func spreadRow(to, from []uint8, step int) {
	last := len(from) - 1
	for i := range min(step, len(from)) {
		to[i] = max(from[0], from[i], from[min(i+step, last)])
		to[last-i] = max(from[last], from[last-i], from[max(last-i-step, 0)])
	}
	if len(from) > 2*step {
		greatest(to[step:len(to)-step], from, from[step:], from[2*step:])
	}
}

// greatest sets each of to to the greatest of the three at its index, eight at a time.
func greatest(to, a, b, c []uint8) {
	i, read := 0, binary.LittleEndian.Uint64
	for ; i+8 <= len(to); i += 8 {
		binary.LittleEndian.PutUint64(to[i:], greaterBytes(greaterBytes(read(a[i:]), read(b[i:])), read(c[i:])))
	}
	for ; i < len(to); i++ {
		to[i] = max(a[i], b[i], c[i])
	}
}

func greaterBytes(a, b uint64) uint64 {
	const high = 0x8080808080808080
	lowBitsReach := (a | high) - b&^high // the high bit of each byte stays if a's other bits are at least b's
	reaches := (a&^b | ^(a^b)&lowBitsReach) & high
	mask := reaches >> 7 * 0xff
	return a&mask | b&^mask
}

// A sumTable gives the mean of any rectangle of a picture in constant time.
type sumTable struct {
	width, height int
	sums          []uint32 // of all above and to the left
}

func newSumTable(b *budget.Budget, g Gray) sumTable {
	t := sumTable{width: g.Width, height: g.Height}
	t.sums, _ = budget.Make[uint32](b, (g.Width+1)*(g.Height+1))
	for y := 0; y < g.Height && b.Work(g.Width); y++ {
		above, row, sum := t.sums[y*(g.Width+1)+1:], t.sums[(y+1)*(g.Width+1)+1:], uint32(0)
		for x, v := range g.Row(y) {
			sum += uint32(v)
			row[x] = above[x] + sum
		}
	}
	return t
}

// mean takes the cells from left, top to right, bottom, those included, of which some must be in the picture.
func (t sumTable) mean(left, top, right, bottom int) int {
	left, top, right, bottom = max(left, 0), max(top, 0), min(right+1, t.width), min(bottom+1, t.height)
	above, below := t.sums[top*(t.width+1):], t.sums[bottom*(t.width+1):]
	return int((below[right] - below[left] - above[right] + above[left]) / uint32((right-left)*(bottom-top)))
}
