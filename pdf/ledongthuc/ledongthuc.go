// Package ledongthuc reads PDFs with github.com/ledongthuc/pdf, for services
// whose rules were written against that library's text. New work should use
// package pdf, which finds more of the text.
//
// A page's text is what the library's Page.GetPlainText gives, made valid
// UTF-8. Words that are set apart only by position run together, text inside
// form XObjects and form fields is missed, and PDF 2.0, AES-256 and files that
// need repair are refused. A password must be the user's, not the owner's.
//
// # Security
//
// Use this package for trusted files only. The library has no bounds: a file of
// a few hundred bytes can make it loop, overflow the stack or run out of memory,
// and the last two end the process. The adapter first walks the file's structure
// with docread's own bounded parser, which turns away the known files of that
// kind, recovers from panics, and stops the library at its next read of the file
// once the context ends. None of that is a guarantee.
package ledongthuc

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/ledongthuc/pdf"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/crypt"
	"github.com/docread/docread/internal/pdf/precheck"
	"github.com/docread/docread/pdf/internal/adapt"
)

// An Extractor is a docread.PDFPageExtractor on github.com/ledongthuc/pdf. It is
// safe for concurrent use.
type Extractor struct{}

// New returns an Extractor.
func New() *Extractor { return &Extractor{} }

// Version returns "ledongthuc/2". The number rises when the text changes.
func (*Extractor) Version() string { return "ledongthuc/2" }

// ExtractText returns up to limit bytes of the text of body. As in the library's
// Reader.GetPlainText, nothing is put between pages; unlike there, each page is
// read with its own fonts. If no page has text, the error is the code that says
// why.
func (e *Extractor) ExtractText(ctx context.Context, body []byte, limit int) (string, error) {
	return adapt.Text(ctx, e, body, limit, "")
}

// ExtractPages calls yield for each page of req, in order, until yield returns
// false. Every error wraps a docread.Code.
func (*Extractor) ExtractPages(ctx context.Context, body []byte, req docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	return adapt.Request(ctx, body, req, func(ctx context.Context, req docread.PDFRequest, b *budget.Budget) error {
		if err := precheck.Check(body, req.Password, b); err != nil {
			return cmp.Or(ctx.Err(), err)
		}
		b.ReleaseAll()
		return readPages(ctx, body, req, yield)
	})
}

func readPages(ctx context.Context, body []byte, req docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	var file *pdf.Reader
	var total int
	err := guard(ctx, func() (err error) {
		file, err = pdf.NewReaderEncrypted(watched{ctx, bytes.NewReader(body)}, int64(len(body)), spellings(req.Password))
		if err != nil {
			return err
		}
		if file.Trailer().Key("Root").Key("Pages").Kind() != pdf.Dict {
			return docread.CodeMalformed
		}
		total = file.NumPage()
		return nil
	})
	if err != nil {
		return err
	}
	return adapt.Pages(ctx, req, total, adapt.UntilBadRun(func(number int) (docread.PDFPage, error) {
		return readPage(ctx, file, number)
	}), yield)
}

// spellings returns each spelling of password in turn, and then nothing, which ends the library's attempts.
func spellings(password string) func() string {
	left := crypt.Spellings(password)
	return func() (next string) {
		if len(left) > 0 {
			next, left = left[0], left[1:]
		}
		return next
	}
}

func readPage(ctx context.Context, file *pdf.Reader, number int) (docread.PDFPage, error) {
	var text string
	err := guard(ctx, func() (err error) {
		page := file.Page(number)
		if page.V.IsNull() {
			return docread.CodeMalformed
		}
		text, err = page.GetPlainText(nil)
		return err
	})
	switch {
	case errors.Is(err, docread.CodeMalformed):
		return docread.PDFPage{Code: docread.CodeMalformed}, nil
	case err != nil:
		return docread.PDFPage{}, err
	case strings.TrimSpace(text) == "":
		return docread.PDFPage{Code: docread.CodeNoTextLayer}, nil
	}
	return docread.PDFPage{Text: strings.ToValidUTF8(text, "\uFFFD")}, nil
}

// guard calls the library and turns its error or panic into a code. The
// library's messages are dropped, since they quote the file.
func guard(ctx context.Context, call func() error) (err error) {
	defer func() {
		panicked := recover() != nil
		switch {
		case ctx.Err() != nil:
			err = adapt.Ended(ctx)
		case errors.Is(err, pdf.ErrInvalidPassword):
			err = docread.CodeEncrypted
		case err != nil || panicked:
			err = docread.CodeMalformed
		}
	}()
	return call()
}

// A watched file fails once its context ends. The library caches no object, so
// nearly every loop of it comes back here.
type watched struct {
	ctx  context.Context
	file *bytes.Reader
}

func (w watched) ReadAt(p []byte, offset int64) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.file.ReadAt(p, offset)
}
