package pdfium

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	gopdfium "github.com/klippa-app/go-pdfium"
	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/pdf/crypt"
	"github.com/docread/docread/pdf/internal/adapt"
)

var errWrongPassword = fmt.Errorf("pdfium: %w: %w", docread.CodeEncrypted, fault.ErrWrongPassword)

// A document is a file that is open in a sandbox of its own. After an error of
// any of its methods the sandbox may have trapped, and is only fit to close.
type document struct {
	lib    gopdfium.Pdfium
	memory *memory
	stop   context.CancelFunc
	file   *bytes.Reader
	ref    references.FPDF_DOCUMENT
	pages  int
}

// open returns body as a document that works until ctx ends.
func (e *engine) open(ctx context.Context, body []byte, password string) (*document, error) {
	reserved, err := reserve(e.ceiling)
	if err != nil {
		return nil, fmt.Errorf("pdfium: %w: %w", docread.CodeResourceExceeded, err)
	}
	ctx, stop := context.WithCancel(ctx)
	d := &document{memory: &memory{reserved: reserved}, stop: stop, file: bytes.NewReader(body)}
	d.lib, err = e.instantiate(ctx, d.memory)
	if err != nil {
		defer d.close()
		if ended := adapt.Ended(ctx); ended != nil {
			return nil, ended
		}
		if errors.Is(err, context.Canceled) {
			return nil, errClosed
		}
		return nil, fmt.Errorf("pdfium: %w: %w", docread.CodeUnsupported, err)
	}
	if err := d.explain(ctx, d.load(body, password)); err != nil {
		d.close()
		return nil, err
	}
	return d, nil
}

// unlock opens body with each spelling of password in turn.
func (d *document) unlock(body []byte, password string) error {
	for i, spelling := range crypt.Spellings(password) {
		request := requests.OpenDocument{File: &body, Password: &spelling}
		// The copy of a failed attempt stays in the sandbox.
		if i > 0 || len(body) > len(d.memory.reserved)/copiedFileShare {
			request = requests.OpenDocument{FileReader: d.file, FileReaderSize: int64(len(body)), Password: &spelling}
		}
		opened, err := d.lib.OpenDocument(&request)
		if err == nil {
			d.ref = opened.Document
		}
		if !errors.Is(err, pdfiumerrors.ErrPassword) || password == "" {
			return err
		}
	}
	return errWrongPassword
}

func (d *document) load(body []byte, password string) error {
	if err := d.unlock(body, password); err != nil {
		return err
	}
	count, err := d.lib.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.ref})
	if err != nil {
		return err
	}
	d.pages = count.PageCount
	return nil
}

func (d *document) close() {
	// With the context ended, go-pdfium drops its handles and runs no more of
	// the module, which could loop after a trap.
	d.stop()
	if d.lib != nil {
		_ = d.lib.Close()
	}
	d.file.Reset(nil) // go-pdfium keeps the reader of a file that trapped while loading
	release(d.memory.reserved)
}

// explain turns the outcome of work on d into a code. It drops go-pdfium's
// message, which for a trap is a dump of the sandbox's stack.
func (d *document) explain(ctx context.Context, err error) error {
	switch {
	// go-pdfium drops the errors of some calls, so an interrupted one may look sound.
	case ctx.Err() != nil:
		return adapt.Ended(ctx)
	case errors.Is(err, fault.ErrMemory), errors.Is(err, fault.ErrWrongPassword):
		return err
	// Memory can run out without an error: PDFium skips some of what it cannot allocate.
	case d.memory.exhausted, errors.Is(err, docread.CodeResourceExceeded):
		return docread.CodeResourceExceeded
	case errors.Is(err, pdfiumerrors.ErrPassword), errors.Is(err, pdfiumerrors.ErrSecurity):
		return docread.CodeEncrypted
	case err != nil:
		return docread.CodeMalformed
	}
	return nil
}

// loadPage parses a page, counted from 1.
func (d *document) loadPage(number int) (requests.Page, error) {
	loaded, err := d.lib.FPDF_LoadPage(&requests.FPDF_LoadPage{Document: d.ref, Index: number - 1})
	if err != nil {
		return requests.Page{}, err
	}
	return requests.Page{ByReference: &loaded.Page}, nil
}
