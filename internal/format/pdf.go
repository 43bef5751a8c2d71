package format

import (
	"context"

	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/tape"
)

// A PDFEngine is the caller's PDF extractor, in the terms of this package.
// Its functions may panic or hang.
type PDFEngine struct {
	// Version is nil if the extractor tells none.
	Version func() string
	// Text returns about limit bytes from the start of the text.
	Text func(ctx context.Context, body []byte, limit int) (string, error)
	// Pages yields the pages of req. It is nil if the extractor knows no pages.
	Pages func(ctx context.Context, body []byte, req PageRequest, yield func(Page) bool) error
	// InPlace lets Pages be given no body, since it finds the file through its PDFHost.
	InPlace bool
}

// A PageRequest names pages from 1, with 0 for the document's own first or
// last, and the bytes of text to keep of each.
type PageRequest struct {
	First, Last, Limit int
	Password           string
}

// A Page is the text of one page.
type Page struct {
	Number, Total int
	Text          string
	Structure     tape.Recording
	Truncated     bool
	// Err says why text is missing: fault.ErrNoTextLayer, fault.ErrUnmapped or
	// fault.ErrMalformed.
	Err error
}

// An InPlaceMark in the extractor type E, which embeds it, says that E needs no body.
type InPlaceMark[E any] struct{}

func (InPlaceMark[E]) marks(extractor any) bool {
	_, same := extractor.(*E)
	return same
}

// ReadsInPlace reports whether extractor is of a marked type itself. A wrapper
// that embeds one inherits the mark, but its own methods expect a body.
func ReadsInPlace(extractor any) (marked bool) {
	_ = fault.Recover(func() error { // a wrapper may embed a nil pointer
		mark, ok := extractor.(interface{ marks(extractor any) bool })
		marked = ok && mark.marks(extractor)
		return nil
	})
	return marked
}

// InPlace reports whether the file can be read at random without being in memory.
func (in *Input) InPlace() bool { return in.at != nil && !in.whole }

// PDFFacts are what is known of a PDF before its first page is read.
type PDFFacts struct {
	Metadata
	Pages int
	Note  string
}

// A PDFAttacher hands the attachments of a PDF to env. It runs on the caller's goroutine.
type PDFAttacher func(env *Env, in *Input) error

// A Relay runs a task that has the call to itself, and waits for it. It reports
// false if the call has returned, and the task was not run or not finished.
type Relay func(task func()) bool

// A PDFHost is the call as an engine of this module sees it from its own goroutine.
// It travels in the context, and so passes through whatever wraps the engine.
type PDFHost struct {
	// OCR is nil if no page is to be recognised.
	OCR       *OCR
	recognize Recognizer

	relay    Relay
	in       *Input
	size     int64
	body     []byte
	describe func(PDFFacts)
	attach   func(PDFAttacher)
}

type hostKey struct{}

// NewPDFHost returns the host of a file, whose body is nil if it is read in place.
func NewPDFHost(in *Input, body []byte, describe func(PDFFacts), attach func(PDFAttacher)) PDFHost {
	return PDFHost{in: in, size: in.Size(), body: body, describe: describe, attach: attach}
}

// Context returns ctx with h in it.
func (h PDFHost) Context(ctx context.Context, relay Relay) context.Context {
	h.relay = relay
	return context.WithValue(ctx, hostKey{}, &h)
}

// PDFHostOf returns the host in ctx, or nil if there is none or a wrapper has put another body in place of its file.
func PDFHostOf(ctx context.Context, body []byte) *PDFHost {
	h, _ := ctx.Value(hostKey{}).(*PDFHost)
	if h == nil || len(body) != len(h.body) || len(body) > 0 && &body[0] != &h.body[0] {
		return nil
	}
	return h
}

// Describe tells the call what the file says of itself.
func (h *PDFHost) Describe(facts PDFFacts) { h.relay(func() { h.describe(facts) }) }

// Attach has the call run attach after the engine has returned.
func (h *PDFHost) Attach(attach PDFAttacher) { h.relay(func() { h.attach(attach) }) }

// Size returns the size of the file.
func (h *PDFHost) Size() int64 { return h.size }

// ReadAt reads from the file, as long as the call lasts.
func (h *PDFHost) ReadAt(p []byte, offset int64) (n int, err error) {
	if !h.relay(func() { n, err = h.in.ReadAt(p, offset) }) {
		return 0, context.Canceled
	}
	return n, err
}

// Bytes loads the file, as long as the call lasts.
func (h *PDFHost) Bytes() (body []byte, err error) {
	if !h.relay(func() { body, err = h.in.Bytes() }) {
		return nil, context.Canceled
	}
	return body, err
}
