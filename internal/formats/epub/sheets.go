package epub

import (
	"bytes"
	"io"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/html"
	"github.com/docread/docread/internal/formats/html/css"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// sheet returns the rules of a style sheet, which is read once for all chapters, or nil.
func (b *book) sheet(out *text.Builder, part *zipguard.File) *css.Sheet {
	if sheet, known := b.sheets[part]; known || part == nil {
		return sheet
	}
	sheet := budget.Alloc[css.Sheet](b.budget)
	if sheet == nil || !budget.Put(b.budget, &b.sheets, part, sheet) {
		return nil
	}
	source, ok := budget.Make[byte](b.budget, min(part.Size, css.MaxSheet))
	if !ok {
		return nil
	}
	defer budget.Free(b.budget, &source)
	n, err := readStart(part, source)
	sheet.Add(b.budget, bytes.TrimPrefix(source[:n], []byte("\ufeff")))
	if b.budget.Err() == nil && (err != nil || part.Size > css.MaxSheet) {
		out.Note(html.SheetNote)
	}
	return sheet
}

func readStart(part *zipguard.File, p []byte) (int, error) {
	content, err := part.Open()
	if err != nil {
		return 0, err
	}
	defer content.Close()
	return io.ReadFull(content, p)
}
