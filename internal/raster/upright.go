package raster

import (
	"image"

	"github.com/docread/docread/internal/format/budget"
)

// A pixel is made square if its sides differ by a factor between these. Less does
// not hinder reading, and more than a fax has in any mode is a wrong tag.
const minStretch, maxStretch = 1.2, 4.5

// upright returns g as it appears. That is g itself, or a copy that b holds in its place.
func (p Placement) upright(b *budget.Budget, g *image.Gray) (*image.Gray, error) {
	stored := g.Rect.Size()
	size := p.squared(stored)
	if size == stored && !p.Mirrored && p.Turns == 0 {
		return g, nil
	}
	scope := b.Scope()
	defer scope.ReleaseAll()
	across := offsets(scope, size.X, stored.X, 1, p.Mirrored != (p.Turns >= 2))
	down := offsets(scope, size.Y, stored.Y, g.Stride, p.Turns == 1 || p.Turns == 2)
	if p.Turns%2 == 1 {
		across, down = down, across
	}
	turned := newGray(b, len(across), len(down))
	for y := 0; y < len(down) && b.Work(budget.Step*len(across)); y++ {
		row, from := rowOf(turned, y), g.Pix[down[y]:]
		for x, offset := range across {
			row[x] = from[offset]
		}
	}
	b.Release(int64(len(g.Pix)))
	return turned, b.Err()
}

// squared returns the size of a picture once its pixels are square.
func (p Placement) squared(size image.Point) image.Point {
	switch tall := p.Down / float64(size.Y) / (p.Across / float64(size.X)); {
	case tall > minStretch && tall < maxStretch:
		size.Y = int(float64(size.Y) * tall)
	case 1/tall > minStretch && 1/tall < maxStretch:
		size.X = int(float64(size.X) / tall)
	}
	return size
}

// offsets spreads n steps over a side of a picture, whose pixels are stride apart.
func offsets(b *budget.Budget, n, side, stride int, backwards bool) []int {
	steps, _ := budget.Make[int](b, n)
	for i := range steps {
		at := int(int64(i) * int64(side) / int64(n))
		if backwards {
			at = side - 1 - at
		}
		steps[i] = at * stride
	}
	return steps
}

// oriented returns the Placement that a value of the Orientation tag stands for (TIFF 6.0, section 8).
func oriented(orientation uint32) Placement {
	turns := [...]int{3: 2, 4: 2, 5: 3, 6: 1, 7: 1, 8: 3}
	if orientation >= uint32(len(turns)) {
		return Placement{}
	}
	return Placement{Turns: turns[orientation], Mirrored: orientation == 2 || orientation == 4 || orientation == 5 || orientation == 7}
}
