package sheet

import (
	"cmp"
	"slices"

	"github.com/docread/docread/internal/format/budget"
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
}

type merge struct{ first, last Place }

// Any reports whether some cell may yet be covered.
func (m *Merges) Any() bool { return len(m.ahead)+len(m.current) > 0 }

// Add merges the cells from first to last. It must come before the sheet's cells.
func (m *Merges) Add(first, last Place) {
	if len(m.ahead) < maxMerges && first.Row >= 0 && first.Column >= 0 {
		budget.Append(m.budget, &m.ahead, merge{first, last})
	}
}

// Forget makes m cover nothing.
func (m *Merges) Forget() { *m = Merges{budget: m.budget} }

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
		if m.ahead[0].last.Row >= row && len(m.current) < maxRowMerges {
			m.current = append(m.current, m.ahead[0])
		}
	}
}
