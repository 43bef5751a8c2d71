package picture

import (
	"image"
	"sort"

	"github.com/docread/docread/internal/format/budget"
)

// Ink is what is darker than its ground on a page, or else what is lighter.
type Ink struct {
	Width, Height int
	Blobs         []Blob
	Size          int // the height of a common letter, or 0

	page     Gray
	negate   uint8 // all ones for light ink, which is treated as dark ink on the negative
	paper    Gray  // for each cell, the shade of its ground
	contrast Gray  // for each cell, the depth of the deepest ink near it
	marks    bitmap
	rules    bitmap // taken out of marks; without pixels if there are none
	strokes  strokes
	runs     []run
	rowStart []int32 // in runs, and then their end
}

const (
	// minContrast is the depth, below the paper's shade, of the faintest print that counts.
	minContrast = 32
	// inkPercent is how much of the depth of the deepest ink near it makes a pixel ink.
	// It is under half, so that hairlines hold a letter together.
	inkPercent = 42
	// contrastRadius, in cells, reaches from a hairline to the stem of its letter.
	contrastRadius = 3
)

// Inks returns the dark and the light ink of a page, or nothing if the budget has stopped.
func Inks(b *budget.Budget, page Gray) []*Ink {
	if page.Width == 0 || page.Height == 0 {
		return nil
	}
	scratch := b.Scope()
	defer scratch.ReleaseAll()
	s := shadesOf(scratch, page)
	spare, means := NewGray(scratch, s.mean.Width, s.mean.Height), newSumTable(scratch, s.mean)
	if b.Err() != nil {
		return nil
	}
	faintest := max(minContrast, s.noise()*7/4)
	inks := []*Ink{{}, {negate: 0xff}}
	for _, ink := range inks {
		ink.page, ink.Width, ink.Height = page, page.Width, page.Height
		if ink.negate != 0 {
			s = s.negative()
		}
		ink.findPaper(b, s, spare)
		ink.findMarks(b, s, faintest)
		ink.findBlobs(b, means)
		if ink.removeRules(b) {
			ink.findBlobs(b, means)
		}
	}
	if b.Err() != nil {
		return nil
	}
	return inks
}

// findPaper closes over all that is dark and narrower than the boldest stroke.
// That follows uneven light, and keeps the edges of tinted panels sharp.
func (k *Ink) findPaper(b *budget.Budget, s shades, spare Gray) {
	const minRadius, sidesPerRadius = 6, 80
	radius := max(minRadius, max(spare.Width, spare.Height)/sidesPerRadius)
	k.paper, k.contrast = NewGray(b, spare.Width, spare.Height), NewGray(b, spare.Width, spare.Height)
	if b.Err() != nil {
		return
	}
	copy(k.paper.Pix, s.mean.Pix)
	k.paper.spread(b, radius, spare)
	k.paper.invert()
	k.paper.spread(b, radius+1, spare) // one more, for the cell that a panel's edge runs through
	k.paper.invert()
	for i, paper := range k.paper.Pix {
		k.contrast.Pix[i] = depth(paper, s.darkest.Pix[i])
	}
	k.contrast.spread(b, contrastRadius, spare)
}

func depth(paper, shade uint8) uint8 { return uint8(max(int(paper)-int(shade), 0)) }

func (k *Ink) findMarks(b *budget.Budget, s shades, faintest int) {
	k.marks = newBitmap(b, k.Width, k.Height)
	for y := 0; y < k.paper.Height && b.Work(cell*k.Width); y++ {
		paper, darkest := k.paper.Row(y), s.darkest.Row(y)
		for x, contrast := range k.contrast.Row(y) {
			if int(contrast) < faintest {
				continue
			}
			threshold := int(paper[x]) - max(int(contrast)*inkPercent/100, faintest*2/3)
			if int(darkest[x]) < threshold {
				k.markCell(x*cell, y*cell, threshold)
			}
		}
	}
}

func (k *Ink) markCell(left, top, threshold int) {
	width := min(cell, k.Width-left)
	for y := top; y < min(top+cell, k.Height); y++ {
		var bits uint64
		for i, v := range k.page.Pix[y*k.page.Stride+left:][:width] {
			bits |= uint64(int64(v^k.negate)-int64(threshold)) >> 63 << (i & 63)
		}
		k.marks.words[y*k.marks.stride+left/64] |= bits << (left % 64)
	}
}

// Depths fills to with how far each pixel of area lies below the paper's shade. It leaves
// out rules, and the blobs that keep refuses. What lies outside the page is paper.
// It returns the pixels of ink that it kept and that it left out, but for rules.
func (k *Ink) Depths(b *budget.Budget, to Gray, area image.Rectangle, keep func(blob int) bool) (kept, refused int) {
	clear(to.Pix)
	within := area.Intersect(image.Rect(0, 0, k.Width, k.Height))
	for y := within.Min.Y; y < within.Max.Y && b.Work(area.Dx()+k.marks.stride); y++ {
		row, paper := to.Row(y - area.Min.Y)[within.Min.X-area.Min.X:], k.paper.Row(y/cell)
		for i, v := range k.page.Row(y)[within.Min.X:within.Max.X] {
			row[i] = depth(paper[uint(within.Min.X+i)/cell], v^k.negate)
		}
	}
	for y := within.Min.Y; y < within.Max.Y && b.Work(area.Dx()); y++ {
		runs := k.runsOf(y)
		runs = runs[sort.Search(len(runs), func(i int) bool { return int(runs[i].right) > area.Min.X }):]
		for i := 0; i < len(runs) && int(runs[i].left) < area.Max.X; i++ {
			r := image.Rect(int(runs[i].left), y, int(runs[i].right), y+1).Intersect(area)
			if keep(int(runs[i].blob)) {
				kept += r.Dx()
			} else {
				refused += r.Dx()
				to.erase(r.Inset(-1).Sub(area.Min)) // with its grey fringe
			}
		}
		if k.rules.height > 0 {
			for left, right := range k.rules.runs(y) {
				to.erase(image.Rect(left, y, right, y+1).Sub(area.Min))
			}
		}
	}
	return kept, refused
}

func (g Gray) erase(r image.Rectangle) {
	r = r.Intersect(image.Rect(0, 0, g.Width, g.Height))
	for y := r.Min.Y; y < r.Max.Y; y++ {
		clear(g.Row(y)[r.Min.X:r.Max.X])
	}
}
