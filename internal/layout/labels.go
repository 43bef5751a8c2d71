package layout

import (
	"unicode"

	"github.com/docread/docread/internal/format/budget"
)

const minTableRows = 3

// A column is lines that were drawn in a row, from the top down.
type column struct {
	extent
	lines []line
}

func (p *Page) columnAt(start int) column {
	const maxLeading = 4
	c, end := column{extent: p.lines[start].extent}, start+1
	for ; end < len(p.lines); end++ {
		l := &p.lines[end]
		if drop := p.lines[end-1].y - l.y; l.angle != c.angle || drop <= 0 || drop > maxLeading*l.size || !l.overlapsInX(&c.extent) {
			break
		}
		c.x0, c.x1 = min(c.x0, l.x0), max(c.x1, l.x1)
	}
	c.lines = p.lines[start:end]
	return c
}

// rowsIn calls pair for each line of c that has the baseline of one of rows.
func (c *column) rowsIn(rows []line, pair func(row, cell *line)) {
	for i := range c.lines {
		cell := &c.lines[i]
		for len(rows) > 0 && rows[0].y > cell.y+0.2*cell.size {
			rows = rows[1:]
		}
		if len(rows) > 0 && abs(rows[0].y-cell.y) <= 0.2*cell.size {
			pair(&rows[0], cell)
		}
	}
}

// joinTableColumns puts a table that was drawn column by column into rows. It
// takes short cells on common baselines, and a column of figures or of labels.
func (p *Page) joinTableColumns() {
	joined := false
	for start := 0; start < len(p.lines) && p.budget.Work(budget.Step); {
		first := p.columnAt(start)
		start += len(first.lines)
		p.columns = p.columns[:0]
		evident := false
		for left := first; start < len(p.lines) && p.worker.Work(len(first.lines)); start += len(left.lines) {
			next := p.columnAt(start)
			rows, ok := p.continuesTable(first.lines, &left, &next)
			if !ok || !budget.Append(p.budget, &p.columns, next) {
				break
			}
			evident = evident || p.mostly(rows, p.isLabel) || p.mostly(next.lines, p.isFigure)
			left = next
		}
		for i := 0; evident && i < len(p.columns); i++ {
			joined = true
			p.columns[i].rowsIn(first.lines, func(row, cell *line) {
				for k := range cell.fragments {
					cell.fragments[k].line = row.fragments[0].line
				}
			})
		}
	}
	if joined {
		p.collectLines()
	}
}

// continuesTable reports whether most lines of next go on with short lines of
// first, and returns those.
func (p *Page) continuesTable(first []line, left, next *column) (rows []line, ok bool) {
	if len(next.lines) < minTableRows || next.angle != left.angle || next.x0 < left.lines[len(left.lines)-1].x1 {
		return nil, false
	}
	p.rows = p.rows[:0]
	if !budget.Grow(p.budget, &p.rows, len(next.lines)) {
		return nil, false
	}
	rows, ok = p.rows, true
	next.rowsIn(first, func(row, cell *line) {
		rows = append(rows, *row)
		ok = ok && row.x1 < cell.x0
	})
	return rows, ok && 4*len(rows) >= 3*len(next.lines) && !p.isProse(rows, true) && !p.isProse(next.lines, false)
}

func (p *Page) mostly(lines []line, is func(*line) bool) bool {
	count := 0
	for i := range lines {
		if is(&lines[i]) {
			count++
		}
	}
	return 3*count >= 2*len(lines)
}

func (p *Page) isLabel(l *line) bool {
	return p.glyphs[l.fragments[len(l.fragments)-1].end-1].r == ':'
}

func (p *Page) isFigure(l *line) bool {
	f, digits := &l.fragments[0], 0
	for _, g := range p.glyphs[f.start:f.end] {
		if unicode.IsDigit(g.r) {
			digits++
		}
	}
	return 2*digits > f.length()
}
