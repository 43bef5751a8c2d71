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
		if g.bands > 1 && !mesh {
			g.raiseLabel(start, end)
		}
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

func (s *sheet) countBands() int {
	bands := 1
	for i := 1; i < len(s.lines); i++ {
		if s.startsBand(i) {
			bands++
		}
	}
	return bands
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
