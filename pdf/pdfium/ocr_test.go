package pdfium

import (
	"context"
	"image"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/pdf"
)

// inkOCR finds one word in a picture that has any ink.
type inkOCR struct{}

func (inkOCR) Version() string { return "ink/1" }

func (inkOCR) Recognize(_ context.Context, picture image.Image) ([]docread.Word, error) {
	for _, grey := range picture.(*image.Gray).Pix {
		if grey < 128 {
			return []docread.Word{{Text: "ink", Box: image.Rect(0, 0, 60, 30)}}, nil
		}
	}
	return nil, nil
}

func TestPagesAreDrawnForOCR(t *testing.T) {
	small := func(body []byte) []byte {
		return []byte(strings.Replace(string(body), "/MediaBox[0 0 612 792]", "/MediaBox[0 692 99 792]", 1))
	}
	for name, body := range map[string][]byte{
		"outlines":        small(onePage(helvetica, "9 w 10 710 m 90 780 l S")),
		"unmapped glyphs": small(onePage(identity, show(twoByte(prose, -29))+"10 710 20 20 re f")),
	} {
		for _, extractor := range []docread.PDFPageExtractor{shared, pdf.New(shared)} {
			got := docread.New(extractor).WithOCR(inkOCR{}).Read(t.Context(), "", "", body, 100)
			if got.Text != "ink" || got.Code != "" || got.Note != "page 1 recognised by OCR" {
				t.Errorf("%s with %s: got %+v", name, extractor.Version(), got)
			}
		}
	}
}
