package rtf

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/grid"
	"github.com/docread/docread/internal/shared/tape"
)

// A table follows the outermost table of a story, and those within it.
// The borders of all rows within the look-ahead make up the columns.
type table struct {
	budget *budget.Budget

	open, inRow, inCell bool
	clamped             bool // a cell spanned more than maxSpan

	left   int32     // of the row being defined
	rights []int32   // of its cells
	grid   grid.Grid // all right borders so far
	cells  []int     // where the row's Cell events are on the tape; negative once played
	spans  []span
	inner  grid.Inner
}

// A span is the extent of the cell before the Cell event at a tape's position.
type span struct {
	position    int
	left, right int32
	isIndent    bool // there is no such cell, and the row starts at right
}

// sameBorder is the distance in twips within which borders count as one.
const sameBorder = 30

// maxSpan is the empty cells that a reserved event has room for. Word allows fewer.
const maxSpan = 127

func newTable(b *budget.Budget) table {
	return table{budget: b, grid: grid.New(sameBorder, sameBorder-1)}
}

// emptied returns a table for the next story, which takes over the memory of t.
func (t *table) emptied() table {
	return table{budget: t.budget, rights: t.rights[:0], grid: t.grid.Emptied(), cells: t.cells[:0], spans: t.spans[:0]}
}

func (t *table) defineCell(right int32) {
	if len(t.rights) < grid.MaxColumns {
		t.rights = append(t.rights, right)
	}
}

// enterCell opens whatever of table, row and cell is not open.
func (t *table) enterCell(out *tape.Recorder) {
	if !t.open {
		out.Mark(tape.StartTable)
	}
	if !t.inRow {
		out.Mark(tape.Row)
	}
	if !t.inCell {
		position := out.Reserve(tape.Cell)
		if len(t.cells) < grid.MaxColumns {
			t.cells = append(t.cells, position)
		}
	}
	t.open, t.inRow, t.inCell = true, true, true
}

// endRow applies the row's definition, which may come before or after its cells.
func (t *table) endRow() {
	left := t.left
	if len(t.cells) > 0 && t.cells[0] >= 0 && left > 0 {
		budget.Append(t.budget, &t.spans, span{position: t.cells[0], right: left, isIndent: true})
	}
	for i, right := range t.rights[:min(len(t.rights), len(t.cells))] {
		t.grid.Add(int64(right))
		if i+1 < len(t.cells) && t.cells[i+1] >= 0 {
			budget.Append(t.budget, &t.spans, span{position: t.cells[i+1], left: left, right: right})
		}
		left = right
	}
	t.inRow, t.inCell, t.cells = false, false, t.cells[:0]
}

// align writes the spans into the tape, which may then be played.
func (t *table) align(out *tape.Recorder) {
	for _, s := range t.spans {
		var skipped int
		if s.isIndent {
			skipped = t.grid.Indent(int64(s.right))
		} else {
			skipped = t.grid.Within(int64(s.left), int64(s.right))
		}
		t.clamped = t.clamped || skipped > maxSpan
		out.SetNumber(s.position, skipped)
	}
	t.spans = t.spans[:0]
	for i := range t.cells {
		t.cells[i] = -1
	}
}

func (t *table) end(out *tape.Recorder) {
	if !t.open {
		return
	}
	t.inner.Enter(0, out.Mark)
	t.endRow()
	t.align(out)
	out.Mark(tape.EndTable)
	t.open, t.grid = false, t.grid.Emptied()
}
