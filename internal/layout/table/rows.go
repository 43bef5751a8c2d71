package table

import "slices"

// A slot is what a column holds so far.
type slot struct {
	chunk *chunk // the last
	line  int    // of that chunk
}

// findRows gives each chunk its row.
func (s *sheet) findRows() {
	s.rows, s.headerLines, s.byCell = 0, 0, false
	if s.found == tagged && s.rowsFromTags() {
		return
	}
	s.headerLines = s.countHeaderLines()
	if s.isTied(s.headerLines) && !s.startsBand(s.headerLines) {
		s.headerLines = s.tierStart(s.headerLines)
	}
	s.byCell = s.isDrawnByCell()
	if second := s.tierEnd(0) + 1; s.byCell && second < s.headerLines && s.isRowLike(second, 0) {
		s.headerLines = second
	}
	s.spanByRules()
	start := 0
	mesh := s.isMesh()
	if !mesh {
		s.stackHeader()
		start = s.headerLines
	}
	g := s.newGrouping(start)
	for start < len(s.lines) {
		end := start + 1
		for end < len(s.lines) && !s.startsBand(end) {
			end++
		}
		g.divide(start, end, start >= s.headerLines && g.holdsRows(start, end, mesh))
		start = end
	}
	if mesh {
		s.spanRows()
	}
}

// isRowLike reports whether the tier at line i has texts in just the columns of that at line other, and starts anew in them.
func (s *sheet) isRowLike(i, other int) bool {
	return s.isOfKind(i, linked) && slices.EqualFunc(s.chunksOf(&s.lines[i]), s.chunksOf(&s.lines[other]), func(a, b chunk) bool {
		return a.column == b.column && a.lastColumn == b.lastColumn && a.head&(Lower|Bracketed) == 0
	})
}

// rowsFromTags takes the rows that tags give, if they run from the top down.
func (s *sheet) rowsFromTags() bool {
	rows := map[int32]int32{}
	for i := range s.chunks {
		c := &s.chunks[i]
		tag := s.word(c.first).TagRow
		if _, ok := rows[tag]; !ok {
			rows[tag] = int32(len(rows))
		}
		c.row = rows[tag]
	}
	_, untagged := rows[0]
	if !untagged {
		s.rows = len(rows)
	}
	return !untagged
}

// ruleShare returns the share of the columns that a rule crosses above line i.
func (s *sheet) ruleShare(i int) float32 {
	first, end := within(s.level, s.lines[i].middle(), s.lines[i-1].middle())
	if first == end || !s.work(end-first+s.columns) {
		return 0
	}
	crossed, columns := 0, 0
	for _, k := range s.cores {
		if k.cells == 0 {
			continue
		}
		columns++
		if slices.ContainsFunc(s.level[first:end], func(r rule) bool { return r.covers((k.x0+k.x1)/2) && !s.underlines(r, i-1) }) {
			crossed++
		}
	}
	return float32(crossed) / float32(max(columns, 1))
}

// underlines reports whether r only underlines words of line i.
func (s *sheet) underlines(r rule, i int) bool {
	l := &s.lines[i]
	return l.y-r.at < 0.3*l.size && s.work(l.count()) && slices.ContainsFunc(s.chunksOf(l), func(c chunk) bool {
		return r.from > c.x0-sameRule && r.to < c.x1+0.4*l.size
	})
}

func (s *sheet) startsBand(i int) bool { return s.ruleShare(i) > 0 }

// countHeaderLines returns the lines over the first rule that crosses the table, or over the first figures.
func (s *sheet) countHeaderLines() int {
	const maxLines = 10
	data := 0 // the first line with a label and a figure; under a spanning head these may be years
	for i := 1; i < min(len(s.lines), maxLines+1); i++ {
		if s.ruleShare(i) > 0.9 && (data == 0 || i == data+1 && s.lines[0].count() < s.lines[data].count()) && (i > 1 || s.lines[0].count() > 1) {
			return i
		}
		if data == 0 && s.isData(i) {
			data = i
		}
	}
	if s.isData(0) || data == 0 {
		return s.boldLines()
	}
	for data > 1 && s.lines[data-1].count() == 1 && s.chunks[s.lines[data-1].first].column == 0 {
		data-- // the title of a group of rows
	}
	for i := 1; i < data; i++ {
		if s.lines[i].count() > 1 && s.chunks[s.lines[i].first].column == 0 && s.chunks[0].column == 0 && s.chunks[s.lines[i].first].head&(Lower|Bracketed|Bold) == 0 {
			return i
		}
	}
	return data
}

