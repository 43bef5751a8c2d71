package docread

import (
	"context"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/tape"
)

// A PDFTextExtractor reads the text of a PDF. It must be safe for concurrent
// use and must not change body.
type PDFTextExtractor interface {
	// ExtractText stops once it has produced limit bytes. An error means the
	// text could not be read.
	ExtractText(ctx context.Context, body []byte, limit int) (string, error)
}

// A PDFPageExtractor is the optional upgrade of a PDFTextExtractor that gives
// a Section per page. The Reader finds it by type assertion.
//
// An error of either extracting method may wrap a Code; any other error is
// reported as CodeMalformed.
type PDFPageExtractor interface {
	PDFTextExtractor
	// ExtractPages calls yield for each page of req, in order, until yield
	// returns false. A page without text is yielded too, with its Code.
	ExtractPages(ctx context.Context, body []byte, req PDFRequest, yield func(PDFPage) bool) error
	// Version names the engines in use. It changes when their text does.
	Version() string
}

// A PDFRequest names the pages to extract and what they may cost.
type PDFRequest struct {
	// First and Last are pages, from 1; 0 is the document's own.
	First, Last int
	// Limit is the bytes of text to keep of any one page. The Reader passes
	// the same value whatever its caller's limit, so that a page always reads
	// the same.
	Limit  int
	Limits Limits
	// Password opens an encrypted file, as its user's or its owner's.
	Password string
}

// A PDFPage is the text of one page.
type PDFPage struct {
	Number, Total int
	// Text has a line feed between lines, and may have a blank line between
	// blocks.
	Text string
	// Truncated reports that Text was cut at PDFRequest.Limit.
	Truncated bool
	// Code says why text is missing: CodeNoTextLayer, CodeTextUnmapped or
	// CodeMalformed.
	Code Code
	// Structure has the headings, lists, tables and links of Text. It counts only while
	// Text is as the engine gave it. Any other Text is read as lines.
	Structure PDFStructure
}

// A PDFStructure is a recording of what a page holds, which only the engines of
// this module make. It is comparable, and its zero value is none.
type PDFStructure = tape.Recording

// engine returns r's extractor in the terms of the format readers, or nil if it has none.
func (r *Reader) engine(limits Limits) *format.PDFEngine {
	if r.pdf == nil {
		return nil
	}
	engine := &format.PDFEngine{Text: r.pdf.ExtractText, InPlace: format.ReadsInPlace(r.pdf)}
	if versioned, ok := r.pdf.(interface{ Version() string }); ok {
		engine.Version = versioned.Version
	}
	if paged, ok := r.pdf.(PDFPageExtractor); ok {
		engine.Pages = func(ctx context.Context, body []byte, req format.PageRequest, yield func(format.Page) bool) error {
			asked := PDFRequest{First: req.First, Last: req.Last, Limit: req.Limit, Limits: limits, Password: req.Password}
			return paged.ExtractPages(ctx, body, asked, func(page PDFPage) bool {
				return yield(format.Page{Number: page.Number, Total: page.Total, Text: page.Text, Structure: page.Structure, Truncated: page.Truncated, Err: page.fault()})
			})
		}
	}
	return engine
}

// fault returns the sentinel that p's Code stands for.
func (p PDFPage) fault() error {
	switch p.Code {
	case "":
		return nil
	case CodeNoTextLayer:
		return fault.ErrNoTextLayer
	case CodeTextUnmapped:
		return fault.ErrUnmapped
	}
	return fault.ErrMalformed
}
