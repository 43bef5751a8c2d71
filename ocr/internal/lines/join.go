package lines

import (
	"cmp"
	"image"
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// join makes one line of the pieces that follow each other closely on one baseline.
func (s *sheet) join(pieces []*Line) []*Line {
	scratch := s.budget.Scope()
	defer scratch.ReleaseAll()
	rows, _ := budget.Make[int32](scratch, s.Height)
	newID, _ := budget.Make[int32](scratch, len(s.Blobs)+1)
	ends, _ := budget.Make[band](scratch, len(pieces)) // of each line, the rows of its last piece
	slices.SortFunc(pieces, budget.Comparing(s.budget, func(a, b *Line) int { return cmp.Or(a.Left-b.Left, int(a.id-b.id)) }))
	s.findColumnStarts(pieces)
	joined := pieces[:0]
	for _, piece := range pieces {
		if !s.budget.Work(budget.Step * piece.Ascent) {
			return nil
		}
		start := piece.bandAt(piece.Left)
		id := sweep(rows).best(start.top, start.bottom, func(id int32) int { return joined[id-1].fitOf(piece, ends[id-1]) })
		switch {
		case id == none:
			joined, id = append(joined, piece), int32(len(joined)+1)
		case joined[id-1].isBulletOf(piece):
			piece.Bullet, joined[id-1] = joined[id-1].Box(), piece
		default:
			joined[id-1].extend(piece)
		}
		newID[piece.id], piece.id, ends[id-1] = id, id, piece.bandAt(piece.Right)
		sweep(rows).see(ends[id-1].top, ends[id-1].bottom, id)
	}
	for i, id := range s.owner {
		if id > none && s.budget.Work(1) {
			s.owner[i] = newID[id]
		}
	}
	for _, l := range joined {
		l.measure()
	}
	return joined
}

// fitOf scores piece as the next of l, whose last piece took the rows of end. It is 0 if it cannot be.
func (l *Line) fitOf(piece *Line, end band) int {
	const (
		maxRatioPercent = 190 // tall letters beside short ones
		// Gaps are in percent of the ascent.
		maxGap         = 160
		maxGapAtColumn = 70 // a common space, which no gutter is as narrow as
		columnAscents  = 8  // a narrower piece may be the number of an item
	)
	if l.isBulletOf(piece) {
		return 1
	}
	ascent, limit := max(end.height(), piece.Ascent), maxGap
	if piece.startsColumn && l.Right-l.Left > columnAscents*ascent {
		limit = maxGapAtColumn
	}
	if (piece.Left-l.Right)*100 > ascent*limit {
		return 0
	}
	return end.fit(piece.bandAt(piece.Left), maxRatioPercent)
}

// isBulletOf reports whether l is a solid dot or square that stands before text, clear of its baseline.
func (l *Line) isBulletOf(text *Line) bool {
	const solidPercent, maxIndent, minLetters = 70, 4, 2
	dot, rows, gap := &l.sheet.Blobs[l.first], text.bandAt(text.Left), text.Left-l.Right
	w, h := dot.Width(), dot.Height()
	return l.Letters == 1 && text.Letters >= minLetters && gap >= h/2 && gap <= maxIndent*text.Ascent &&
		4*min(w, h) >= 3*max(w, h) && int(dot.Area) >= w*h/10*solidPercent/10 && 4*h >= text.Ascent &&
		int(dot.Top) > rows.top && int(dot.Bottom) <= rows.bottom && int(dot.Top) < rows.bottom-text.Ascent/3
}

// findColumnStarts marks the pieces that start where several others above or below them do. They are sorted by Left.
func (s *sheet) findColumnStarts(pieces []*Line) {
	const minAligned, maxLooks, reachInAscents = 3, 200, 12
	for i, piece := range pieces {
		if !s.budget.Work(budget.Step * maxLooks) {
			return
		}
		slack, reach := piece.Ascent/5+1, reachInAscents*piece.Ascent
		around := image.Rect(piece.Left-slack, piece.Base-reach, piece.Left+slack+1, piece.Base+reach)
		aligned := -1 // it is not aligned with itself
		for _, other := range pieces[max(i-maxLooks/2, 0):min(i+maxLooks/2, len(pieces))] {
			if image.Pt(other.Left, other.Base).In(around) {
				aligned++
			}
		}
		piece.startsColumn = aligned >= minAligned
	}
}
