package lines

import (
	"cmp"
	"image"
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// A Piece is a line that was read.
type Piece struct {
	Box   image.Rectangle
	Index int // for the caller
}

// Order sorts pieces into reading order: columns of prose one after another, and all else row
// by row. The pieces of a row that are of one type get the same top and bottom.
func Order(b *budget.Budget, pieces []Piece) {
	const maxDepth = 8 // of columns within columns
	orderer{b}.region(pieces, maxDepth)
}

type orderer struct{ budget *budget.Budget }

func (o orderer) sort(pieces []Piece, key func(image.Rectangle) int) {
	slices.SortFunc(pieces, budget.Comparing(o.budget, func(a, b Piece) int {
		return cmp.Or(key(a.Box)-key(b.Box), a.Index-b.Index)
	}))
}

func topOf(r image.Rectangle) int    { return r.Min.Y }
func leftOf(r image.Rectangle) int   { return r.Min.X }
func middleOf(r image.Rectangle) int { return r.Min.Y + r.Max.Y }

func (o orderer) region(pieces []Piece, depth int) {
	o.sort(pieces, topOf)
	for len(pieces) > 0 && o.budget.Work(budget.Step) {
		n, spans := o.nextBlock(pieces)
		if gutter, ok := o.gutterOfProse(pieces[:n], spans); ok && depth > 0 {
			o.sort(pieces[:n], leftOf)
			split := slices.IndexFunc(pieces[:n], func(p Piece) bool { return p.Box.Min.X >= gutter })
			o.region(pieces[:max(split, 0)], depth-1)
			o.region(pieces[max(split, 0):n], depth-1)
		} else {
			o.rows(pieces[:n])
		}
		pieces = pieces[n:]
	}
}

// A span is a stretch from left to right that pieces cover.
type span struct{ left, right int }

// nextBlock returns how many of the pieces, from the top, leave a gutter open between them, and what they cover.
func (o orderer) nextBlock(pieces []Piece) (n int, spans []span) {
	const maxSpaceAbove = 3 // in heights of a line; more across all columns sets a running head or a figure apart
	bottom := pieces[0].Box.Max.Y
	for n < len(pieces) {
		if n > 0 && pieces[n].Box.Min.Y-bottom > maxSpaceAbove*pieces[n].Box.Dy() && !isTall(pieces[:n], bottom) {
			break
		}
		end, with := n, slices.Clone(spans)
		for ; end < len(pieces) && (end == n || pieces[end].Box.Min.Y+pieces[end].Box.Dy()/4 < bottom); end++ {
			if !o.budget.Work(budget.Step * (len(with) + 1)) {
				return len(pieces), nil
			}
			with, bottom = cover(with, pieces[end].Box), max(bottom, pieces[end].Box.Max.Y)
		}
		if n > 0 && (len(spans) == 1 || !keepsGutter(spans, with)) {
			break
		}
		n, spans = end, with
	}
	return n, spans
}

// isTall reports whether pieces that end at bottom make more than a few lines.
func isTall(pieces []Piece, bottom int) bool {
	return bottom-pieces[0].Box.Min.Y > 4*pieces[0].Box.Dy()
}

func cover(spans []span, box image.Rectangle) []span {
	s := span{box.Min.X, box.Max.X}
	from, _ := slices.BinarySearchFunc(spans, s.left-box.Dy()/2, func(s span, x int) int { return s.right - x })
	to := from
	for ; to < len(spans) && spans[to].left <= box.Max.X+box.Dy()/2; to++ {
		s = span{min(s.left, spans[to].left), max(s.right, spans[to].right)}
	}
	return slices.Replace(spans, from, to, s)
}

// keepsGutter reports whether some gap between the spans before is still open after.
func keepsGutter(before, after []span) bool {
	for i := 1; i < len(after); i++ {
		if after[i-1].right >= before[0].right && after[i].left <= before[len(before)-1].left {
			return true
		}
	}
	return false
}

// gutterOfProse returns where a column starts that is not part of a table with what is to its left.
func (o orderer) gutterOfProse(pieces []Piece, spans []span) (int, bool) {
	if len(spans) < 2 {
		return 0, false
	}
	prose := make([]bool, len(spans))
	for i := 0; i < len(spans) && o.budget.Work(len(pieces)); i++ {
		prose[i] = isProse(pieces, spans[i])
	}
	for i := 1; i < len(spans) && o.budget.Work(budget.Step*len(pieces)); i++ {
		switch {
		case prose[i-1] && slices.Contains(prose[i:], true):
			return spans[i].left, true
		case (prose[i-1] || prose[i]) && !o.sharesRows(pieces, spans[i-1], spans[i]):
			return spans[i].left, true
		}
	}
	return 0, false
}

// isProse reports whether a column has lines of several words, of which many fill it. If it
// flows around a picture few do, and then most of many lines must have several words.
func isProse(pieces []Piece, column span) bool {
	const minLines, manyLines, minHeights = 3, 12, 9
	count, wordy, full := 0, 0, 0
	for _, p := range pieces {
		if !column.holds(p) {
			continue
		}
		count++
		if p.Box.Dx() >= minHeights*p.Box.Dy() {
			wordy++
			if p.Box.Dx()*4 >= (column.right-column.left)*3 {
				full++
			}
		}
	}
	return full >= minLines && (full*3 >= count || wordy >= manyLines && wordy*3 >= count*2)
}

func (s span) holds(p Piece) bool { return p.Box.Min.X >= s.left && p.Box.Min.X <= s.right }

// sharesRows reports whether most lines of the column with fewer stand level with one of the other, as cells do.
func (o orderer) sharesRows(pieces []Piece, a, b span) bool {
	var counts [2]int
	var last [2]image.Rectangle
	level := 0
	for _, p := range pieces {
		for side, column := range [2]span{a, b} {
			if !column.holds(p) {
				continue
			}
			counts[side]++
			last[side] = p.Box
			if isLevel(last[0], last[1]) {
				level++
			}
		}
	}
	return level*3 >= min(counts[0], counts[1])*2
}

func isLevel(a, b image.Rectangle) bool {
	return 4*max(a.Max.Y-b.Max.Y, b.Max.Y-a.Max.Y) <= min(a.Dy(), b.Dy())
}

func (o orderer) rows(pieces []Piece) {
	o.sort(pieces, middleOf)
	for len(pieces) > 0 && o.budget.Work(budget.Step) {
		n := 1
		for n < len(pieces) && middleOf(pieces[n].Box)-middleOf(pieces[0].Box) < min(pieces[0].Box.Dy(), pieces[n].Box.Dy()) {
			n++
		}
		o.sort(pieces[:n], leftOf)
		align(pieces[:n])
		pieces = pieces[n:]
	}
}

// align gives the top and bottom of a row's widest piece to those that differ from it only by their letters.
func align(row []Piece) {
	widest := slices.MaxFunc(row, func(a, b Piece) int { return a.Box.Dx() - b.Box.Dx() }).Box
	for i := range row {
		if box := &row[i].Box; isLevel(*box, widest) && 3*min(box.Dy(), widest.Dy()) >= 2*max(box.Dy(), widest.Dy()) {
			box.Min.Y, box.Max.Y = widest.Min.Y, widest.Max.Y
		}
	}
}
