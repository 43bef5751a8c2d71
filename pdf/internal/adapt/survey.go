package adapt

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/pdf/catalog"
	"github.com/docread/docread/internal/pdf/file"
)

var (
	errCover    = fmt.Errorf("pdf: the pages are the cover of a protected file: %w", fault.ErrEncrypted)
	errCutShort = fmt.Errorf("pdf: the end of the file is missing: %w", fault.ErrMalformed)
)

// A Survey reads what a file holds besides its pages, and tells the Reader if one is calling.
type Survey struct {
	doc  *file.Document
	host *format.PDFHost // may be nil
	xfa  catalog.XFA
}

// NewSurvey reports the metadata of doc. It fails if the pages are not the file's content.
func NewSurvey(doc *file.Document, host *format.PDFHost) (*Survey, error) {
	if catalog.IsCover(doc) {
		return nil, errCover
	}
	s := &Survey{doc: doc, host: host, xfa: catalog.ReadXFA(doc)}
	if host != nil {
		host.Describe(format.PDFFacts{Metadata: catalog.Metadata(doc), Pages: doc.Pages(), Note: s.xfa.Note})
	}
	return s, doc.Meter.Err()
}

// Complete adds the values of an XFA form to the last page, which is cut at limit already.
func (s *Survey) Complete(page docread.PDFPage, limit int) docread.PDFPage {
	if s.xfa.Values == "" || page.Number != page.Total || page.Truncated {
		return page
	}
	if !s.doc.Meter.Hold(int64(len(page.Text) + len(s.xfa.Values))) {
		return page
	}
	page.Text, page.Structure = strings.TrimSpace(page.Text+"\n\n"+s.xfa.Values), docread.PDFStructure{}
	if page.Code == docread.CodeNoTextLayer {
		page.Code = ""
	}
	return cut(page, limit)
}

// Finish follows the last page. It lets the Reader have the embedded files, if
// there are any, and fails if the file turned out to be cut short.
func (s *Survey) Finish() error {
	cutShort := s.doc.CutShort()
	if s.host != nil && catalog.HasFiles(s.doc) {
		s.host.Attach(attach)
	}
	if cutShort {
		return errCutShort
	}
	return s.doc.Meter.Err()
}

// Within returns a Budget that counts against the limits of b, but which a bound of PDF's own stops alone. It must be closed.
func Within(b *budget.Budget) *budget.Budget {
	return budget.New(b.Shared(), budget.Limits{Memory: budget.Unlimited, Unpacked: budget.Unlimited, Entries: budget.Unlimited})
}

// attach opens the file again, since the engine's document belongs to another goroutine.
func attach(env *format.Env, in *format.Input) error {
	b := Within(env.Budget)
	defer b.Close()
	doc, err := openInput(in, env.Password, b)
	if err != nil {
		return err
	}
	return catalog.Attach(doc, env)
}

func openInput(in *format.Input, password string, b *budget.Budget) (*file.Document, error) {
	if in.InPlace() {
		return file.OpenSource(in, password, b)
	}
	body, err := in.Bytes()
	if err != nil {
		return nil, err
	}
	return file.Open(body, password, b)
}

// A Consultation is a call of a fallback, which leaves the Survey to its caller.
type Consultation struct {
	// Doubtful is set by an engine of this module before it yields a page on which it dropped or guessed any glyph.
	Doubtful atomic.Bool
	// Host is set if the fallback reads the whole file, and so has to give its scans to OCR.
	Host *format.PDFHost
}

type consultationKey struct{}

// Context returns ctx for the fallback.
func (c *Consultation) Context(ctx context.Context) context.Context {
	return context.WithValue(ctx, consultationKey{}, c)
}

// ConsultationIn returns nil unless ctx is that of a fallback.
func ConsultationIn(ctx context.Context) *Consultation {
	c, _ := ctx.Value(consultationKey{}).(*Consultation)
	return c
}