// boldLines counts the first lines if they are bold and few.
func (s *sheet) boldLines() (n int) {
	const maxLines = 3
	for n < len(s.lines) && s.chunks[s.lines[n].end-1].head&Bold != 0 && s.lines[n].isRow() {
		n++
	}
	if n > maxLines || n == len(s.lines) {
		return 0
	}
	return n
}

// isData reports whether line i, or its tier, has a label and a figure.
func (s *sheet) isData(i int) bool {
	chunks := s.tierChunks(i)
	return slices.ContainsFunc(chunks, func(c chunk) bool { return c.column == 0 }) &&
		slices.ContainsFunc(chunks, func(c chunk) bool { return c.column > 0 && c.figure && c.head&Bracketed == 0 })
}

// stackHeader makes rows of the header's lines. A text joins that above it if
// both have the same columns, and otherwise lies one row under it.
func (s *sheet) stackHeader() {
	slots := make([]slot, s.columns)
	for i := range s.headerLines {
		l := &s.lines[i]
		for k := range l.count() {
			if i+1 < s.headerLines {
				s.spanHeader(i, k)
			}
			c := &s.chunksOf(l)[k]
			c.row = 0
			for _, above := range slots[c.column : c.lastColumn+1] {
				switch a := above.chunk; {
				case a == nil:
				case above.line == i || s.wrapsHeader(above, c, i):
					c.row, c.column, c.lastColumn = max(c.row, a.row), min(a.column, c.column), max(a.lastColumn, c.lastColumn)
					a.column = c.column
				default:
					c.row = max(c.row, a.row+1)
				}
			}
			for column := c.column; column <= c.lastColumn; column++ {
				slots[column] = slot{c, i}
			}
			s.rows = max(s.rows, int(c.row)+1)
		}
	}
}

// wrapsHeader reports whether c, on line i, is a further line of the header above it.
func (s *sheet) wrapsHeader(above slot, c *chunk, i int) bool {
	a, l := above.chunk, &s.lines[i]
	if r, ok := s.crossing(s.level, l.middle(), s.lines[above.line].middle(), c.middle()); ok && !s.underlines(r, above.line) {
		return false
	}
	if a.head&Bold > c.head&Bold && c.head&(Lower|Bracketed) == 0 && s.lines[above.line].y-l.y > tightLeading*l.size {
		return false
	}
	under := 0
	for _, other := range s.chunksOf(l) {
		if other.column <= a.lastColumn && other.lastColumn >= a.column {
			under++
		}
	}
	return s.work(l.count()) && under == 1 && (a.column == c.column && a.lastColumn == c.lastColumn || abs(a.middle()-c.middle()) < l.size)
}

// spanRows moves the text of a cell that spans rows of a mesh to the first of them.
func (s *sheet) spanRows() {
	slots := make([]slot, s.columns)
	rows := make([]int32, len(s.lines))
	for i := range s.lines {
		rows[i] = s.chunks[s.lines[i].first].row
	}
	for i := range s.lines {
		chunks := s.chunksOf(&s.lines[i])
		for k := range chunks {
			c := &chunks[k]
			above := slots[c.column]
			top := i
			for top > 0 && (above.chunk == nil || top > above.line) && s.work(1) &&
				!s.ruled(s.level, s.lines[top].middle(), s.lines[top-1].middle(), c.middle()) && (rows[top] == rows[top-1] || s.startsBand(top)) {
				top--
			}
			switch {
			case above.chunk == nil || top > above.line:
				c.row = rows[top]
			case above.chunk.row == c.row, s.wrapsSpan(above, c, i):
				c.row = above.chunk.row
			case rows[above.line] == rows[i]:
				c.row = above.chunk.row
			}
			for column := c.column; column <= c.lastColumn; column++ {
				slots[column] = slot{c, i}
			}
		}
	}
}

// wrapsSpan reports whether c, on line i, goes on with the text above it, from which no rule parts it.
func (s *sheet) wrapsSpan(above slot, c *chunk, i int) bool {
	l, before := &s.lines[i], &s.lines[above.line]
	if c.figure && above.chunk.figure || c.column != above.chunk.column {
		return false
	}
	return i < s.headerLines || before.y-l.y < tightLeading*l.size && (c.head&Lower != 0 || l.count() == 1 || before.count() == 1)
}
