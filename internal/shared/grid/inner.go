package grid

import "github.com/docread/docread/internal/shared/tape"

// maxInner is how many tables within each other are followed. Deeper ones join the cell around them.
const maxInner = 16

// Inner follows the tables within a cell. DOC and RTF give only the depth of
// each paragraph and the ends of cells and rows. The zero value has none open.
type Inner struct {
	levels [maxInner]level
	open   int
}

type level struct {
	inRow, inCell bool
	cells, width  int32 // of the current row, and of the one before
}

// Enter opens and closes what a paragraph needs that lies within depth inner tables.
func (n *Inner) Enter(depth int, mark func(tape.Kind)) {
	depth = min(max(depth, 0), maxInner)
	for ; n.open > depth; n.open-- {
		mark(tape.EndTable)
	}
	for i := range depth {
		l := &n.levels[i]
		if i == n.open {
			mark(tape.StartTable)
			*l = level{}
			n.open++
		}
		if !l.inRow {
			mark(tape.Row)
		}
		if !l.inCell {
			mark(tape.Cell)
			l.cells++
		}
		l.inRow, l.inCell = true, true
	}
}

// EndCell ends a cell of the innermost table.
func (n *Inner) EndCell() {
	if n.open > 0 {
		n.levels[n.open-1].inCell = false
	}
}

// EndRow ends a row of the innermost table. It reports false if the row above has
// another number of cells: some are merged then, and their columns are not known.
func (n *Inner) EndRow() (even bool) {
	if n.open == 0 {
		return true
	}
	l := &n.levels[n.open-1]
	even = l.width == 0 || l.width == l.cells
	*l = level{width: l.cells}
	return even
}
