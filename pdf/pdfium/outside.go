package pdfium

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

// An outside is a file as the bounded Go parser sees it, for what PDFium's
// interface does not tell: XMP, XFA data, and the layer that a text is on.
type outside struct {
	doc    *file.Document
	survey *adapt.Survey
	reader *content.Reader
}

// readOutside returns nil for a file that the Go parser gives up on, or sees other pages in.
func readOutside(ctx context.Context, body []byte, password string, pages int, b *budget.Budget) (*outside, error) {
	doc, err := file.Open(body, password, b)
	if err != nil || doc.Pages() != pages {
		return nil, decisive(err)
	}
	survey, err := adapt.NewSurvey(doc, format.PDFHostOf(ctx, body))
	if errors.Is(err, fault.ErrEncrypted) {
		return nil, err
	} else if err != nil {
		return nil, decisive(err)
	}
	return &outside{doc, survey, content.NewReader(doc)}, nil
}

// decisive keeps a lack of memory, since the limit must not choose the text, and drops other errors.
func decisive(err error) error {
	if errors.Is(err, fault.ErrMemory) {
		return err
	}
	return nil
}

// pages yields the pages that read gives, but reads those with a hidden layer itself, since PDFium's text holds every layer.
func (o *outside) pages(ctx context.Context, req docread.PDFRequest, read adapt.PageReader, scans adapt.Scans, yield func(docread.PDFPage) bool) error {
	wanted := true
	scans.Doc = o.doc
	err := adapt.Pages(ctx, req, o.doc.Pages(), func(number int) (docread.PDFPage, error) {
		layered := o.reader.HasHiddenLayer(number)
		if err := o.doc.Meter.Err(); err != nil {
			return docread.PDFPage{}, err
		}
		if !layered {
			return read(number)
		}
		page := o.reader.Page(number)
		o.doc.Meter.EarnPage()
		return docread.PDFPage{Text: page.Text, Structure: page.Structure, Code: adapt.CodeOf(page.Err)}, o.doc.Meter.Err()
	}, func(page docread.PDFPage) bool {
		page, wanted = scans.Recognize(page, req.Limit)
		wanted = wanted && yield(o.survey.Complete(page, req.Limit))
		return wanted
	})
	if err != nil || !wanted {
		return err
	}
	return o.survey.Finish()
}
