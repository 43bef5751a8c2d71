package html

import "github.com/docread/docread/internal/container/xmlpart"

const (
	maxColumns  = 256     // whose row spans are tracked
	maxRowSpan  = 65534   // as in the HTML standard
	maxDataCell = 2 << 10 // bytes; a cell that goes on with further blocks is layout
)

// A table is an HTML table, which may hold data or only lay out a page. A row
// stops being a row at the first sign of layout: a nested table, a main heading,
// preformatted text or a long cell. The rest of it is read as blocks.
type table struct {
	layout  bool // the author says so
	open    bool // the Builder has it open
	inRow   bool
	inCell  bool  // of the Builder's
	size    int   // of the cell's text
	column  int   // of the next cell
	spare   int   // columns that the last cell spans besides its own
	spanned []int // by column, how many more rows a cell from above covers
}

func (p *page) openTable() {
	p.leaveCell()
	p.endBlock()
	p.tables.push(table{layout: p.tokens.Mentions(`role="presentation"`, `role="none"`)})
}

func (p *page) closeTable() {
	p.leaveCell()
	p.tables.pop()
	p.out.EndLink()
	p.endBlock()
}

// leaveCell closes the Builder's table until the next row.
func (p *page) leaveCell() {
	if t := p.tables.top(); t.open {
		t.open, t.inCell, t.size = false, false, 0
		p.out.EndTable()
	}
}

func (p *page) openRow() {
	t := p.tables.top()
	p.endBlock()
	if t.layout {
		return
	}
	if !t.open {
		p.out.StartTable()
	}
	p.out.Row()
	t.open, t.inRow, t.inCell, t.size, t.column, t.spare = true, true, false, 0, 0, 0
	for i, rows := range t.spanned {
		t.spanned[i] = max(rows-1, 0)
	}
}

func (p *page) closeRow() {
	t := p.tables.top()
	t.inRow, t.inCell = false, false
	if p.tables.depth == 0 { // a fragment's rows have no table to end them
		p.leaveCell()
	} else if t.open {
		p.out.Row()
	}
	p.endBlock()
}

func (p *page) openCell() {
	t := p.tables.top()
	if !t.inRow {
		p.openRow()
	}
	p.out.EndLink()
	p.endBlock()
	if !t.open {
		return
	}
	for t.column < len(t.spanned) && t.spanned[t.column] > 0 {
		t.column++
		t.spare++
	}
	p.out.SkipCells(t.spare)
	p.out.Cell()
	columns, rows := 1, 1
	if p.tokens.Mentions("pan", "PAN") {
		across, down := p.tokens.Attributes("colspan", "rowspan")
		columns, rows = min(max(xmlpart.Int(across, 1), 1), maxColumns), min(xmlpart.Int(down, 1), maxRowSpan)
	}
	end := min(t.column+columns, maxColumns)
	for column := t.column; rows > 1 && column < end; column++ {
		t.spanned = append(t.spanned, make([]int, max(column+1-len(t.spanned), 0))...)
		t.spanned[column] = rows
	}
	t.inCell, t.size, t.column, t.spare = true, 0, end, columns-1
}
