package table

import "slices"

// isChart reports whether the text lies among bars or curves.
func (s *sheet) isChart() bool {
	const minShare = 0.15
	b := s.bounds()
	if !s.work(len(s.bars)+len(s.Figures)) || slices.ContainsFunc(s.bars, b.Overlaps) {
		return true
	}
	var covered float32
	for _, f := range s.Figures {
		if f.Overlaps(b) && !f.Holds(b, 0) && min(f.Width(), f.Height()) > 2*s.lines[0].size && !s.isInCell(f) {
			covered += (min(f.X1, b.X1) - max(f.X0, b.X0)) * (min(f.Y1, b.Y1) - max(f.Y0, b.Y0))
		}
	}
	return covered > minShare*b.Width()*b.Height()
}

// isPlot reports whether the rules are a chart's grid: there are far more of them than rows, and a curve runs among them.
func (s *sheet) isPlot(rows int) bool {
	const rulesPerRow = 3
	first, end := within(s.level, s.region.Y0, s.region.Y1)
	rules := 0
	for _, r := range s.level[first:end] {
		if r.covers((s.region.X0 + s.region.X1) / 2) {
			rules++
		}
	}
	return s.work(end-first) && rules > rulesPerRow*rows && slices.ContainsFunc(s.Figures, func(f Box) bool {
		return s.region.Holds(f, -ruleJoint) && f.Width() > 2*s.lines[0].size
	})
}

// isDiagram reports whether a curve or an arrow runs among the text, and not just within a cell.
func (s *sheet) isDiagram() bool {
	b, em := s.bounds(), s.lines[0].size
	return slices.ContainsFunc(s.Figures, func(f Box) bool {
		return f.Overlaps(b) && !f.Holds(s.region, ruleJoint) && max(f.Width(), f.Height()) > 2*em && (!s.isMesh() || !s.isInCell(f))
	})
}

// isSketch reports whether a mesh is only a drawing: it holds nothing but marks, or its lines run through much of the text.
func (s *sheet) isSketch() bool {
	marks, crossed := 0, 0
	for i := range s.chunks {
		c := &s.chunks[i]
		w := s.word(c.first)
		if c.count() == 1 && c.head&Bullet != 0 {
			marks++
		}
		if r, ok := s.crossing(s.upright, c.x0+w.Size/2, c.x1-w.Size/2, w.middle()); ok && !r.shade {
			crossed++
		}
	}
	return marks == len(s.chunks) || 4*crossed > len(s.chunks)
}

// isInCell reports whether no rule of a mesh crosses b.
func (s *sheet) isInCell(b Box) bool {
	return s.found == meshed && !s.ruled(s.level, b.Y0+ruleJoint, b.Y1-ruleJoint, (b.X0+b.X1)/2)
}
