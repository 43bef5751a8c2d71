package sheet

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/blocks"
	"github.com/docread/docread/internal/shared/field"
	"github.com/docread/docread/internal/shared/tape"
)

// A box is a check box or an option button. It is shown in the cell that it
// lies over, since its row and column often say what it stands for.
type box struct {
	at      Place
	checked bool
	caption string
}

// boxes are the controls of a sheet.
type boxes struct {
	ahead    []box
	sorted   bool
	captions []string        // of its buttons and labels
	known    map[string]bool // the captions of all in its VML
}

var beyondAll = Place{math.MaxInt32, math.MaxInt32}

// An Anchor is where a control lies: its first column, and its top and bottom in rows and their fractions.
type Anchor struct {
	Column      int32
	Top, Bottom float64
}

// AddBox adds a check box or an option button. It must come before the sheet's cells.
func (w *Writer) AddBox(a Anchor, checked bool, caption []byte) {
	at := Place{int32(min(max((a.Top+a.Bottom)/2, 0), math.MaxInt32-1)), max(a.Column, 0)}
	budget.Append(w.perSheet, &w.boxes.ahead, box{at, checked, w.perSheet.String(bytes.TrimSpace(caption))})
}

// mark returns the sign that a check box has in a Word form.
func (b box) mark() string {
	form := field.Form{Kind: field.CheckBox}
	if b.checked {
		form.Default = 1
	}
	return form.Value(nil)
}

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Row, other.Row), cmp.Compare(p.Column, other.Column))
}

func (w *Writer) writeBoxesBefore(at Place) {
	b := &w.boxes
	if !b.sorted && len(b.ahead) > 0 {
		slices.SortStableFunc(b.ahead, budget.Comparing(w.budget, func(x, y box) int { return x.at.compare(y.at) }))
		b.sorted = true
	}
	for len(b.ahead) > 0 && b.ahead[0].at.compare(at) < 0 {
		w.writeBoxesAt(w.tables.Cell(b.ahead[0].at, blocks.Value), b.ahead[0].at)
	}
}

func (w *Writer) writeBoxesAt(to tape.Sink, at Place) {
	for b := &w.boxes; len(b.ahead) > 0 && b.ahead[0].at == at; b.ahead = b.ahead[1:] {
		to.Space()
		to.String(b.ahead[0].mark())
		to.Space()
		to.String(b.ahead[0].caption)
	}
}

func (w *Writer) writeCaptions() {
	for _, caption := range w.boxes.captions {
		w.out.Paragraph()
		w.out.Words([]byte(caption))
		w.out.Paragraph()
	}
}
