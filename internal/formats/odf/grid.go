package odf

import (
	"github.com/docread/docread/internal/shared/blocks"
	"github.com/docread/docread/internal/shared/sheet"
	"github.com/docread/docread/internal/shared/tape"
)

// A grid is the position in a sheet, as its events are played. A cell goes to
// the tables only with its first content, which tells what kind it is.
type grid struct {
	tables   *sheet.Tables
	at       sheet.Place
	waiting  bool // the cell at hand has no content yet
	isNumber bool // or a date, by its value type
}

const farthestColumn = 1 << 30

// cellNumber returns the number of an opSheetCell.
func cellNumber(emptyBefore int, kind valueKind) int {
	if kind == noValue || kind == stringValue {
		return 2 * emptyBefore
	}
	return 2*emptyBefore + 1
}

func (g *grid) startRow() { g.at, g.waiting = sheet.Place{Row: g.at.Row + 1, Column: -1}, false }

func (g *grid) startCell(number int) {
	g.at.Column = min(g.at.Column+1+int32(number/2), farthestColumn)
	g.waiting, g.isNumber = true, number%2 == 1
}

// enterCell reports whether an event is the first content of the waiting cell, and if so starts that.
func (e *emitter) enterCell(o tape.Kind, p []byte) bool {
	kind := blocks.Label
	switch o {
	case tape.Paragraph, tape.Space, tape.Tab, tape.LineBreak, tape.Text:
		return false
	case tape.Words:
		if !isVisible(p) {
			return false
		}
		if e.grid.isNumber {
			kind = blocks.KindOfNumber(p)
		} else {
			kind = blocks.KindOfText(p)
		}
	}
	e.emphasize(0)
	e.sink, e.grid.waiting = e.grid.tables.Cell(e.grid.at, kind), false
	return true
}

// endCells ends a sheet's tables.
func (e *emitter) endCells() {
	e.sendTo(e.out)
	e.grid.tables.End()
	e.grid = grid{tables: e.grid.tables}
}
