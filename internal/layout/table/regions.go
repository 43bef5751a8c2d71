package table

import (
	"cmp"
	"slices"
)

// A mesh is rules that touch.
type mesh struct {
	Box
	parent         int
	level, upright int // its rules
}

// findMeshes tries each mesh that has more than one row, from the smallest, so
// that a table comes before a frame around it.
func (f *finder) findMeshes() {
	meshes := slices.DeleteFunc(f.meshes(), func(m mesh) bool {
		return m.level < 2 || m.upright == 0 || m.level+m.upright < 4 || m.level == 2 && m.upright == 2
	})
	slices.SortStableFunc(meshes, func(a, b mesh) int { return cmp.Compare(a.Width()*a.Height(), b.Width()*b.Height()) })
	for _, m := range meshes {
		if m.level > 2 || f.around.load(f, m.Box).hasRows() {
			f.tryExtended(m.Box, meshed)
		}
	}
}

// hasRows reports whether the lines between two rules may be more than one shaded row.
func (s *sheet) hasRows() bool {
	rows := 0
	for i := range s.lines {
		if s.lines[i].isRow() && !s.isTied(i) {
			rows++
		}
	}
	return rows > 1 && len(s.lines) > 2
}

func (f *finder) meshes() []mesh {
	if len(f.upright) == 0 {
		return nil
	}
	all := make([]mesh, 0, len(f.level)+len(f.upright))
	for _, r := range f.level {
		all = append(all, mesh{Box: Box{r.from, r.at, r.to, r.at}, parent: len(all), level: 1})
	}
	root := func(i int) int {
		for all[i].parent != i {
			all[i].parent = all[all[i].parent].parent
			i = all[i].parent
		}
		return i
	}
	for _, r := range f.upright {
		m := mesh{Box: Box{r.at, r.from, r.at, r.to}, parent: len(all), upright: 1}
		all = append(all, m)
		first, end := within(f.level, r.from-ruleJoint, r.to+ruleJoint)
		if !f.work(end - first) {
			return nil
		}
		for i := first; i < end; i++ {
			if l := f.level[i]; r.at < l.from-ruleJoint || r.at > l.to+ruleJoint {
				continue
			}
			if other := &all[root(i)]; other.parent != m.parent {
				m.Box, m.level, m.upright = m.Union(other.Box), m.level+other.level, m.upright+other.upright
				*other = mesh{parent: m.parent}
			}
		}
		all[m.parent] = m
	}
	return all
}

// findStacks tries the text between level rules of one length.
func (f *finder) findStacks() {
	const slack, minLength = 6, 60 // points
	used := make([]bool, len(f.level))
	var heights []float32
	for top := len(f.level) - 1; top > 0; top-- {
		r := f.level[top]
		if used[top] || r.to-r.from < minLength || !f.work(top/4) {
			continue
		}
		heights = append(heights[:0], r.at)
		for i := top - 1; i >= 0; i-- {
			if other := f.level[i]; abs(other.from-r.from) < slack && abs(other.to-r.to) < slack {
				used[i], heights = true, append(heights, other.at)
			}
		}
		f.tryStack(r.from, r.to, heights)
	}
}

// tryStack tries each series of bands between rules that holds nothing but rows.
func (f *finder) tryStack(x0, x1 float32, heights []float32) {
	start, end := -1, -1 // the rules around the bands so far that have columns
	for i := 0; i < len(heights); i++ {
		kind := foreign
		if i+1 < len(heights) {
			kind = f.judgeBand(Box{x0, heights[i+1], x1, heights[i]})
		}
		switch {
		case kind == columned && start < 0:
			start, end = i, i+1
		case kind == columned:
			end = i + 1
		case kind == titled && start < 0 && !f.endsTable(x0, x1, heights[i]):
			start = i
		case kind == foreign:
			if end > start {
				f.tryExtended(Box{x0, heights[end], x1, heights[start]}, stacked)
			}
			start, end = -1, -1
		}
	}
}

// endsTable reports whether a level rule is the last of a table that was found already.
func (f *finder) endsTable(x0, x1, y float32) bool {
	const maxPadding = 12 // points
	return slices.ContainsFunc(f.tables, Box{x0, y, x1, y + maxPadding}.Overlaps)
}

// What the band between two rules holds.
type band uint8

