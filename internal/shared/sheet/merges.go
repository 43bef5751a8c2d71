package sheet

import (
	"cmp"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/blocks"
)

// Merges are a sheet's merged cells, of which only the first shows. Excel
// empties the others, but libraries such as Apache POI and EPPlus leave what
// they hold.
type Merges struct {
	budget  *budget.Budget // released at the sheet's end
	ahead   []merge        // by their first row, once cells have been asked about
	current []merge        // those that reach into row
	row     int32
	sorted  bool

	filled     [watchedRows]blocks.Columns // that have a value
	incomplete bool
}

type merge struct{ first, last Place }

// Any reports whether some cell may yet be covered.
func (m *Merges) Any() bool { return len(m.ahead)+len(m.current) > 0 }

// Add merges the cells from first to last. It must come before the sheet's cells.
func (m *Merges) Add(first, last Place) {
	switch {
	case first.Row < 0 || first.Column < 0:
	case len(m.ahead) == maxMerges:
		m.incomplete = true
	default:
		budget.Append(m.budget, &m.ahead, merge{first, last})
	}
}

// AddLate is told of a merge after the sheet's cells, to have it noted if it may have covered one.
func (m *Merges) AddLate(first, last Place) {
	if last.Row >= watchedRows {
		m.incomplete = true
		return
	}
	covered := (blocks.ColumnAt(first.Column) | blocks.ColumnAt(last.Column)).Span()
	for row := max(first.Row, 0); row <= last.Row; row++ {
		filled := m.filled[row]
		if row == first.Row && first.Column < blocks.LastColumn {
			filled &^= blocks.ColumnAt(first.Column)
		}
		m.incomplete = m.incomplete || filled&covered != 0
	}
}

func (m *Merges) noteValue(at Place) {
	if uint32(at.Row) < watchedRows {
		m.filled[at.Row] |= blocks.ColumnAt(at.Column)
	}
}

// Forget makes m cover nothing.
func (m *Merges) Forget() { *m = Merges{budget: m.budget, incomplete: m.incomplete || m.Any()} }

// covers reports whether a cell is hidden. It expects rows in order, and may
// miss the merges of a row that comes late.
func (m *Merges) covers(at Place) bool {
	if !m.sorted || at.Row > m.row {
		m.advance(at.Row)
	}
	for _, c := range m.current {
		if at.Column >= c.first.Column && at.Column <= c.last.Column && at.Row >= c.first.Row {
			return at != c.first
		}
	}
	return false
}

func (m *Merges) advance(row int32) {
	if !m.sorted {
		m.budget.Work(budget.Step * len(m.ahead))
		slices.SortFunc(m.ahead, func(a, b merge) int { return cmp.Compare(a.first.Row, b.first.Row) })
	}
	m.row, m.sorted = row, true
	m.current = slices.DeleteFunc(m.current, func(c merge) bool { return c.last.Row < row })
	for ; len(m.ahead) > 0 && m.ahead[0].first.Row <= row; m.ahead = m.ahead[1:] {
		switch {
		case m.ahead[0].last.Row < row:
		case len(m.current) == maxRowMerges:
			m.incomplete = true
		default:
			m.current = append(m.current, m.ahead[0])
		}
	}
}
