package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"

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

var errCutShort = fmt.Errorf("pdf: the end of the file is missing: %w", fault.ErrMalformed)

// An extraction is one call of ExtractPages.
type extraction struct {
	fallback docread.PDFPageExtractor
	body     []byte
	req      docread.PDFRequest
	doc      *file.Document
	reader   *content.Reader
	yield    func(docread.PDFPage) bool

	failures int            // of the fallback
	doubtful []reading      // a run of pages that wait for the fallback
	waiting  *budget.Budget // holds their text
	unmapped int            // glyphs on the page last read
	stopped  bool           // yield returned false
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
	if x.doc.CutShort() && !x.stopped {
		return errCutShort
	}
	return nil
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
func (x *extraction) offer(ctx context.Context, page docread.PDFPage) error {
	m := x.doc.Meter
	if x.fallback == nil || page.Code == "" || page.Code == docread.CodeNoTextLayer {
		if m.Err() != nil {
			x.yieldWaiting()
		} else if err := x.consultFallback(ctx); err != nil {
			return err
		}
		x.emit(page)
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

func (x *extraction) emit(page docread.PDFPage) {
	x.stopped = x.stopped || !x.yield(page)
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
		err := x.fallback.ExtractPages(ctx, x.body, req, func(theirs docread.PDFPage) bool {
			if len(x.doubtful) == 0 || theirs.Number != x.doubtful[0].Number || theirs.Total != x.doubtful[0].Total {
				return false
			}
			x.emit(better(x.doubtful[0], theirs))
			x.doubtful = x.doubtful[1:]
			return !x.stopped
		})
		if ctx.Err() != nil || errors.Is(err, fault.ErrMemory) {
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

// better chooses between two readings of a page. An engine that passes over
// damage or unmapped glyphs in silence has not read them, so theirs must hold
// more text: at least half of what is known to be missing.
func better(ours reading, theirs docread.PDFPage) docread.PDFPage {
	if visible(theirs.Text) <= visible(ours.Text)+ours.unmapped/2 && !theirs.Truncated || theirs.Text == "" {
		return ours.PDFPage
	}
	if theirs.Code != "" && ours.Code == docread.CodeTextUnmapped {
		return ours.PDFPage // what it adds may be guesses
	}
	if ours.Code == docread.CodeMalformed && ours.Text != "" {
		theirs.Code = ours.Code
	}
	return theirs
}

func visible(text string) (n int) {
	for _, r := range text {
		if r > ' ' && r != '\uFFFD' {
			n++
		}
	}
	return n
}
