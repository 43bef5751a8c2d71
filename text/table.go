package text

import "bytes"

var tabs = bytes.Repeat([]byte{'\t'}, maxColumns)

// A table tracks the position in the outermost open table. Tables within it
// are flattened into its cell.
type table struct {
	depth   int
	started bool // the row has a cell
	passed  int  // cell borders crossed since the row's start or its last text

	hasText    bool
	pastHeader bool // a row with text has ended
}

func (t *table) inCell() bool { return t.started }

// advance returns the cell borders to write before the next text.
func (t *table) advance() int {
	n := t.passed
	t.passed, t.hasText = 0, true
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
		b.table.started, b.table.passed, b.table.pastHeader = false, 0, b.table.hasText
	}
	b.Paragraph()
}

// Cell starts the next cell of the row.
func (b *Builder) Cell() {
	switch {
	case b.table.depth != 1:
		b.Space()
	case b.table.started:
		b.table.passed = min(b.table.passed+1, maxColumns+1)
		b.block = block{}
		b.widen(gapCell)
	default:
		b.Paragraph()
		b.table.started = true
	}
}

// SkipCells adds n empty cells, which keep their columns unless they are very many.
func (b *Builder) SkipCells(n int) {
	b.charge(0)
	if n > 0 {
		b.Cell()
	}
	if n > 1 && b.table.depth == 1 {
		b.table.passed += min(n-2, maxColumns)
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
