package xls

import (
	"math"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/sheet"
)

type cellKind uint8

// What a cell's value is.
const (
	cellFloat  cellKind = iota // its bits
	cellRK                     // an RkNumber
	cellShared                 // the index of a shared string
	cellText                   // its start and end in waiting.text, 32 bits each
	cellBool
	cellError
)

type cell struct {
	at    sheet.Place
	value uint64
	style uint16
	kind  cellKind
}

func (c cell) with(kind cellKind, value uint64) cell {
	c.kind, c.value = kind, value
	return c
}

// waiting are cells that wait to be put in order. Excel writes row by row, and an
// index of the rows to prove it; other producers write cells as their caller
// sets them, some more than once.
type waiting struct {
	cells []cell
	text  []byte
	keys  []sortKey
	limit int // 0 if the cells are known to be in order
}

// A sortKey is a cell's row, its column and its index among those that wait.
// Numbers sort many times faster than a stable sort moves cells, which keeps
// short a step that nothing can interrupt.
type sortKey uint64

// keyFieldBits is enough for maxWaitingCells, and for a run of cells that starts in the last column.
const keyFieldBits = 20

func newSortKey(at sheet.Place, index int) sortKey {
	return (sortKey(at.Row)<<keyFieldBits|sortKey(at.Column))<<keyFieldBits | sortKey(index)
}

func (k sortKey) index() int { return int(k % (1 << keyFieldBits)) }

func (k sortKey) samePlace(other sortKey) bool { return k>>keyFieldBits == other>>keyFieldBits }

func (r *reader) add(c cell) {
	w := &r.waiting
	if w.limit == 0 && len(w.cells) == 0 {
		r.write(c)
		w.text = w.text[:0]
		return
	}
	if !budget.Grow(r.budget, &w.cells, 1) {
		return
	}
	w.cells = append(w.cells, c)
	if len(w.cells) >= w.limit || len(w.text) >= maxWaitingText {
		r.flush()
	}
}

// flush writes the cells that wait. Of those in one place, the last counts.
func (r *reader) flush() {
	w := &r.waiting
	keys := r.sortedKeys()
	for i, key := range keys {
		if r.out.Full() {
			break
		}
		if i+1 == len(keys) || !key.samePlace(keys[i+1]) {
			r.write(w.cells[key.index()])
		}
	}
	w.cells, w.text = w.cells[:0], w.text[:0]
}

// sortedKeys returns those of the cells that wait, or none once the budget has stopped.
func (r *reader) sortedKeys() []sortKey {
	w := &r.waiting
	if !r.budget.Work(budget.Step*len(w.cells)) || !budget.Grow(r.budget, &w.keys, len(w.cells)) {
		return nil
	}
	keys := w.keys[:len(w.cells)]
	for i, c := range w.cells {
		keys[i] = newSortKey(c.at, i)
	}
	slices.Sort(keys)
	return keys
}

func (r *reader) write(c cell) {
	w, style := r.cells, int(c.style)
	switch c.kind {
	case cellFloat:
		w.Float(c.at, style, math.Float64frombits(c.value))
	case cellRK:
		w.RK(c.at, style, uint32(c.value))
	case cellShared:
		w.Shared(c.at, style, int(int32(c.value)))
	case cellText:
		w.Text(c.at, style, r.waiting.text[c.value>>32:uint32(c.value)])
	case cellBool:
		w.Bool(c.at, style, c.value != 0)
	case cellError:
		w.Error(c.at, byte(c.value))
	}
}
