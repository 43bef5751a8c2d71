package pdf

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/pdf/content"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/pdf/internal/adapt"
)

// The fallback opens the file afresh for each call, so it gets runs of pages.
// A run ends at one of these bounds, or sooner if memory is short.
const (
	maxRunPages = 32
	maxRunBytes = 4 << 20
	runShare    = 8 // of the free memory
)

// maxFallbackFailures bounds the failed calls of the fallback for one file.
const maxFallbackFailures = 4

// An extraction is one call of ExtractPages.
type extraction struct {
	fallback docread.PDFPageExtractor
	body     []byte
	source   file.Source // takes the place of body until that is needed
	survey   *adapt.Survey
	scans    adapt.Scans
	req      docread.PDFRequest
	doc      *file.Document
	reader   *content.Reader
	yield    func(docread.PDFPage) bool

	consultation adapt.Consultation
	failures     int            // of the fallback
	doubtful     []reading      // a run of pages that wait for the fallback
	waiting      *budget.Budget // holds their text
	unmapped     int            // glyphs on the page last read
	stopped      bool           // yield returned false
}

// A reading is a page as this engine read it.
type reading struct {
	docread.PDFPage
	unmapped int // glyphs
}

func (x *extraction) pages(ctx context.Context) error {
	var ended error
	err := adapt.Pages(ctx, x.req, x.doc.Pages(), x.read, func(page docread.PDFPage) bool {
		ended = x.offer(ctx, page)
		return ended == nil && !x.stopped
	})
	if err := cmp.Or(err, ended); err != nil {
		return x.abandon(err)
	}
	if err := x.consultFallback(ctx); err != nil {
		return err
	}
	if x.stopped {
		return nil
	}
	return x.survey.Finish()
}

func (x *extraction) read(number int) (docread.PDFPage, error) {
	page := x.reader.Page(number)
	if err := x.doc.Meter.Err(); err != nil {
		return docread.PDFPage{Text: page.Text, Structure: page.Structure}, err
	}
	if page.Text != "" {
		x.doc.Meter.EarnPage()
	}
	x.unmapped = page.Unmapped
	return docread.PDFPage{Text: page.Text, Structure: page.Structure, Code: adapt.CodeOf(page.Err)}, nil
}

// offer yields a page after those that wait, or lets it wait for the fallback too.
// A fallback may know no layers, and would seem to have found the hidden text.
func (x *extraction) offer(ctx context.Context, page docread.PDFPage) error {
	m := x.doc.Meter
	if x.fallback == nil || page.Code == "" || x.scans.Wants(page) || page.Code == docread.CodeNoTextLayer || x.reader.HasHiddenLayer(page.Number) {
		if m.Err() != nil {
			x.yieldWaiting()
		} else if err := x.consultFallback(ctx); err != nil {
			return err
		}
		x.recognize(page)
		return nil
	}
	x.doubtful = append(x.doubtful, reading{page, x.unmapped})
	size := int64(len(page.Text) + tape.SizeOf(page.Structure))
	// A page that does not wait is still held by the reader.
	if len(x.doubtful) == maxRunPages || x.waiting.Held()+size > min(maxRunBytes, m.Room()/runShare) || !x.waiting.Hold(size) {
		return x.consultFallback(ctx)
	}
	return nil
}

// recognize yields a page, with the text that OCR finds if it lacks its own.
func (x *extraction) recognize(page docread.PDFPage) {
	more := true
	if !x.stopped && x.doc.Meter.Err() == nil {
		page, more = x.scans.Recognize(page, x.req.Limit)
	}
	x.stopped = x.stopped || !more
	x.emit(page)
}

func (x *extraction) emit(page docread.PDFPage) {
	x.stopped = x.stopped || !x.yield(x.survey.Complete(page, x.req.Limit))
}

// yieldWaiting yields the waiting pages as they are.
func (x *extraction) yieldWaiting() {
	for _, page := range x.doubtful {
		x.emit(page.PDFPage)
	}
	x.doubtful = nil
	x.waiting.ReleaseAll()
}

// abandon yields the waiting pages, and returns err unless the caller has had enough.
// For lack of memory it drops them, since the limit must not choose a page's text.
func (x *extraction) abandon(err error) error {
	if errors.Is(err, fault.ErrMemory) {
		x.doubtful = nil
	}
	x.yieldWaiting()
	if x.stopped {
		return nil
	}
	return err
}

// consultFallback yields each waiting page as the better of the two engines reads it.
func (x *extraction) consultFallback(ctx context.Context) error {
	for len(x.doubtful) > 0 && !x.stopped && x.failures < maxFallbackFailures {
		req := x.req
		req.First, req.Last = x.doubtful[0].Number, x.doubtful[len(x.doubtful)-1].Number
		// If the fallback fails on a page, that page keeps the code that says what it lacks.
		err := x.consult(ctx, req, func(theirs docread.PDFPage) bool {
			if len(x.doubtful) == 0 || theirs.Number != x.doubtful[0].Number || theirs.Total != x.doubtful[0].Total {
				return false
			}
			x.emit(better(x.doubtful[0], theirs, x.consultation.Doubtful.Swap(false)))
			x.doubtful = x.doubtful[1:]
			return !x.stopped
		})
		if ctx.Err() != nil || errors.Is(err, fault.ErrMemory) || errors.Is(err, fault.ErrSource) {
			return x.abandon(cmp.Or(ctx.Err(), err))
		}
		if len(x.doubtful) > 0 {
			x.failures++
			x.emit(x.doubtful[0].PDFPage)
			x.doubtful = x.doubtful[1:]
		}
	}
	x.yieldWaiting()
	return nil
}

// consult calls the fallback, which needs the whole body.
func (x *extraction) consult(ctx context.Context, req docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	if err := x.load(); err != nil {
		return err
	}
	x.consultation.Doubtful.Store(false)
	return x.fallback.ExtractPages(x.consultation.Context(ctx), x.body, req, yield)
}

// load makes the body available.
func (x *extraction) load() error {
	if x.source == nil {
		return nil
	}
	body, err := x.source.Bytes()
	if err == nil {
		x.body, x.source = body, nil
	}
	return err
}

// renderer returns the fallback's way to draw a page, or nil if it has none.
func (x *extraction) renderer() adapt.Renderer {
	fallback, ok := x.fallback.(interface {
		RenderPageWithPassword(ctx context.Context, body []byte, password string, page, maxPixels int) (*image.RGBA, error)
	})
	if !ok {
		return nil
	}
	return func(ctx context.Context, number, maxPixels int) (*image.RGBA, error) {
		if err := x.load(); err != nil {
			return nil, err
		}
		return fallback.RenderPageWithPassword(ctx, x.body, x.req.Password, number, maxPixels)
	}
}
