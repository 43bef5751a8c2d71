package table

// A tier is texts side by side that were drawn as most programs draw a row: cell by cell
// from the left, and each cell from the top. That tells which lines belong together where
// cells wrap. It is only a hint, and is dropped where the geometry contradicts it.
type tier struct {
	Box              // of the baselines
	first, end int   // of the runs, in the order of drawing
	cells      []Box // of the baselines
	size       float32
	kind       tierKind
}

// A tierKind is a set of facts about a tier.
type tierKind uint8

const (
	climbs tierKind = 1 << iota // a cell starts above the end of the one before
	linked                      // it has the columns of the tier before
)

const (
	maxCellLines = 16  // a taller text is a column of the page
	halfLine     = 0.8 // how far the baselines of cells that are centred in their row may lie apart
)

// findTiers sets Word.tier where tiers with the same columns follow each other. The runs are in the order of drawing.
func (f *finder) findTiers(runs []run) {
	var buffers [2][16]Box
	t, last := tier{cells: buffers[0][:0]}, tier{cells: buffers[1][:0]}
	var before Box // of what was drawn last
	for start := 0; start < len(runs); start = t.end {
		t.load(runs, start, f.Words)
		apart := start == 0 || standsClear(before, t.Box, t.size)
		before = t.Box
		if !apart || len(t.cells) < 2 || t.end < len(runs) && !standsClear(t.Box, runs[t.end].baseline(), t.size) {
			continue
		}
		if t.follows(&last) {
			t.kind |= linked
			f.markTier(runs, &last)
			f.markTier(runs, &t)
			if len(t.cells) < len(last.cells) {
				t.cells, last.cells = last.cells, t.cells // the fuller row stays the model
			}
		}
		t, last = tier{end: t.end, cells: last.cells}, t
	}
}

func (r *run) baseline() Box { return Box{r.x0, r.y, r.x1, r.y} }

// standsClear reports whether what was drawn later lies a line lower, or in another column of the page.
func standsClear(earlier, later Box, size float32) bool {
	return earlier.Y0-later.Y1 > overlapping*size || later.X0 > earlier.X1 || later.X1 < earlier.X0
}

func (f *finder) markTier(runs []run, t *tier) {
	for i := t.first; i < t.end; i++ {
		runs[i].labelled = !runs[t.first].isLong() || len(t.cells) > 2 && !runs[t.end-1].isLong()
		for k := runs[i].first; k < runs[i].end; k++ {
			f.Words[k].tier, f.Words[k].tierKind = int32(t.first+1), t.kind
		}
	}
}

// load makes t the tier that starts with a run. It has one cell if nothing stands beside that.
func (t *tier) load(runs []run, start int, words []Word) {
	label, end := cellAt(runs, start, -far)
	*t = tier{Box: label, first: start, end: end, cells: append(t.cells[:0], label), size: runs[end-1].size}
	last := runs[end-1].baseline()
	var others Box
	for t.end < len(runs) && len(t.cells) < maxColumns && runs[t.end].x0 > last.X1 {
		cell, next := cellAt(runs, t.end, last.X1)
		if next-t.end > maxCellLines || cell.Y1 < t.Y0-halfLine*t.size || cell.Y0 > t.Y1+halfLine*t.size {
			break
		}
		if len(t.cells) == 1 {
			others = cell
		}
		if cell.Y1 > last.Y0+sameLine*t.size {
			t.kind |= climbs
		}
		t.Box, t.cells, t.end = t.Union(cell), append(t.cells, cell), next
		last, others = cell, others.Union(cell)
	}
	if len(t.cells) > 1 {
		t.trimLabel(runs[:end], others, words)
	}
}

// trimLabel leaves out the lines of the first cell that are only text above the row. A cell
// that is centred beside the others reaches as far over them as under them, and a
// line that is long or set off goes on in one that starts with a small letter.
func (t *tier) trimLabel(runs []run, others Box, words []Word) {
	i := len(runs) - 1
	label := runs[i].baseline()
	top := others.Y1 + max(others.Y0-label.Y0, 0) + sameLine*t.size
	for ; i > t.first; i-- {
		above, r := &runs[i-1], &runs[i]
		beside := above.y < others.Y1+sameLine*t.size
		centred := above.y < top && (i+1 == len(runs) || above.y-r.y < 1.07*(r.y-runs[i+1].y))
		padded := t.first > 0 && runs[t.first-1].y-runs[t.first].y > 1.2*(above.y-r.y)
		goesOn := words[r.first].Traits&Lower != 0 && (above.isLong() || padded) && above.x1 < others.X0
		if !beside && !centred && !goesOn {
			break
		}
		label = label.Union(above.baseline())
	}
	t.first, t.Box, t.cells[0] = i, label.Union(others), label
	if label.X1 > others.X0 || len(runs)-i > maxCellLines {
		t.cells = t.cells[:1]
	}
}

