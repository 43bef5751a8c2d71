package text

import "bytes"

var tabs = bytes.Repeat([]byte{'\t'}, maxEmptyCells+1)

// A table tracks the position in the outermost open table. Tables within it
// are flattened into its cell.
type table struct {
	depth   int
	started bool // the row has a cell
	passed  int  // cell borders crossed since the row's start or its last text
}

func (t *table) inCell() bool { return t.started }

// advance returns the cell borders to write before the next text.
func (t *table) advance() int {
	n := t.passed
	t.passed = 0
	return n
}

// StartTable opens a table. A table within a cell is flattened into that cell.
func (b *Builder) StartTable() {
	if b.table.depth == 0 && b.markdown != nil {
		b.markdown.closeTable()
	}
	b.table.depth++
	b.Paragraph()
}

// Row starts a row. A row without text leaves no trace, and text before a
// row's first Cell is an ordinary paragraph.
func (b *Builder) Row() {
	if b.table.depth == 1 {
		b.table.started, b.table.passed = false, 0
	}
	b.Paragraph()
}

// Cell starts the next cell of the row.
func (b *Builder) Cell() {
	switch {
	case b.table.depth != 1:
		b.Space()
	case b.table.started:
		b.table.passed = min(b.table.passed+1, maxEmptyCells+1)
		b.block = block{}
		b.widen(gapCell)
	default:
		b.Paragraph()
		b.table.started = true
	}
}

// SkipCells adds n empty cells, of which a short run keep their columns.
func (b *Builder) SkipCells(n int) {
	b.charge(0)
	for range min(n, maxEmptyCells) {
		b.Cell()
	}
}

// EndTable closes the innermost open table.
func (b *Builder) EndTable() {
	if b.table.depth <= 1 {
		b.table = table{}
	} else {
		b.table.depth--
	}
	b.Paragraph()
}
