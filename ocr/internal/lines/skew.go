package lines

import (
	"image"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/picture"
)

const (
	maxSlope     = picture.SlopeUnit / 2 // 27 degrees
	coarseStep   = picture.SlopeUnit / 128
	leastSlope   = picture.SlopeUnit / 400 // less is not worth the blur of turning the page
	maxLetters   = 4000                    // that are looked at
	minLetters   = 8                       // fewer line up by chance
	binsPerSize  = 4
	binsPerPitch = 4 * binsPerSize // more than from one line to the next
)

// Turns returns how the lines of a page lie if they run across it, and if they run
// down it, the likelier first. It does not tell a line from one that is upside down.
func Turns(b *budget.Budget, inks []*picture.Ink) [2]picture.Turn {
	turns := [2]picture.Turn{{}, {Quarters: 1}}
	middles, size := letterMiddles(inks)
	if len(middles) < minLetters {
		return turns
	}
	scratch := b.Scope()
	defer scratch.ReleaseAll()
	width, height := inks[0].Width, inks[0].Height
	p := projection{budget: b, middles: middles, bin: max(size/binsPerSize, 1)}
	p.bins, _ = budget.Make[int32](scratch, 2*(width+height)/p.bin+binsPerPitch)
	var sharpness [2]int64
	for i := range turns {
		p.width = width
		turns[i].Slope = p.bestSlope(min(maxSlope, 2*height*picture.SlopeUnit/width))
		sharpness[i] = p.sharpness(turns[i].Slope)
		for j, m := range middles {
			middles[j] = image.Pt(m.Y, width-m.X)
		}
		width, height = height, width
	}
	if sharpness[1] > sharpness[0] {
		turns[0], turns[1] = turns[1], turns[0]
	}
	return turns
}

// letterMiddles returns the middles of a sample of the letters of common size, and that size.
func letterMiddles(inks []*picture.Ink) (middles []image.Point, size int) {
	for _, ink := range inks {
		var found []image.Point
		count := 0
		for i := range ink.Blobs {
			if isCommon(&ink.Blobs[i], ink.Size) {
				count++
			}
		}
		every, seen := count/maxLetters+1, 0
		for i := range ink.Blobs {
			if blob := &ink.Blobs[i]; isCommon(blob, ink.Size) {
				if seen%every == 0 {
					found = append(found, image.Pt(int(blob.Left+blob.Right)/2, int(blob.Top+blob.Bottom)/2))
				}
				seen++
			}
		}
		if len(found)*ink.Size > len(middles)*size {
			middles, size = found, ink.Size
		}
	}
	return middles, size
}

func isCommon(blob *picture.Blob, size int) bool {
	return blob.IsLetter() && 2*blob.Height() >= size && blob.Height() <= 3*size
}

// A projection counts the letters in thin bands of some slope. Where that is the lines' slope, a few bands have most.
type projection struct {
	budget  *budget.Budget
	middles []image.Point
	width   int
	bin     int
	bins    []int32
}

// energy returns the sum of the squares of the counts in each span of so many bins.
func (p *projection) energy(slope, span int) int64 {
	if !p.budget.Work(budget.Step*len(p.middles) + len(p.bins)) {
		return 0
	}
	clear(p.bins)
	for _, m := range p.middles {
		p.bins[(m.Y+p.width-m.X*slope/picture.SlopeUnit)/p.bin]++
	}
	var energy, count int64
	for i, n := range p.bins {
		count += int64(n)
		if i >= span {
			count -= int64(p.bins[i-span])
		}
		energy += count * count
	}
	return energy
}

func (p *projection) bestSlope(limit int) int {
	const span, gainPercent = 2, 103 // a smaller gain is chance
	level := p.energy(0, span)
	best, most := 0, level
	for step, reach := coarseStep, limit; step > 0; step, reach = step/4, step {
		around := best
		for slope := around - reach/step*step; slope <= around+reach; slope += step {
			if energy := p.energy(slope, span); energy > most {
				best, most = slope, energy
			}
		}
	}
	if max(best, -best) < leastSlope || most*100 < level*gainPercent {
		return 0
	}
	return best
}

// sharpness compares the counts in thin bands with those in bands that hold a line and the space after it.
func (p *projection) sharpness(slope int) int64 {
	return p.energy(slope, 2) << 16 / (p.energy(slope, binsPerPitch) + 1)
}
