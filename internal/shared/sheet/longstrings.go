package sheet

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/text"
)

// Any number of cells can share a long string of which little or nothing shows,
// such as one of line feeds or soft hyphens, and the limit on the text would not
// end that. What shows of it is therefore kept, and further cells get that.
const (
	longString   = 1 << 10  // bytes
	maxShortForm = 16 << 10 // bytes; cells that show more soon reach the limit on the text
)

// A stringUse is a shared string in a style.
type stringUse struct{ index, style int }

// A shortForm is what shows of a long string.
type shortForm struct {
	text  []byte // nil unless that is much shorter
	tried bool   // not before the second use, since most strings have only one
}

// longShared writes a cell that holds the long shared string p.
func (w *Writer) longShared(at Place, use stringUse, p []byte) {
	short, usedBefore := w.long[use]
	if short.text != nil {
		w.writeText(at, use.style, short.text)
		return
	}
	p = w.formatted(at, use.style, p)
	if len(p) >= longString && !short.tried {
		if usedBefore {
			short = shortForm{text: w.shorten(p), tried: true}
		}
		budget.Put(w.budget, &w.long, use, short)
	}
	w.writeText(at, use.style, p)
}

// shorten returns what a cell shows of p, or nil if that is not much shorter.
func (w *Writer) shorten(p []byte) []byte {
	shown := w.renderCell(p, text.Options{Limit: min(len(p)/2, maxShortForm)})
	if shown.Truncated {
		return nil
	}
	short := []byte(shown.Text + " ") // never empty, so that it still takes its cell
	// Markdown escapes some characters before a line end, but not before the space that it becomes.
	inStyle := text.Options{Style: w.out.Style()}
	if w.renderCell(short, inStyle).Text != w.renderCell(p, inStyle).Text || !w.budget.Hold(int64(cap(short))) {
		return nil
	}
	return short
}

func (w *Writer) renderCell(p []byte, o text.Options) text.Output {
	table := text.NewBuilder(w.budget.Context(), o)
	table.StartTable()
	table.Row()
	table.Cell()
	table.Text(p)
	return table.Finish()
}
