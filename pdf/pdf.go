// Package pdf reads the text of PDF files in pure Go.
//
// It reads what a person sees on each page: text in any direction, invisible OCR
// layers, headers and footers, and filled form fields. It infers spaces and lines
// from positions, keeps columns apart, expands ligatures, rejoins hyphenated
// words, and gives Arabic and Hebrew in logical order. It draws nothing.
//
// Behind a docread.Reader it also gives tables, headings, lists, links, metadata and
// attachments, and reads a large file in place, so that its pictures cost no memory.
// A wrapper around an Extractor is always given the whole body.
//
// The recommended set-up puts sandboxed PDFium behind it, for the few pages and
// files that it cannot read:
//
//	reader := docread.New(pdf.New(pdfium.New(pdfium.Config{})))
//
// # Security
//
// Only the objects of the pages asked for are loaded. Every inflated byte,
// object, operator and level of nesting is charged to a budget, and a file that
// exhausts it fails with docread.CodeResourceExceeded.
package pdf

import (
	"context"
	"errors"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/pdf/content"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/pdf/internal/adapt"
)

const version = "pdf-go/2"

// An Extractor is a docread.PDFPageExtractor. It is safe for concurrent use,
// and its zero value has no fallback.
type Extractor struct {
	inPlace  //nolint:unused // found by type assertion
	fallback docread.PDFPageExtractor
}

// inPlace lets a Reader leave a large file where it is.
type inPlace = format.InPlaceMark[Extractor] //nolint:unused // see Extractor

// New returns an Extractor. Its fallback, which may be nil, gets the pages that
// are damaged or whose glyphs cannot be mapped to characters, and the files whose
// structure cannot be repaired. It never gets a scan, a blank page, a page with a
// hidden layer, a file whose password is missing or wrong, or one that exhausted the budget.
//
// If the Reader has an OCR, that gets the unmapped pages instead, and a fallback
// that is PDFium draws the pages that are more than one picture.
func New(fallback docread.PDFPageExtractor) *Extractor {
	return &Extractor{fallback: fallback}
}

// Version names the engines in use: this one, then "+" and the fallback.
func (e *Extractor) Version() string {
	if e.fallback == nil {
		return version
	}
	return version + "+" + e.fallback.Version()
}

// ExtractText returns the text of body under the default limits, with a blank
// line between pages, cut between runes at limit bytes. If no page has text,
// the error is the Code that says why. Text read before an error is returned with it.
func (e *Extractor) ExtractText(ctx context.Context, body []byte, limit int) (string, error) {
	return adapt.Text(ctx, e, body, limit, "\n\n")
}

// ExtractPages calls yield for each page of req, in order, until yield returns
// false. A page's text does not depend on which pages were asked for. Every error
// wraps a docread.Code, and that of ctx if it has ended. The page on which a bound
// was passed is yielded first with the text that had been read, unless memory ran
// out, or the time did and the page is very large.
func (e *Extractor) ExtractPages(ctx context.Context, body []byte, req docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	return adapt.Request(ctx, body, req, func(ctx context.Context, req docread.PDFRequest, b *budget.Budget) error {
		host := format.PDFHostOf(ctx, body)
		x := extraction{fallback: e.fallback, body: body, req: req, yield: yield, waiting: b.Scope()}
		var err error
		if body == nil && host != nil {
			x.source = host
			x.doc, err = file.OpenSource(host, req.Password, b)
		} else {
			x.doc, err = file.Open(body, req.Password, b)
		}
		if errors.Is(err, fault.ErrMalformed) && e.fallback != nil {
			b.ReleaseAll()
			x.consultation.Host = host
			return x.consult(ctx, req, yield)
		}
		if err != nil {
			return err
		}
		x.survey, err = adapt.NewSurvey(x.doc, host)
		if err != nil {
			return err
		}
		x.scans = adapt.Scans{Host: host, Doc: x.doc, Render: x.renderer()}
		x.reader = content.NewReader(x.doc)
		return x.pages(ctx)
	})
}