const (
	foreign  band = iota // what is no part of a table
	blank                // nothing, as between the lines of a double rule
	titled               // a short text
	columned             // lines with gaps
)

func (f *finder) judgeBand(b Box) band {
	const maxBlank, maxMargin, maxTitleLines = 24, 3, 2 // points, ems, lines
	if !f.work(len(f.tables)) || slices.ContainsFunc(f.tables, func(t Box) bool { return t.Overlaps(b) && t.Y0 < b.Y0 && t.Y1 > b.Y1 }) {
		return foreign
	}
	s := f.around.load(f, b)
	if len(s.lines) == 0 {
		if b.Height() > maxBlank || s.taken {
			return foreign
		}
		return blank
	}
	first, last := &s.lines[0], &s.lines[len(s.lines)-1]
	if s.taken || s.cut || b.Y1-first.y > (maxMargin+1)*first.size || last.y-b.Y0 > maxMargin*last.size {
		return foreign
	}
	split, running := 0, 0
	for i := range s.lines {
		l := &s.lines[i]
		switch c := &s.chunks[l.first]; {
		case c.head&Caption != 0 && (l.count() == 1 || c.x1-c.x0 < b.Width()/4 && l.count() == 2):
			return foreign
		case i == 0 && !l.isRow() && l.size > 1.3*last.size:
			return foreign // a heading
		case split > 0 && (l.count() == 1 && l.size > 1.15*first.size || s.startsTable(0, i)):
			return foreign
		case l.isRow():
			split++
		case c.x1-c.x0 > 0.7*b.Width() && c.count() >= proseWords:
			running++
		}
	}
	switch {
	case running > 1 && 4*running > split, split == 0 && len(s.lines) > maxTitleLines && s.bounds().Width() > b.Width()/3:
		return foreign
	case split == 0 && len(s.lines) <= maxTitleLines:
		return titled
	}
	return columned
}

// tryExtended tries a region with the rows next to it that have no rule around
// them: a header over the first rule, and rows under the last.
func (f *finder) tryExtended(region Box, found evidence) {
	const margin, reach = 60, 4000 // points
	s := &f.around
	wider := Box{region.X0, region.Y0 - margin, region.X1, region.Y1 + margin}
	if !slices.ContainsFunc(s.load(f, Box{region.X0, wider.Y0, region.X1, region.Y0}).lines, line.isRow) &&
		!slices.ContainsFunc(s.load(f, Box{region.X0, region.Y1, region.X1, wider.Y1}).lines, line.isRow) {
		f.try(region, found)
		return
	}
	s.load(f, wider)
	first := slices.IndexFunc(s.lines, func(l line) bool { return l.middle() <= region.Y1 })
	last := len(s.lines) - 1
	for last >= 0 && s.lines[last].middle() < region.Y0 {
		last--
	}
	if first < 0 || last < first {
		return
	}
	top, bottom := s.lines[first], s.lines[last]
	if last+1 < len(s.lines) && s.adjoins(first, last, last+1) {
		wider.Y0 -= reach
		if len(s.load(f, wider).lines) == 0 {
			return
		}
		first, last = s.lineAt(top.y), s.lineAt(bottom.y)
		last = s.lastRow(first, last)
	}
	for first > 0 && s.adjoins(first, last, first-1) {
		first = s.tierStart(first - 1)
	}
	extended := region
	if s.lines[first].y > top.y || s.lines[last].y < bottom.y {
		extended = region.Union(s.boundsOf(first, last))
	}
	if !f.try(extended, found) && extended != region {
		f.try(region, found)
	}
}

// findTagged tries the words that tags put in a table, where rules gave none.
// A table that goes on in the next column is one more.
func (f *finder) findTagged() {
	var region Box
	var last *Word
	try := func() {
		if last != nil {
			f.sheet.only = last.TagTable
			f.try(region, tagged)
			f.sheet.only = 0
		}
	}
	for i := range f.Words {
		w := &f.Words[i]
		if w.TagTable == 0 || w.Table != 0 {
			continue
		}
		b := Box{w.X0, w.Y - w.Size/4, w.X1, w.Y + w.Size}
		if last == nil || w.TagTable != last.TagTable || w.TagRow != last.TagRow && w.Y > last.Y+w.Size && w.X0 > region.X1 {
			try()
			region = b
		}
		region, last = region.Union(b), w
	}
	try()
}
