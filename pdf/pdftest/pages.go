package pdftest

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

// book is the text of each page of the file that most page checks read.
var book = []string{"Page of Alex", "", "Page of Sam\nin two lines", "Page of Robin"}

var pageChecks = []check[docread.PDFPageExtractor]{
	{"has a version", func(_ context.Context, e docread.PDFPageExtractor) error {
		if e.Version() == "" {
			return errors.New("it is empty")
		}
		return nil
	}},
	{"yields every page, a scanned one with its code", yields(0, 0, 1, 2, 3, 4)},
	{"starts at First", yields(3, 0, 3, 4)},
	{"ends at Last", yields(0, 2, 1, 2)},
	{"yields a single page", yields(3, 3, 3)},
	{"ends at the last page when Last is beyond it", yields(4, math.MaxInt, 4)},
	{"yields nothing when First is beyond the last page", yields(5, 0)},
	{"yields nothing when First is beyond Last", yields(3, 2)},
	{"stops when yield returns false", stopsWhenTold},
	{"stops between pages when the context ends", stopsBetweenPages},
	{"cuts each page at Limit and says so", cutsPages},
	{"reports a password before any page", func(ctx context.Context, e docread.PDFPageExtractor) error {
		pages, err := collect(ctx, e, extracttest.PDFWithPassword("secret", "Alex"), docread.PDFRequest{Limit: noLimit})
		if len(pages) > 0 {
			return fmt.Errorf("got %+v", pages)
		}
		return wantError(err, docread.CodeEncrypted)
	}},
}

func collect(ctx context.Context, e docread.PDFPageExtractor, body []byte, req docread.PDFRequest) (pages []docread.PDFPage, err error) {
	err = e.ExtractPages(ctx, body, req, func(page docread.PDFPage) bool {
		pages = append(pages, page)
		return true
	})
	return pages, err
}

// yields returns a check that pages first to last of book are those numbered want.
func yields(first, last int, want ...int) func(context.Context, docread.PDFPageExtractor) error {
	return func(ctx context.Context, e docread.PDFPageExtractor) error {
		pages, err := collect(ctx, e, extracttest.PDF(book...), docread.PDFRequest{First: first, Last: last, Limit: noLimit})
		if err != nil {
			return err
		}
		if !slices.EqualFunc(pages, want, isPageOfBook) {
			return fmt.Errorf("got %+v, want the pages %v of %q", pages, want, book)
		}
		return nil
	}
}

func isPageOfBook(page docread.PDFPage, number int) bool {
	want := docread.PDFPage{Number: number, Total: len(book), Text: page.Text, Structure: page.Structure}
	if book[number-1] == "" {
		want.Code = docread.CodeNoTextLayer
	}
	return page == want && wantWords(page.Text, book[number-1]) == nil
}

func stopsWhenTold(ctx context.Context, e docread.PDFPageExtractor) error {
	calls := 0
	err := e.ExtractPages(ctx, extracttest.PDF(book...), docread.PDFRequest{Limit: noLimit}, func(docread.PDFPage) bool {
		calls++
		return false
	})
	if calls != 1 {
		return fmt.Errorf("yield was called %d times", calls)
	}
	return err
}

func stopsBetweenPages(ctx context.Context, e docread.PDFPageExtractor) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err := e.ExtractPages(ctx, extracttest.PDF(book...), docread.PDFRequest{Limit: noLimit}, func(docread.PDFPage) bool {
		cancel()
		return true
	})
	return wantError(err, docread.CodeCanceled, context.Canceled)
}

func cutsPages(ctx context.Context, e docread.PDFPageExtractor) error {
	body := extracttest.PDF("éééééééééééé", "Sam")
	whole, err := collect(ctx, e, body, docread.PDFRequest{Limit: noLimit})
	if err != nil {
		return err
	}
	for _, limit := range []int{10, 11} {
		pages, err := collect(ctx, e, body, docread.PDFRequest{Limit: limit})
		if err != nil {
			return err
		}
		if len(pages) != 2 || len(whole) != 2 || !pages[0].Truncated || pages[1] != whole[1] {
			return fmt.Errorf("a limit of %d gives %+v, want only the first of %+v cut", limit, pages, whole)
		}
		if err := wantCut(pages[0].Text, whole[0].Text, limit); err != nil {
			return err
		}
	}
	return nil
}
