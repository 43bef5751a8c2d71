package text

import (
	"bytes"

	"github.com/docread/docread/internal/shared/blocks"
)

const (
	// blockLookAhead is the bytes below an empty row that tell whether another table starts.
	blockLookAhead = 4 << 10
	// sampledRows is how many rows stand for a table, and how many titles it can have.
	sampledRows = 12
)

// startTable opens a table for the rows that p starts with.
func (f *fields) startTable(p []byte) {
	f.out.openTable()
	f.out.Cell()
	f.block, f.inTable = blocks.Block{}, true
	p = p[:min(len(p), blockLookAhead)]
	for range sampledRows {
		var row blocks.Row
		row, p = f.cutRow(p)
		if row.Cells == 0 {
			return
		}
		f.block.Add(&row)
	}
}

// passGap returns p without the empty rows at its start. If a block with its own
// header lies below them, as on a sheet, it writes that one's titles and starts its table.
func (f *fields) passGap(p []byte) []byte {
	ahead := p[:min(len(p), blockLookAhead)]
	gap := 0
	for i := 0; i < len(ahead) && f.isFiller(ahead[i]); i++ {
		if ahead[i] == '\n' {
			gap = i + 1
		}
	}
	if gap == 0 {
		return p
	}
	rest := ahead[gap:]
	for range sampledRows {
		head, below := f.cutRow(rest)
		if head.Cells > 1 {
			next, _ := f.cutRow(below)
			if !head.CanHead() || next.Cells == 0 || !f.block.EndsAt(&head, &next) {
				f.block.Add(&head)
				break
			}
			start := len(ahead) - len(rest)
			f.inTable = false
			f.out.EndTable()
			f.parse(p[gap:start], true)
			f.startTable(p[start:])
			return p[start:]
		}
		rest = below
	}
	return p[gap:]
}

// isFiller reports whether an empty row can hold c.
func (f *fields) isFiller(c byte) bool { return c == f.separator || c == '\r' || c == '\n' }

// cutRow describes the first line of p. One with an open quote ends what can be known.
func (f *fields) cutRow(p []byte) (row blocks.Row, rest []byte) {
	line, rest, _ := bytes.Cut(p, []byte("\n"))
	f.out.charge(len(line))
	column, start, quoted := int32(0), 0, false
	for i := 0; i <= len(line); i++ {
		switch {
		case i == len(line), line[i] == f.separator && !quoted:
			if cell := bytes.Trim(line[start:i], "\" \r"); len(cell) > 0 {
				row.Add(column, blocks.KindOfText(cell))
			}
			column, start = column+1, i+1
		case line[i] == '"':
			quoted = !quoted
		}
	}
	if quoted {
		return blocks.Row{}, nil
	}
	return row, rest
}
