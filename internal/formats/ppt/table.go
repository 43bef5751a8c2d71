package ppt

import (
	"cmp"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/odraw"
)

// Shape types of [MS-ODRAW] 2.4.24.
const (
	msosptLine               = 20
	msosptStraightConnector1 = 32
)

type cell struct {
	left, top int32
	shape     odraw.Record
}

// table writes a group as a table and reports true, if it is one. The file has
// only a rectangle for each cell, so rows and columns follow from their corners.
func (r *reader) table(group odraw.Record) bool {
	cells := r.tableCells(group)
	if len(cells) == 0 {
		return false
	}
	slices.SortStableFunc(cells, budget.Comparing(r.budget, func(a, b cell) int {
		return cmp.Or(cmp.Compare(a.top, b.top), cmp.Compare(a.left, b.left))
	}))
	columns := r.tableColumns(cells)

	r.startShape()
	r.to.StartTable()
	next := 0
	for i, c := range cells {
		if r.out.Full() {
			break
		}
		if i == 0 || c.top != cells[i-1].top {
			r.to.Row()
			next = 0
		}
		column, _ := slices.BinarySearch(columns, c.left)
		r.to.SkipCells(column - next)
		r.to.Cell()
		r.shape(c.shape)
		next = column + 1
	}
	r.to.EndTable()
	r.endShape(r.groupBox(group))
	return true
}

// tableCells returns the cells of a group, or none if it is no sound table.
// They are valid until the next call.
func (r *reader) tableCells(group odraw.Record) []cell {
	first, rest := odraw.Cut(group.Body)
	if first.Type != odraw.SpContainer || !odraw.ParseShape(r.pass(first)).Table {
		return nil
	}
	r.cells = r.cells[:0]
	for member := range (odraw.Record{Body: rest}).Children() {
		if member.Type == odraw.SpgrContainer || member.Short() || !r.budget.Work(budget.Step) {
			return nil
		}
		if member.Type != odraw.SpContainer {
			continue
		}
		if kind := r.pass(member).Find(odraw.FSP).Instance; kind != msosptLine && kind != msosptStraightConnector1 {
			anchor := r.pass(member).Find(odraw.ChildAnchor)
			if !budget.Grow(r.budget, &r.cells, 1) {
				return nil
			}
			r.cells = append(r.cells, cell{int32(anchor.Uint32(0)), int32(anchor.Uint32(4)), member})
		}
	}
	return r.cells
}

// tableColumns returns the distinct left edges of cells, in order. They are valid until the next call.
func (r *reader) tableColumns(cells []cell) []int32 {
	r.columns = r.columns[:0]
	if !budget.Grow(r.budget, &r.columns, len(cells)) {
		return nil
	}
	for _, c := range cells {
		r.columns = append(r.columns, c.left)
	}
	slices.SortFunc(r.columns, budget.Comparing(r.budget, cmp.Compare[int32]))
	return slices.Compact(r.columns)
}
