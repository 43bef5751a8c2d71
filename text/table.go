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

// isAtNextCell reports whether all that is pending is the border after a cell with text.
func (b *Builder) isAtNextCell() bool {
	return b.gap == gapCell && b.table.passed == 1 && b.block.label == "" && b.outline.open == nil && !b.sections.muted
}

// writeBorder is writePending for that case, which is nearly every cell of a sheet.
func (b *Builder) writeBorder() {
	b.table.advance()
	b.gap, b.blanks, b.newlines = gapNone, b.blanks[:0], 0
	if b.markdown == nil {
		b.out.writeByte('\t')
		return
	}
	b.markdown.startLine()
	if !b.markdown.nextCell(1) {
		b.movedCells = true
	}
}

// StartTable opens a table. A table within a cell is flattened into that cell,
// unless the outer one has all its text in one column: that is only a frame, and
// gives way to it.
func (b *Builder) StartTable() {
	switch s := &b.sections; {
	case b.frame.undecided:
		b.putOffTable()
	case b.table.depth > 0, s.open && s.current.value.Kind == KindSheet:
		b.openTable()
	default:
		b.charge(0)
		b.startFrame()
	}
}

func (b *Builder) openTable() {
	if b.table.depth == 0 && b.markdown != nil {
		b.markdown.closeTable()
	}
	b.table.depth++
	b.Paragraph()
}

// Row starts a row. A row without text leaves no trace, and text before a
// row's first Cell is an ordinary paragraph.
func (b *Builder) Row() {
	if b.frame.undecided {
		if b.frame.depth == 0 {
			b.frame.column = 0
		}
		b.putOff(0, (*Builder).Row)
		return
	}
	if b.table.depth == 1 {
		b.table.started, b.table.passed, b.table.pastHeader = false, 0, b.table.hasText
	}
	b.Paragraph()
}

// Cell starts the next cell of the row.
func (b *Builder) Cell() {
	if b.frame.undecided {
		b.frame.moveOn(1)
		b.putOff(0, (*Builder).Cell)
		return
	}
	switch {
	case b.table.depth != 1:
		b.Space()
	case b.table.started:
		b.table.passed = min(b.table.passed+1, maxColumns+1)
		b.block = block{}
		b.charge(0)
		b.gap, b.blanks = max(b.gap, gapCell), b.blanks[:0]
	default:
		b.Paragraph()
		b.table.started = true
	}
}

// SkipCells adds n empty cells, which keep their columns unless they are very many.
func (b *Builder) SkipCells(n int) {
	if b.frame.undecided {
		b.frame.moveOn(n)
		b.putOff(0, func(b *Builder) { b.SkipCells(n) })
		return
	}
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
	if b.frame.undecided {
		b.putOffTableEnd()
		return
	}
	if b.table.depth <= 1 {
		b.table = table{}
	} else {
		b.table.depth--
	}
	b.Paragraph()
}