// cellAt returns the baselines and the end of the runs from start on that stand each under the last, right of x.
func cellAt(runs []run, start int, x float32) (cell Box, end int) {
	cell = runs[start].baseline()
	for end = start + 1; end < len(runs); end++ {
		r := &runs[end]
		drop := runs[end-1].y - r.y
		if drop < overlapping*r.size || drop > blankLeading*r.size || r.x0 < x || r.x0 > cell.X1 || r.x1 < cell.X0 {
			break
		}
		cell = cell.Union(r.baseline())
	}
	return cell, end
}

// follows reports whether t lies close under above, with its cells in the same columns.
func (t *tier) follows(above *tier) bool {
	const maxDrop, slack = 7, 0.3 // there may be a group's title between them
	if drop := above.Y0 - t.Y1; len(above.cells) < 2 || drop < 0 || drop > maxDrop*t.size {
		return false
	}
	paired, flush := 0, 0
	rest := above.cells
	for _, c := range t.cells {
		for len(rest) > 0 && rest[0].X1 < c.X0 {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0].X0 > c.X1 || len(rest) > 1 && rest[1].X0 < c.X1 {
			continue
		}
		paired++
		if other := rest[0]; min(abs(c.X0-other.X0), abs(c.X1-other.X1), abs(c.X0+c.X1-other.X0-other.X1)/2) < slack*t.size {
			flush++
		}
	}
	fewer := min(len(t.cells), len(above.cells))
	return flush >= 2 && (3*flush > 2*fewer || flush == paired && paired+1 == fewer) || (flush > 0 || paired > 2) && t.interleaves(above)
}

// interleaves reports whether upright lines could part the cells of both tiers alike, however each is aligned in its cell.
func (t *tier) interleaves(other *tier) bool {
	if len(t.cells) != len(other.cells) {
		return false
	}
	for i := 1; i < len(t.cells); i++ {
		if t.cells[i].X0 < other.cells[i-1].X1 || other.cells[i].X0 < t.cells[i-1].X1 {
			return false
		}
	}
	return true
}

// isOfKind reports whether line i is in a tier of some kind.
func (s *sheet) isOfKind(i int, kind tierKind) bool {
	l := &s.lines[i]
	return l.tier != 0 && s.word(s.chunks[l.first].first).tierKind&kind != 0
}

// tierChunks returns the chunks of the tier that line i is in, or else of that line.
func (s *sheet) tierChunks(i int) []chunk {
	return s.chunks[s.lines[s.tierStart(i)].first:s.lines[s.tierEnd(i)].end]
}

// isTied reports whether line i is in one tier with the line above it.
func (s *sheet) isTied(i int) bool {
	return i > 0 && i < len(s.lines) && s.lines[i].tier != 0 && s.lines[i].tier == s.lines[i-1].tier
}

// tierStart returns the first line of the tier that line i is in, or else i.
func (s *sheet) tierStart(i int) int {
	for s.isTied(i) && s.work(1) {
		i--
	}
	return i
}

// tierEnd returns the last line of the tier that line i is in, or else i.
func (s *sheet) tierEnd(i int) int {
	for s.isTied(i+1) && s.work(1) {
		i++
	}
	return i
}

// fitsUnder reports whether the tier that starts with line i can be a row of the table that has the line model.
func (s *sheet) fitsUnder(model, i int) bool {
	l := &s.lines[i]
	evident := s.isTied(i+1) || s.isOfKind(i, linked) && s.lines[i-1].tier != 0
	if !evident || s.lines[model].tier == 0 || s.lines[i-1].y-l.y > maxAlignedLeading*l.size || s.startsTable(model, i) ||
		s.word(s.chunks[l.first].first).TagTable != s.word(s.chunks[s.lines[model].first].first).TagTable {
		return false
	}
	for k := s.tierEnd(i); k >= i; k-- {
		if s.bridges(&s.lines[k], &s.lines[model]) > 0 {
			return false
		}
	}
	return true
}

// isDrawnByCell reports whether the drawing goes back up from a wrapped cell to the next, and not line by line.
func (s *sheet) isDrawnByCell() bool {
	tiers, wraps := 0, false
	for i := range s.lines {
		if l := &s.lines[i]; l.tier != 0 && !s.isTied(i) && i >= s.headerLines {
			tiers++
			wraps = wraps || s.isOfKind(i, climbs)
		}
	}
	return wraps && tiers > 1
}
