package picture

import (
	"math"

	"github.com/docread/docread/internal/format/budget"
)

// SlopeUnit is the slope of a line that falls one pixel for each that it goes to the right.
const SlopeUnit = 1 << 12

// A Turn says how a picture's lines of text lie.
type Turn struct {
	Quarters int // clockwise, from upright
	Slope    int // further on, clockwise
}

// Size returns the width and height of g with t's quarters undone.
func (t Turn) Size(g Gray) (width, height int) {
	if t.Quarters%2 == 1 {
		return g.Height, g.Width
	}
	return g.Width, g.Height
}

// Positions in the source have so many bits of fraction.
const (
	turnBits = 24
	turnUnit = 1 << turnBits
)

// Undo returns g turned back around its middle, on a page that is large enough for its corners.
func (t Turn) Undo(b *budget.Budget, g Gray) Gray {
	if t == (Turn{}) {
		return g
	}
	length := math.Sqrt(float64(SlopeUnit*SlopeUnit + t.Slope*t.Slope))
	cos, sin := int64(turnUnit*SlopeUnit/length), int64(turnUnit*float64(t.Slope)/length)
	for range t.Quarters {
		cos, sin = -sin, cos
	}
	w, h := int64(g.Width), int64(g.Height)
	across, down := max(cos, -cos), max(sin, -sin)
	out := NewGray(b, int((w*across+h*down)>>turnBits), int((w*down+h*across)>>turnBits))
	outW, outH := int64(out.Width-1), int64(out.Height-1)
	cornerX, cornerY := ((w-1)*turnUnit-outW*cos+outH*sin)/2, ((h-1)*turnUnit-outW*sin-outH*cos)/2

	const tile = 128 // columns, so that a quarter turn stays in the cache
	paper := g.median()
	for left := 0; left < out.Width; left += tile {
		for y := 0; y < out.Height && b.Work(budget.Step*tile); y++ {
			row := out.Row(y)[left:min(left+tile, out.Width)]
			fromX, fromY := cornerX+int64(left)*cos-int64(y)*sin, cornerY+int64(left)*sin+int64(y)*cos
			if t.Slope == 0 {
				g.copyAlong(row, int(fromY>>turnBits)*g.Stride+int(fromX>>turnBits), int(sin>>turnBits)*g.Stride+int(cos>>turnBits))
			} else {
				g.sampleAlong(row, fromX, fromY, cos, sin, paper)
			}
		}
	}
	return out
}

func (g Gray) copyAlong(row []uint8, at, step int) {
	for i := range row {
		row[i] = g.Pix[at+i*step]
	}
}

// sampleAlong interpolates between the four pixels around each position.
func (g Gray) sampleAlong(row []uint8, x, y, stepX, stepY int64, outside uint8) {
	pix, stride, lastX, lastY := g.Pix, g.Stride, uint64(g.Width-1), uint64(g.Height-1)
	for i := range row {
		value := outside
		if uint64(x>>turnBits) < lastX && uint64(y>>turnBits) < lastY {
			at := int(y>>turnBits)*stride + int(x>>turnBits)
			right, down := int(uint8(x>>(turnBits-8))), int(uint8(y>>(turnBits-8)))
			above := int(pix[at])*(256-right) + int(pix[at+1])*right
			below := int(pix[at+stride])*(256-right) + int(pix[at+stride+1])*right
			value = uint8((above*(256-down) + below*down) >> 16)
		}
		row[i] = value
		x, y = x+stepX, y+stepY
	}
}

// median returns the middle grey of a sample of the pixels, which on a page is the paper's.
func (g Gray) median() uint8 {
	const samples = 64 // along each side
	var counts histogram
	for y := 0; y < g.Height; y += g.Height/samples + 1 {
		for x := 0; x < g.Width; x += g.Width/samples + 1 {
			counts[g.Pix[y*g.Stride+x]]++
		}
	}
	return uint8(counts.percentile(50))
}

// A histogram counts values from 0 to 255.
type histogram [256]int64

// percentile returns the least value that so many percent of those counted do not exceed, or 0 if there are none.
func (h *histogram) percentile(percent int64) int {
	var total, sum int64
	for _, n := range h {
		total += n
	}
	for value, n := range h {
		sum += n
		if sum*100 >= total*percent {
			return value
		}
	}
	return len(h) - 1
}
