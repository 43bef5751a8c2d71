package docx

import "github.com/docread/docread/xmlguard"

// maxSpan is more columns than the Builder keeps, which notes that itself.
const maxSpan = 1 << 10

// A grid is the position in a table.
type grid struct {
	column, span int
	// The columns, a bit each, whose cell is merged vertically: in the row above and in this one.
	mergedAbove, merged uint64
}

func (g *grid) advance(columns int) { g.column = min(g.column+columns, maxMergeColumn) }

func (s *story) table(x *xmlguard.Scanner) {
	outer := s.grid
	s.grid = grid{}
	s.interrupt()
	s.sink.StartTable()
	s.children(x)
	s.sink.EndTable()
	s.grid = outer
}

func (s *story) row(x *xmlguard.Scanner) {
	s.grid = grid{mergedAbove: s.grid.merged}
	s.sink.Row()
	s.children(x)
}

// rowProperties reports whether the row is deleted.
func (s *story) rowProperties(x *xmlguard.Scanner) (deleted bool) {
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "gridBefore":
			before := min(max(number(x, 0), 0), maxSpan)
			s.sink.SkipCells(before)
			s.grid.advance(before)
		case "del":
			deleted = true
		case "annotation":
			deleted = deleted || annotates(x, deletion)
		}
	}
	if deleted {
		s.grid.merged = s.grid.mergedAbove
	}
	return deleted
}

func (s *story) cell(x *xmlguard.Scanner) {
	s.grid.span = 1
	s.sink.Cell()
	s.children(x)
	s.interrupt()
	if s.grid.span > 1 {
		s.sink.SkipCells(s.grid.span - 1)
	}
	s.grid.advance(s.grid.span)
}

// cellProperties reports whether the cell's content is not shown: the cell is
// deleted, or covered by the one above.
func (s *story) cellProperties(x *xmlguard.Scanner) (covered bool) {
	g := &s.grid
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "gridSpan":
			g.span = min(max(number(x, 1), 1), maxSpan)
		case "vMerge", "vmerge":
			column := uint64(1) << g.column
			g.merged |= column
			covered = string(x.Attr("val")) != "restart" && g.mergedAbove&column != 0
		case "cellDel":
			covered = true
		}
	}
	return covered
}
