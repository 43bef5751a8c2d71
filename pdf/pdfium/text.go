package pdfium

import (
	"errors"
	"unicode"

	pdfiumerrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/format/budget"
)

// A reading is the raw text of a page, or of its form fields.
type reading struct {
	text     string
	unmapped int  // glyphs without a character, which text leaves out
	guessed  bool // text holds the codes of such glyphs instead
	cut      bool // there is more than text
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
	body, err := d.read(page, limit, b)
	if err != nil {
		return docread.PDFPage{}, false, err
	}
	var fields reading
	if !body.cut {
		fields, err = d.readFields(page, limit, b)
		if err != nil {
			return docread.PDFPage{}, false, err
		}
	}
	result := docread.PDFPage{Text: tidy(body.text+"\n"+fields.text, b), Truncated: body.cut || fields.cut}
	if err := b.Err(); err != nil {
		return docread.PDFPage{}, false, err
	}
	unmapped := body.unmapped + fields.unmapped
	switch {
	case unmapped*unmappedShare > unmapped+countVisible(result.Text):
		result.Code = docread.CodeTextUnmapped
	case result.Text == "":
		result.Code = docread.CodeNoTextLayer
	}
	_, err = d.lib.FPDF_ClosePage(&requests.FPDF_ClosePage{Page: *page.ByReference})
	return result, unmapped > 0 || body.guessed || fields.guessed, err
}

// read returns enough of the text of page to fill limit bytes.
func (d *document) read(page requests.Page, limit int, b *budget.Budget) (reading, error) {
	loaded, err := d.lib.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return reading{}, err
	}
	chars, err := d.lib.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil {
		return reading{}, err
	}
	// Tidying takes out little more than the first half of each CR LF.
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
	r := decode(glyphs)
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
