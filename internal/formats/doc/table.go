package doc

import (
	"slices"

	"github.com/docread/docread/internal/shared/grid"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/tape"
)

// sameEdge is how many twips apart two edges may be and still start one column.
const sameEdge = 40

// A table tracks the outermost table of a story, and those within it, whose
// cells and rows end in paragraph marks.
type table struct {
	open, inRow, inCell bool
	covered             bool      // the cell lies under the one above, which hides its text
	cell, column        int       // the next of the row, and of the grid
	rows                []row     // that were looked ahead at
	lookedTo            int64     // the position where that ended
	cells               []cell    // of rows
	above               []cell    // of the last of them
	grid                grid.Grid // the left edges of all columns but the first
	inner               grid.Inner
}

type row struct {
	end   int64
	cells []cell
}

type cell struct {
	left    int16
	merged  bool // with the cell above or below
	covered bool
}

// appendCells reads a TDefTableOperand, [MS-DOC] 2.9.321: a count, the edges, then each cell's flags.
func appendCells(cells []cell, operand []byte, old bool) []cell {
	const tc80Size, vertMergeBits, fvmMerge = 20, 0x60, 0x20
	count := min(int(byteAt(operand, 0)), len(operand)/2)
	edges, flags := cut(from(operand, 1), 2*(count+1))
	for i := range count {
		c := cell{left: int16(uint16At(edges, 2*i))}
		if merge := byteAt(flags, i*tc80Size) & vertMergeBits; !old {
			c.merged, c.covered = merge != 0, merge == fvmMerge
		}
		cells = append(cells, c)
	}
	return cells
}

// placeInTable opens or closes what the paragraph at cp needs.
func (s *story) placeInTable(cp int64) {
	t := &s.table
	if !s.paragraph.inTable {
		s.leaveTable()
		return
	}
	if s.paragraph.rowEnd {
		return
	}
	if !t.inCell {
		s.startCell(cp)
	}
	if !s.paragraph.innerRowEnd {
		t.inner.Enter(int(s.paragraph.inner), s.mark)
	}
}

func (s *story) mark(k tape.Kind) {
	tape.Event{Kind: k}.Play(s.sink)
	s.begun, s.inCode = false, false
}

// endInner handles a paragraph mark that ends a cell or a row of an inner table.
func (s *story) endInner() {
	switch t := &s.table; {
	case s.paragraph.innerRowEnd:
		if !t.inner.EndRow() && t.cell == 1 { // only in a frame does it show as a table
			s.out.Note(prose.ColumnsShifted)
		}
	case s.paragraph.innerCellEnd:
		t.inner.EndCell()
	}
}

func (s *story) startCell(cp int64) {
	t := &s.table
	s.begun, s.inCode = false, false
	if !t.open {
		s.sink.StartTable()
		t.open = true
	}
	if !t.inRow {
		s.sink.Row()
		t.inRow, t.cell, t.column = true, 0, 0
		for len(t.rows) > 0 && t.rows[0].end <= cp {
			t.rows = t.rows[1:]
		}
		if len(t.rows) == 0 && cp >= t.lookedTo {
			s.lookAhead(cp)
			t.grid.Use()
		}
		if t.grid.Shifted() {
			s.out.Note(prose.ColumnsShifted)
		}
	}
	column, covered := t.nextCell()
	s.sink.SkipCells(column - t.column)
	s.sink.Cell()
	t.inCell, t.covered, t.cell, t.column = true, covered, t.cell+1, column+1
}

func (s *story) leaveTable() {
	if t := &s.table; t.open {
		t.inner.Enter(0, s.mark)
		s.sink.EndTable()
		*t = table{cells: t.cells[:0], grid: t.grid.Emptied()}
		s.begun, s.inCode = false, false
	}
}

// endCell handles the mark that ends a cell or a row, whether it shows or not.
func (s *story) endCell(visible bool) {
	if s.paragraph.rowEnd {
		s.table.inRow = false
	} else {
		s.endParagraph(visible)
	}
	s.table.inner.Enter(0, s.mark)
	s.table.inCell, s.table.covered, s.begun = false, false, false
}

// lookAhead reads the cell edges that the ends of the next rows hold.
func (s *story) lookAhead(cp int64) {
	t := &s.table
	t.cells = t.cells[:0]
	for step := 0; step < maxGridSteps && len(t.rows) < maxGridRows && cp < s.fib.starts[s.part+1]; step++ {
		p, end := s.paragraphAt(cp)
		if !p.inTable || !s.chargeAsRead(1) {
			break
		}
		cp, t.lookedTo = end, end
		if !p.rowEnd || p.inner > 0 {
			continue
		}
		for _, c := range s.cells {
			c.covered = c.covered && slices.ContainsFunc(t.above, func(a cell) bool { return a.merged && a.left == c.left })
			t.cells = append(t.cells, c)
		}
		t.above = append(t.above[:0], s.cells...)
		t.rows = append(t.rows, row{cp, t.cells[len(t.cells)-len(s.cells):]})
		// A row's own left edge makes no column, since rows may be indented differently.
		for _, c := range s.cells[min(1, len(s.cells)):] {
			t.grid.Add(int64(c.left))
		}
	}
}

// nextCell returns the column that the row's next cell starts in, and whether it is covered.
func (t *table) nextCell() (column int, covered bool) {
	if len(t.rows) == 0 || t.cell >= len(t.rows[0].cells) {
		return t.column, false
	}
	c := t.rows[0].cells[t.cell]
	if t.cell == 0 {
		return t.grid.Indent(int64(c.left)), c.covered
	}
	return max(t.grid.Before(int64(c.left))+1, t.column), c.covered
}
