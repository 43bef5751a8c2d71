// Package sheet holds what the readers of Excel's formats share, so that a
// workbook reads the same in each: cells and rows, shared strings, styles and links.
package sheet

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/numfmt"
	"github.com/docread/docread/text"
)

// A Place is a cell's position, counted from 0.
type Place struct{ Row, Column int32 }

// A Writer shows the cells of one workbook as tables, in the order that they come.
type Writer struct {
	Epoch   numfmt.Epoch
	Strings Strings
	Styles  Styles
	Links   Links  // of the current sheet
	Merges  Merges // likewise

	out      *text.Builder
	budget   *budget.Budget
	perSheet *budget.Budget // holds what is dropped at a sheet's end
	open     bool           // a table is
	last     Place          // of the last cell in it
	buffer   []byte         // a number or word; numfmt.MaxCode bounds it
	joined   []byte         // room for a text with what its format puts around it
	long     map[stringUse]shortForm
}

// NewWriter returns a Writer to out, whose budget holds all that it keeps.
func NewWriter(out *text.Builder) *Writer {
	b := budget.Of(out)
	perSheet := b.Scope()
	return &Writer{
		Strings: Strings{budget: b}, Styles: Styles{budget: b},
		Links: Links{budget: perSheet}, Merges: Merges{budget: perSheet},
		out: out, budget: b, perSheet: perSheet, buffer: make([]byte, 0, 64),
	}
}

func (w *Writer) endSheet() {
	w.EndTable()
	w.Links, w.Merges = Links{budget: w.perSheet}, Merges{budget: w.perSheet}
	w.perSheet.ReleaseAll()
}

// WantsLinks reports whether it is worth filling Links for a sheet of size bytes.
func (w *Writer) WantsLinks(size int64) bool {
	return w.out.Style() == text.StyleMarkdown && size <= MaxLinkSearch
}

// EndTable ends the cells. It must come before any other text of the sheet, and at its end.
func (w *Writer) EndTable() {
	if w.open {
		w.out.EndTable()
		w.open = false
	}
}

// Number writes a cell that holds a number or a date.
func (w *Writer) Number(at Place, style int, n numfmt.Number) {
	w.buffer = w.Format(style).Append(w.buffer[:0], n, w.Epoch)
	w.Shown(at, w.buffer)
}

// Float is Number for a binary value.
func (w *Writer) Float(at Place, style int, v float64) {
	if n, finite := numfmt.Float(v); finite {
		w.Number(at, style, n)
	} else {
		w.Error(at, errorNumber)
	}
}

// Text writes a cell that holds text.
func (w *Writer) Text(at Place, style int, p []byte) {
	w.Shown(at, w.formatted(at, style, p))
}

// formatted returns a cell's text as its style shows it.
func (w *Writer) formatted(at Place, style int, p []byte) []byte {
	if style == 0 || len(p) == 0 { // the default style does not load the others
		return p
	}
	before, after, shown := w.Format(style).Text()
	if !shown {
		p = nil
	}
	if before == "" && after == "" {
		return p
	}
	// The Builder charges for the copy, so none is made that it would not get.
	if w.covered(at) || !budget.Grow(w.budget, &w.joined, len(before)+len(p)+len(after)) {
		return nil
	}
	return append(append(append(w.joined, before...), p...), after...)
}

func (w *Writer) covered(at Place) bool { return w.Merges.Any() && w.Merges.covers(at) }

// Shared writes a cell that holds a shared string.
func (w *Writer) Shared(at Place, style, index int) {
	p, err := w.Strings.get(index)
	if err != nil && !w.out.Done() {
		w.out.Lost("the text that cells share", err)
	}
	if len(p) >= longString {
		w.longShared(at, stringUse{index, style}, p)
		return
	}
	w.Text(at, style, p)
}

// Bool writes a cell that holds a truth value.
func (w *Writer) Bool(at Place, value bool) {
	if value {
		w.word(at, "TRUE")
	} else {
		w.word(at, "FALSE")
	}
}

// Error writes a cell that holds an error, given by its code in the binary formats.
func (w *Writer) Error(at Place, code byte) {
	name, known := errorNames[code]
	if !known {
		name = errorNames[errorMissing]
	}
	w.word(at, name)
}

func (w *Writer) word(at Place, s string) {
	w.buffer = append(w.buffer[:0], s...)
	w.Shown(at, w.buffer)
}

// Shown writes a cell that shows p, whatever its style.
func (w *Writer) Shown(at Place, p []byte) {
	if len(p) == 0 || w.covered(at) {
		return
	}
	if !w.open || at.Row != w.last.Row {
		if !w.open {
			w.out.StartTable()
		}
		w.out.Row()
		w.open, w.last.Column = true, -1
	}
	if empty := at.Column - 1 - w.last.Column; empty > 0 {
		w.out.SkipCells(int(empty))
	}
	w.out.Cell()
	w.last = at
	if w.Links.Any() && w.Links.targets[at] != "" {
		w.out.StartLink(w.Links.targets[at])
		w.out.Text(p)
		w.out.EndLink()
		return
	}
	w.out.Text(p)
}

// Format returns the number format of a style, and charges for applying it to
// one cell. Once the budget has stopped, that is General.
func (w *Writer) Format(style int) *numfmt.Format {
	s := &w.Styles
	if s.Load != nil {
		load := s.Load
		s.Load = nil
		w.out.Lost("the number formats", load())
	}
	format := s.format(style)
	if !w.budget.Work(budget.Step + format.Work()) {
		return nil
	}
	return format
}
