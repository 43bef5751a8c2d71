package raster

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// ErrNoDecoder means that the program has not registered the format of a picture with package image.
var ErrNoDecoder = fmt.Errorf("%w: no decoder", fault.ErrUnsupported)

// maxSide bounds the rows that a decoder keeps beside the picture. It is what JPEG allows.
const maxSide = 1 << 16

// A cost returns the bytes that a decoder allocates for a picture.
type cost func(image.Config) int64

// Decode returns the one picture of a file that is no TIFF, or the first, turned as its Exif data says. It is held by b.
func Decode(b *budget.Budget, file []byte) (*image.Gray, error) {
	h := headerOf(b, file)
	g, err := decode(b, file, nil, h.cost)
	if err != nil {
		return nil, err
	}
	return exifPlacement(h.exif).upright(b, g)
}

// decode reads file as if it began with head.
func decode(b *budget.Budget, file, head []byte, need cost) (*image.Gray, error) {
	config, _, err := image.DecodeConfig(&source{budget: b, data: file, head: head})
	switch {
	case err != nil:
		return nil, explain(b, err)
	case min(config.Width, config.Height) <= 0:
		return nil, fault.ErrMalformed
	case max(config.Width, config.Height) > maxSide:
		return nil, fault.ErrResource
	}
	scope := b.Scope()
	defer scope.ReleaseAll()
	if !scope.Hold(need(config)) {
		return nil, b.Err()
	}
	decoded, _, err := image.Decode(&source{budget: b, data: file, head: head})
	if err != nil {
		return nil, explain(b, err)
	}
	if g, ok := decoded.(*image.Gray); ok && g.Rect.Min == (image.Point{}) && g.Stride == g.Rect.Dx() {
		scope.ReleaseAll()
		b.Hold(int64(len(g.Pix)))
		return g, b.Err()
	}
	if decoded.Bounds().Empty() {
		return nil, fault.ErrMalformed
	}
	return Gray(b, decoded)
}

// explain returns the sentinel for a decoder's error, whose type cannot be named without linking that decoder.
func explain(b *budget.Budget, err error) error {
	switch {
	case b.Err() != nil:
		return b.Err()
	case errors.Is(err, image.ErrFormat):
		return ErrNoDecoder
	case strings.Contains(err.Error(), "unsupported"):
		return fault.ErrUnsupported
	}
	return fault.ErrMalformed
}

func pixelsOf(c image.Config) int64 { return int64(c.Width) * int64(c.Height) }

// imageBytes returns the size of the picture that a decoder returns.
func imageBytes(c image.Config) int64 {
	if _, paletted := c.ColorModel.(color.Palette); paletted {
		return pixelsOf(c)
	}
	switch c.ColorModel {
	case color.GrayModel:
		return pixelsOf(c)
	case color.Gray16Model:
		return 2 * pixelsOf(c)
	case color.RGBA64Model, color.NRGBA64Model:
		return 8 * pixelsOf(c)
	}
	return 4 * pixelsOf(c)
}

// A source hands a decoder its file in small parts, and fails once the budget has
// stopped. Package image passes it on as it is, since it has Peek.
type source struct {
	budget *budget.Budget
	data   []byte
	head   []byte // takes the place of the first bytes of data
	at     int
}

// readStep is small because a few bytes can stand for many pixels.
const readStep = 256

func (s *source) Read(p []byte) (int, error) {
	n, err := s.ReadAt(p[:min(len(p), readStep)], int64(s.at))
	s.at += n
	if n > 0 {
		return n, nil
	}
	return 0, err
}

func (s *source) Peek(n int) ([]byte, error) {
	p := make([]byte, n)
	n, err := s.ReadAt(p, int64(s.at))
	return p[:n], err
}

func (s *source) ReadAt(p []byte, offset int64) (int, error) {
	if err := s.budget.Check(); err != nil {
		return 0, err
	}
	if offset < 0 || offset > int64(len(s.data)) {
		return 0, io.EOF
	}
	n := copy(p, s.data[offset:])
	if offset < int64(len(s.head)) {
		copy(p[:n], s.head[offset:])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}
