// Package picture prepares a page for reading: it makes it grey, turns it, and
// tells ink from paper. Each function charges a budget, and once that has
// stopped its result is of no use.
package picture

import (
	"image"
	"image/color"

	"github.com/docread/docread/internal/format/budget"
)

// A Gray is a grey picture whose corner is at 0, 0.
type Gray struct {
	Width, Height int
	Stride        int
	Pix           []uint8
}

// NewGray returns a black picture, or one without pixels if the budget refuses.
func NewGray(b *budget.Budget, width, height int) Gray {
	pix, ok := budget.Make[uint8](b, int64(width)*int64(height))
	if !ok {
		return Gray{}
	}
	return Gray{width, height, width, pix}
}

// Row returns the pixels of one row.
func (g Gray) Row(y int) []uint8 { return g.Pix[y*g.Stride:][:g.Width] }

const (
	// A larger picture is reduced. A4 at 600 dpi just fits, and print needs no more than half of that.
	maxPixels = 36_000_000
	// maxSide keeps positions in fractions of a pixel within 32 bits.
	maxSide = 1 << 16
	// maxSamples is how many pixels along each side of a reduced one are looked at.
	maxSamples = 4
)

// From returns src in grey, with white behind what is transparent, and the
// factor by which it was reduced. The result may share src's pixels.
func From(b *budget.Budget, src image.Image) (g Gray, factor int) {
	r := src.Bounds()
	if r.Dx() <= 0 || r.Dy() <= 0 {
		return Gray{}, 1
	}
	factor = max(r.Dx(), r.Dy())/(maxSide+1) + 1
	for int64(r.Dx()/factor)*int64(r.Dy()/factor) > maxPixels {
		factor++
	}
	if factor > 1 {
		return reduce(b, src, factor), factor
	}
	switch src := src.(type) {
	case *image.Gray:
		return Gray{r.Dx(), r.Dy(), src.Stride, src.Pix}, 1
	case *image.YCbCr:
		return Gray{r.Dx(), r.Dy(), src.YStride, src.Y}, 1
	}
	g = NewGray(b, r.Dx(), r.Dy())
	read := reader(src)
	for y := 0; y < g.Height && b.Work(budget.Step*g.Width); y++ {
		read(g.Row(y), r.Min.X, r.Min.Y+y)
	}
	return g, 1
}

func reduce(b *budget.Budget, src image.Image, factor int) Gray {
	r, read, samples := src.Bounds(), reader(src), min(factor, maxSamples)
	g := NewGray(b, r.Dx()/factor, r.Dy()/factor)
	row := make([]uint8, samples)
	for y := range g.Height {
		for x := range g.Width {
			if !b.Work(budget.Step * samples * samples) {
				return Gray{}
			}
			sum := 0
			for i := range samples {
				read(row, r.Min.X+x*factor, r.Min.Y+y*factor+i)
				for _, v := range row {
					sum += int(v)
				}
			}
			g.Pix[y*g.Stride+x] = uint8(sum / (samples * samples))
		}
	}
	return g
}

// A rowReader fills row with the greys from x, y on to the right.
type rowReader func(row []uint8, x, y int)

func reader(src image.Image) rowReader {
	switch src := src.(type) {
	case *image.Gray:
		return func(row []uint8, x, y int) { copy(row, src.Pix[src.PixOffset(x, y):]) }
	case *image.YCbCr:
		return func(row []uint8, x, y int) { copy(row, src.Y[src.YOffset(x, y):]) }
	case *image.Paletted:
		return paletteReader(src)
	case *image.RGBA:
		return func(row []uint8, x, y int) { fromRGBA(row, src.Pix[src.PixOffset(x, y):]) }
	case *image.NRGBA:
		return func(row []uint8, x, y int) { fromNRGBA(row, src.Pix[src.PixOffset(x, y):]) }
	case image.RGBA64Image: // which does not allocate for each pixel
		return func(row []uint8, x, y int) {
			for i := range row {
				row[i] = overWhite(src.RGBA64At(x+i, y).RGBA())
			}
		}
	}
	return func(row []uint8, x, y int) {
		for i := range row {
			row[i] = overWhite(src.At(x+i, y).RGBA())
		}
	}
}

func paletteReader(src *image.Paletted) rowReader {
	var greys [256]uint8
	for i := range greys {
		var c color.Color = color.White
		if i < len(src.Palette) {
			c = src.Palette[i]
		}
		greys[i] = overWhite(c.RGBA())
	}
	return func(row []uint8, x, y int) {
		for i, index := range src.Pix[src.PixOffset(x, y):][:len(row)] {
			row[i] = greys[index]
		}
	}
}

func fromRGBA(row, pix []uint8) {
	for i := range row {
		p := (*[4]uint8)(pix[4*i:])
		row[i] = uint8(min(luma(uint32(p[0]), uint32(p[1]), uint32(p[2]))+255-uint32(p[3]), 255))
	}
}

func fromNRGBA(row, pix []uint8) {
	for i := range row {
		p := (*[4]uint8)(pix[4*i:])
		row[i] = uint8(255 - (255-luma(uint32(p[0]), uint32(p[1]), uint32(p[2])))*uint32(p[3])/255)
	}
}

func overWhite(r, g, b, a uint32) uint8 { return uint8(min(luma(r, g, b)+0xffff-a, 0xffff) >> 8) }

// luma weighs the colours as JPEG does.
func luma(r, g, b uint32) uint32 { return (77*r + 150*g + 29*b) >> 8 }
