package adapt

import (
	"context"
	"errors"
	"image"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/pdf/scan"
	"github.com/docread/docread/internal/raster"
)

// drawnPixels gives A4 250 dots per inch. Small print needs about 200, and time and memory grow with the square.
const drawnPixels = 6_000_000

// A Renderer draws a page, counted from 1, in at most so many pixels.
type Renderer func(ctx context.Context, number, maxPixels int) (*image.RGBA, error)

// Scans gives the pages that lack text to the OCR of the calling Reader.
type Scans struct {
	Host   *format.PDFHost // may be nil
	Doc    *file.Document  // nil if the Go parser cannot open the file
	Render Renderer        // nil without PDFium
}

// Wants reports whether a page is one for OCR.
func (s Scans) Wants(page docread.PDFPage) bool {
	return s.Host != nil && s.Host.OCR != nil && (page.Code == docread.CodeNoTextLayer || page.Code == docread.CodeTextUnmapped)
}

// Recognize returns page with the text that OCR finds on it, up to limit bytes, if
// it Wants the page. It reports false if the reading has to end, and the Reader then knows why.
func (s Scans) Recognize(page docread.PDFPage, limit int) (_ docread.PDFPage, more bool) {
	if !s.Wants(page) {
		return page, true
	}
	lacking := format.Page{Number: page.Number, Text: page.Text, Err: fault.ErrNoTextLayer}
	if page.Code == docread.CodeTextUnmapped {
		lacking.Err = fault.ErrUnmapped
	}
	seen, more := s.Host.Recognize(lacking, func(b *budget.Budget) (*image.Gray, error) { return s.draw(b, page.Number) })
	if seen.Err == nil {
		page.Text, page.Structure, page.Truncated, page.Code = seen.Text, seen.Structure, false, ""
	}
	return cut(page, limit), more
}

func (s Scans) draw(b *budget.Budget, number int) (*image.Gray, error) {
	picture, err := s.decode(b, number)
	// PDFium knows more kinds of picture, and shows what is left of a damaged one.
	if s.Render == nil || !errors.Is(err, fault.ErrUnsupported) && !errors.Is(err, fault.ErrMalformed) {
		return picture, err
	}
	const bytesPerPixel = 4
	scope := b.Scope()
	defer scope.ReleaseAll()
	if !scope.Hold(bytesPerPixel * drawnPixels) {
		return nil, b.Err()
	}
	drawn, err := s.Render(b.Shared(), number, drawnPixels)
	switch {
	case b.Check() != nil:
		return nil, b.Err()
	case errors.Is(err, docread.CodeResourceExceeded):
		return nil, fault.ErrResource
	case errors.Is(err, fault.ErrSource), errors.Is(err, docread.CodeTimeout), errors.Is(err, docread.CodeCanceled):
		return nil, err
	case err != nil, drawn == nil, drawn.Rect.Empty():
		return nil, fault.ErrMalformed
	}
	return raster.Gray(b, drawn)
}

// decode returns the picture of a page that shows nothing else, or nil if it shows nothing at all.
func (s Scans) decode(b *budget.Budget, number int) (*image.Gray, error) {
	if s.Doc == nil {
		return nil, format.ErrNoDrawer
	}
	buffer := s.Doc.NewBuffer()
	defer func() {
		if !b.Overdue() { // or else a decoder may still be reading it
			buffer.Release()
		}
	}()
	picture, ok := scan.PictureOf(s.Doc, number, buffer)
	switch {
	case ok:
		return s.Host.OCR.Decode(b, &picture)
	case scan.IsEmpty(s.Doc, number), s.Doc.Meter.Err() != nil:
		return nil, stopped(s.Doc.Meter.Err())
	}
	return nil, format.ErrNoDrawer
}

// stopped returns why the parser has stopped, in a form that is not taken for the fault of one page.
func stopped(err error) error {
	if errors.Is(err, fault.ErrResource) {
		return docread.CodeResourceExceeded
	}
	return err
}
