package rtf

import (
	"math"
	"slices"

	"github.com/docread/docread/internal/shared/tape"
)

// A table follows the outermost table of a story. The Builder flattens nested
// ones, so for them a space between cells is enough.
//
// RTF has no column spans: a merged cell is just wider. The borders of all rows
// within the look-ahead make up the columns, as they do when Word saves DOCX.
type table struct {
	open, inRow, inCell bool

	left   int32   // of the row being defined
	rights []int32 // of its cells
	grid   []int32 // all borders so far, in order
	cells  []int   // where the row's Cell events are on the tape; negative once played
	spans  []span
}

// A span is the extent of the cell before the Cell event at a tape's position.
type span struct {
	position    int
	left, right int32
}

// sameBorder is the distance in twips within which borders count as one.
const sameBorder = 30

func (t *table) defineCell(right int32) {
	if len(t.rights) < maxColumns {
		t.rights = append(t.rights, right)
	}
}

// enterCell opens whatever of table, row and cell is not open.
func (t *table) enterCell(out *tape.Events) {
	if !t.open {
		out.Mark(tape.StartTable)
	}
	if !t.inRow {
		out.Mark(tape.Row)
	}
	if !t.inCell {
		if position := out.Reserve(tape.Cell); len(t.cells) < maxColumns {
			t.cells = append(t.cells, position)
		}
	}
	t.open, t.inRow, t.inCell = true, true, true
}

// endRow applies the row's definition, which may come before or after its cells.
func (t *table) endRow() {
	left := t.left
	if len(t.cells) > 0 && t.cells[0] >= 0 && left > 0 { // the row starts in a later column
		t.spans = append(t.spans, span{t.cells[0], math.MinInt32, min(left, math.MaxInt32-2*sameBorder) + 2*sameBorder})
	}
	for i, right := range t.rights[:min(len(t.rights), len(t.cells))] {
		if first, last := t.between(int64(right)-sameBorder, int64(right)+sameBorder); first == last && len(t.grid) < maxColumns {
			t.grid = slices.Insert(t.grid, first, right)
		}
		if i+1 < len(t.cells) && t.cells[i+1] >= 0 {
			t.spans = append(t.spans, span{t.cells[i+1], left, right})
		}
		left = right
	}
	t.inRow, t.inCell, t.cells = false, false, t.cells[:0]
}

// between returns the range of the grid's borders from low up to high.
func (t *table) between(low, high int64) (first, last int) {
	first, _ = slices.BinarySearch(t.grid, int32(min(max(low, math.MinInt32), math.MaxInt32)))
	last, _ = slices.BinarySearch(t.grid, int32(min(max(high, math.MinInt32), math.MaxInt32)))
	return first, max(first, last)
}

// align writes the spans into the tape, which may then be played.
func (t *table) align(out tape.Events) {
	for _, s := range t.spans {
		first, last := t.between(int64(s.left)+sameBorder+1, int64(s.right)-sameBorder)
		out.SetNumber(s.position, last-first)
	}
	t.spans = t.spans[:0]
	for i := range t.cells {
		t.cells[i] = -1
	}
}

func (t *table) end(out *tape.Events) {
	if !t.open {
		return
	}
	t.endRow()
	t.align(*out)
	out.Mark(tape.EndTable)
	t.open, t.grid = false, t.grid[:0]
}
