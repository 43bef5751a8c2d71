package sheet

import (
	"github.com/docread/docread/internal/shared/blocks"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// Tables lays out the cells of sheets. Title rows above a header become
// paragraphs, and a block with a header of its own below an empty row becomes
// another table. To tell, it holds back a few rows at a sheet's start and below
// an empty row. Every other cell goes straight to the Builder.
type Tables struct {
	out   *text.Builder
	open  bool         // a table is
	block blocks.Block // of that table, without the current row
	row   blocks.Row   // the current one
	last  Place        // of its last cell

	held  []blocks.Row // the finished rows that are held back
	tapes []tape.Tape  // of those and of the current row
	tape  *tape.Tape   // of the current row; nil unless it is held back

	overflow overflow
}

// NewTables returns Tables that write to out.
func NewTables(out *text.Builder) *Tables {
	t := &Tables{out: out}
	t.overflow = overflow{out, t}
	return t
}

// Cell starts a cell that shows something, and returns where its content goes
// until the next call. Cells come row by row. The caller ends the emphasis and
// the link that it starts.
func (t *Tables) Cell(at Place, kind blocks.Kind) tape.Sink {
	if at.Row != t.last.Row || t.row.Cells == 0 {
		t.startRow(at.Row)
	}
	t.row.Add(at.Column, kind)
	if t.tape != nil && t.isPlainlyData() {
		t.release(t.titles())
	}
	var to tape.Sink = t.out
	if t.tape != nil {
		to = t.tape
	}
	if empty := at.Column - 1 - t.last.Column; empty > 0 {
		to.SkipCells(int(empty))
	} else if empty < 0 {
		t.out.Note("some cells are stored out of order and are not under their header")
	}
	to.Cell()
	t.last = at
	return to
}

// End ends the cells. It must come before any other text of the sheet, and at its end.
func (t *Tables) End() {
	t.endRow()
	t.release(t.titles())
	t.endTable()
	for i := range t.tapes {
		t.tapes[i].Free()
	}
}

func (t *Tables) startRow(number int32) {
	afterGap := t.row.Cells > 0 && int64(number) > int64(t.last.Row)+1
	t.endRow()
	t.row.AfterGap, t.last.Column = afterGap, -1
	if t.open && !afterGap && len(t.held) == 0 {
		t.out.Row()
		return
	}
	if t.tapes == nil {
		t.tapes = make([]tape.Tape, maxHeldRows)
		for i := range t.tapes {
			t.tapes[i] = tape.New(t.out)
		}
	}
	t.tape = &t.tapes[len(t.held)]
	t.tape.Redirect(&t.overflow)
	t.tape.Row()
}

func (t *Tables) endRow() {
	switch {
	case t.row.Cells == 0:
	case t.tape == nil:
		t.block.Add(&t.row)
	case t.tape.Spilled():
		t.release(0)
		t.block.Add(&t.row)
	default:
		t.held, t.tape = append(t.held, t.row), nil
		t.row = blocks.Row{}
		t.decide()
	}
	t.row = blocks.Row{}
}

// isPlainlyData reports whether the current row need not be held back any longer.
func (t *Tables) isPlainlyData() bool {
	switch {
	case t.row.Cells > maxHeldCells, t.tape.Spilled():
		return true
	case t.row.Cells == 1:
		return false
	case !t.open:
		return len(t.held) == 0
	}
	return !t.row.CanHead() && t.firstWide() < 0
}

// firstWide returns the index of the first held row with several cells, or -1.
func (t *Tables) firstWide() int {
	for i := range t.held {
		if t.held[i].Cells > 1 {
			return i
		}
	}
	return -1
}

// titles returns how many of the held rows are the titles of a sheet's first table.
func (t *Tables) titles() int {
	wide := t.firstWide()
	switch {
	case t.open:
	case wide >= 0:
		return blocks.CountTitles(t.held[:wide], &t.held[wide])
	case t.row.Cells > 1:
		return blocks.CountTitles(t.held, &t.row)
	}
	return 0
}

// decide releases the held rows if enough is known of them.
func (t *Tables) decide() {
	wide := t.firstWide()
	hasNext := wide >= 0 && wide+1 < len(t.held)
	if hasNext && t.block.EndsAt(&t.held[wide], &t.held[wide+1]) {
		t.endTable()
	}
	if hasNext || wide >= 0 && !t.open || len(t.held) == maxHeldRows {
		t.release(t.titles())
	}
}

// release writes all that is held back, the first rows as titles.
func (t *Tables) release(titles int) {
	t.releaseFinished(titles)
	if t.tape != nil {
		t.startTable()
		t.flush(t.tape)
		t.tape = nil
	}
}

func (t *Tables) releaseFinished(titles int) {
	for i := range t.held {
		if i >= titles {
			t.startTable()
			t.block.Add(&t.held[i])
		}
		t.flush(&t.tapes[i]) // outside a table, a row is a paragraph
	}
	t.held = t.held[:0]
}

func (t *Tables) flush(held *tape.Tape) {
	held.Redirect(t.out)
	held.Flush()
}

func (t *Tables) startTable() {
	if !t.open {
		t.out.StartTable()
		t.open = true
	}
}

func (t *Tables) endTable() {
	if t.open {
		t.out.EndTable()
	}
	t.open, t.block = false, blocks.Block{}
}

// An overflow takes the current row if that is too long for its tape, and lets the rows above it go first.
type overflow struct {
	*text.Builder
	tables *Tables
}

func (o *overflow) Row() {
	o.tables.releaseFinished(0)
	o.tables.startTable()
	o.Builder.Row()
}
