package pdfium

import (
	"errors"
	"math"
	"unicode"

	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/layout"
	"github.com/docread/docread/internal/shared/tape"
)

// A reading is what came of giving the layout the glyphs of a page, or of its form fields.
type reading struct {
	unmapped int  // glyphs without a character, which are left out
	guessed  bool // the codes of such glyphs stand for them instead
	cut      bool // there are more glyphs
}

// A sheet is the layout of the page at hand.
type sheet struct {
	*layout.Page
	bounds [4]float64
	limit  int // the bytes of text that are wanted
	budget *budget.Budget
}

// boundsOf returns what shows of a page. If that is not known, all does.
func (d *document) boundsOf(page requests.Page) [4]float64 {
	got, err := d.lib.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: page})
	if err != nil || got.Rect.Left >= got.Rect.Right || got.Rect.Bottom >= got.Rect.Top {
		return [4]float64{-math.MaxFloat32, -math.MaxFloat32, math.MaxFloat32, math.MaxFloat32}
	}
	return [4]float64{float64(got.Rect.Left), float64(got.Rect.Bottom), float64(got.Rect.Right), float64(got.Rect.Top)}
}

// pageText returns the text of a page, which may be longer than limit, and whether
// any of its glyphs was left out or guessed.
func (d *document) pageText(number, limit int, b *budget.Budget) (_ docread.PDFPage, doubtful bool, _ error) {
	page, err := d.loadPage(number)
	if errors.Is(err, pdfiumerrors.ErrPage) {
		return docread.PDFPage{Code: docread.CodeMalformed}, false, nil
	} else if err != nil {
		return docread.PDFPage{}, false, err
	}
	s := sheet{bounds: d.boundsOf(page), limit: limit, budget: b}
	s.Page = layout.NewPage(s.bounds, b, b)
	defer s.Release()
	body, err := d.read(page, s)
	if err != nil {
		return docread.PDFPage{}, false, err
	}
	d.readLinks(page, s)
	if err := d.readRules(page, s); err != nil {
		return docread.PDFPage{}, false, err
	}
	var fields reading
	if !body.cut {
		fields, err = d.readFields(page, s)
		if err != nil {
			return docread.PDFPage{}, false, err
		}
	}
	laidOut := s.Read(nil)
	result := docread.PDFPage{Text: laidOut.Text, Structure: laidOut.Structure, Truncated: body.cut || fields.cut}
	b.Hold(int64(len(result.Text) + tape.SizeOf(result.Structure))) // beyond the life of s
	if err := b.Err(); err != nil {
		return docread.PDFPage{}, false, err
	}
	unmapped := body.unmapped + fields.unmapped
	switch {
	case laidOut.Missing > 0, unmapped*unmappedShare > unmapped+countVisible(result.Text):
		result.Code = docread.CodeTextUnmapped
	case result.Text == "":
		result.Code = docread.CodeNoTextLayer
	}
	_, err = d.lib.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: *page.ByReference})
	return result, unmapped > 0 || body.guessed || fields.guessed, err
}

// read gives s enough of the glyphs of page to fill its limit.
func (d *document) read(page requests.Page, s sheet) (reading, error) {
	limit, b := s.limit, s.budget.Scope()
	defer b.ReleaseAll()
	loaded, err := d.lib.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return reading{}, err
	}
	chars, err := d.lib.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil {
		return reading{}, err
	}
	// The layout takes out little more than the first half of each CR LF.
	count := chars.Count
	if count/2 > limit && count > minGlyphsRead {
		count = max(2*limit, minGlyphsRead)
	}
	if !b.Hold(bytesPerGlyph * int64(max(count, 0))) {
		return reading{}, b.Err()
	}
	glyphs, err := d.glyphs(loaded.TextPage, count)
	if err != nil {
		return reading{}, err
	}
	r := decode(glyphs, b)
	p := placer{document: d, text: loaded.TextPage, budget: b, page: s.Page, glyphs: glyphs}
	if err := p.placeAll(); err != nil {
		return reading{}, err
	}
	r.cut = count < chars.Count
	_, err = d.lib.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage})
	return r, err
}

func countVisible(text string) (n int) {
	for _, r := range text {
		if !unicode.IsSpace(r) {
			n++
		}
	}
	return n
}
