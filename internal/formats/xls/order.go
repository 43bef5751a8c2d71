package xls

import (
	"cmp"
	"math"
	"slices"

	"github.com/docread/docread/internal/shared/sheet"
)

type cellKind uint8

// What a cell's value is.
const (
	cellFloat  cellKind = iota // its bits
	cellRK                     // an RkNumber
	cellShared                 // the index of a shared string
	cellText                   // its start and end in held.text, 32 bits each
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

// held are cells that wait to be put in order. Excel writes row by row, and an
// index of the rows to prove it; other producers write cells as their caller
// sets them, some more than once.
type held struct {
	cells []cell
	text  []byte
	limit int // 0 if the cells are known to be in order
}

func (r *reader) add(c cell) {
	h := &r.held
	if h.limit == 0 && len(h.cells) == 0 {
		r.write(c)
		h.text = h.text[:0]
		return
	}
	if len(h.cells) == cap(h.cells) {
		h.cells = slices.Grow(h.cells, max(len(h.cells), 64))
	}
	h.cells = append(h.cells, c)
	if len(h.cells) >= h.limit || len(h.text) >= maxHeldText {
		r.release()
	}
}

// release writes the cells that are held. Of those in one place, the last counts.
func (r *reader) release() {
	h := &r.held
	byPlace := func(a, b cell) int {
		return cmp.Or(cmp.Compare(a.at.Row, b.at.Row), cmp.Compare(a.at.Column, b.at.Column))
	}
	if !slices.IsSortedFunc(h.cells, byPlace) {
		slices.SortStableFunc(h.cells, byPlace)
	}
	for i, c := range h.cells {
		if r.out.Done() {
			break
		}
		if i+1 == len(h.cells) || h.cells[i+1].at != c.at {
			r.write(c)
		}
	}
	h.cells, h.text = h.cells[:0], h.text[:0]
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
		w.Text(c.at, style, r.held.text[c.value>>32:uint32(c.value)])
	case cellBool:
		w.Bool(c.at, c.value != 0)
	case cellError:
		w.Error(c.at, byte(c.value))
	}
}
