package picture

import "github.com/docread/docread/internal/format/budget"

// Many tables have hairlines or grey rules, which are too faint to be ink. Such a rule is a
// ridge: all along it is a little darker than what lies to both sides. It is followed a cell at a time.
const (
	ridgeDepth    = 10 // in shades
	ridgeReach    = 3  // from its middle to its sides, in pixels
	ridgePercent  = 80 // of its cells are ridges. In the others something crosses it.
	crossingCells = 2
)

// A ridge is a faint rule that is being followed.
type ridge struct {
	cells, hits int32 // up to its last hit
	crossed     int32 // cells since then
}

// follow takes the summed shades of the next cell, and returns the ridge that ends before it, if any.
func (r *ridge) follow(middle, side, otherSide, paper int) (ended ridge) {
	const depth = cell * ridgeDepth
	switch {
	case middle+depth <= min(side, otherSide):
		*r = ridge{cells: r.cells + r.crossed + 1, hits: r.hits + 1}
	case r.cells == 0:
	case middle+depth <= paper && r.crossed < crossingCells:
		r.crossed++
	default:
		ended, *r = *r, ridge{}
	}
	return ended
}

// keep records a ridge that ended before a cell, if it is a rule.
func (k *Ink) keep(b *budget.Budget, r ridge, at, before int, upright bool) {
	length := int(r.cells) * cell
	if length < sizesAcross*k.Size || r.hits*100 < r.cells*ridgePercent || !b.Work(budget.Step*length) {
		return
	}
	end := (before - int(r.crossed)) * cell
	s, to := stroke{at, end - length, end}, &k.strokes.level
	if upright {
		to = &k.strokes.upright
	}
	if !k.runsThroughLetters(s, upright) {
		addStroke(b, to, s)
	}
}

// runsThroughLetters reports whether there is often ink beside a stroke, as beside the ridge that the serifs of a word make.
func (k *Ink) runsThroughLetters(s stroke, upright bool) bool {
	const besidePercent = 10
	ink := 0
	for along := s.from; along < s.to; along++ {
		for _, across := range [...]int{s.at - ridgeReach, s.at + ridgeReach} {
			if upright && k.marks.at(across, along) || !upright && k.marks.at(along, across) {
				ink++
			}
		}
	}
	return ink*100 > (s.to-s.from)*besidePercent
}

func (k *Ink) findLevelRidges(b *budget.Budget) {
	cells := k.Width / cell
	for y := ridgeReach; y < k.Height-ridgeReach && b.Work(k.Width); y++ {
		above, row, below, paper := k.page.Row(y-ridgeReach), k.page.Row(y), k.page.Row(y+ridgeReach), k.paper.Row(y/cell)
		var r ridge
		for i := range cells {
			if ended := r.follow(sumOfCell(row, i), sumOfCell(above, i), sumOfCell(below, i), cell*int(paper[i])); ended.cells > 0 {
				k.keep(b, ended, y, i, false)
			}
		}
		k.keep(b, r, y, cells, false)
	}
}

func sumOfCell(row []uint8, i int) int {
	c := (*[cell]uint8)(row[i*cell:])
	return int(c[0]) + int(c[1]) + int(c[2]) + int(c[3])
}

func (k *Ink) findUprightRidges(b *budget.Budget) {
	scratch := b.Scope()
	defer scratch.ReleaseAll()
	ridges, _ := budget.Make[ridge](scratch, k.Width)
	sums, _ := budget.Make[uint16](scratch, k.Width)
	cells := k.Height / cell
	for i := 0; i < cells && b.Work(cell*k.Width); i++ {
		clear(sums)
		for y := range cell {
			for x, shade := range k.page.Row(i*cell + y) {
				sums[x] += uint16(shade)
			}
		}
		paper := k.paper.Row(i)
		for x := ridgeReach; x < k.Width-ridgeReach; x++ {
			if ended := ridges[x].follow(int(sums[x]), int(sums[x-ridgeReach]), int(sums[x+ridgeReach]), cell*int(paper[x/cell])); ended.cells > 0 {
				k.keep(b, ended, x, i, true)
			}
		}
	}
	for x, r := range ridges {
		k.keep(b, r, x, cells, true)
	}
}
