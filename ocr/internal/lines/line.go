// Package lines finds the lines of text in a page's ink, cuts them out for the
// network, and puts them in reading order.
package lines

import (
	"image"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/picture"
)

// A Line is a stretch of text on one baseline, without a gap as wide as that between columns.
type Line struct {
	Left, Right int
	Base        int // where its letters stand, in its middle
	Ascent      int // the height of its tall letters
	Descent     int // how far it reaches below Base
	Letters     int
	Bullet      image.Rectangle // the dot or square before it, if any

	sheet        *sheet
	id           int32
	first        int32 // of its letters in sheet.next
	last         int32
	area         int
	startsColumn bool
	xHeight      int    // the height of its short letters
	baseline     []knot // from left to right
}

// A sheet is one ink of a page, with what is known of its blobs.
type sheet struct {
	*picture.Ink
	budget  *budget.Budget
	owner   []int32 // for each blob the id of its line, or none or shared
	next    []int32 // for each letter the next of its line, or none
	scratch []int
}

const (
	none   = 0
	shared = -1 // a blob in which letters of several lines touch
)

// A knot is a point of a baseline. Its y is in fractions of a pixel.
type knot struct{ x, y int }

const subpixels = 256

// Box returns the room that l's type takes, whichever letters it has.
func (l *Line) Box() image.Rectangle {
	return image.Rect(l.Left, l.Base-l.Ascent, l.Right, l.Base+usualDescent(l.Ascent))
}

func usualDescent(ascent int) int { return (ascent*3 + 5) / 10 }

// baseAt returns the baseline at x, in fractions of a pixel.
func (l *Line) baseAt(x int) int {
	if len(l.baseline) < 2 {
		return l.Base * subpixels
	}
	i, _ := slices.BinarySearchFunc(l.baseline[1:len(l.baseline)-1], x, func(k knot, x int) int { return k.x - x })
	from, to := l.baseline[i], l.baseline[i+1]
	reach := to.x - from.x // beyond the ends, the slope holds only for so far
	return from.y + int(int64(to.y-from.y)*int64(min(max(x-from.x, -reach), 2*reach))/int64(max(reach, 1)))
}

// letters yields the blobs of l's letters, from left to right.
func (l *Line) letters(yield func(*picture.Blob) bool) {
	for i, n := l.first, 0; n < l.Letters && yield(&l.sheet.Blobs[i]); n++ {
		i = l.sheet.next[i]
	}
}

// measure sets l's baseline and heights from its letters.
func (l *Line) measure() {
	s := l.sheet
	s.scratch = s.scratch[:0]
	if !s.budget.Work(8*budget.Step*l.Letters) || !budget.Grow(s.budget, &s.scratch, l.Letters) {
		return
	}
	l.findBaseline()
	values := s.scratch
	l.Descent = 0
	for blob := range l.letters {
		base := (l.baseAt(int(blob.Left+blob.Right)/2) + subpixels/2) / subpixels
		values = append(values, base-int(blob.Top))
		l.Descent = max(l.Descent, int(blob.Bottom)-base)
	}
	slices.Sort(values)
	l.xHeight = max(values[len(values)/4], 1)
	// Accents, brackets and blots stand out above the tall letters, of which there may be few.
	const outlierPercent, tallPercent = 185, 82
	outliers, _ := slices.BinarySearch(values, max(values[len(values)/2], 1)*outlierPercent/100+1)
	tall, _ := slices.BinarySearch(values, max(values[outliers-1], 0)*tallPercent/100)
	l.Ascent = max(values[(min(tall, outliers-1)+outliers)/2], 1)
	l.Descent = min(l.Descent, l.Ascent/2)
}

// shortPercent is how much the short letters of one type differ in height.
const shortPercent = 120

// findBaseline puts a knot in the middle of each group of letters, so that a line may slope and bend.
func (l *Line) findBaseline() {
	const lettersPerKnot = 16 // most of so many have no descender
	groups := max(l.Letters/lettersPerKnot, 1)
	l.baseline = l.baseline[:0]
	if groups > 1 && !budget.Grow(l.sheet.budget, &l.baseline, groups) {
		return
	}
	bottoms, seen, done := l.sheet.scratch, 0, 0
	var middles, heights int
	for blob := range l.letters {
		bottoms = append(bottoms, int(blob.Bottom))
		middles, heights, seen = middles+int(blob.Left+blob.Right)/2, heights+blob.Height(), seen+1
		if done < groups-1 && len(bottoms) < l.Letters/groups || done == groups-1 && seen < l.Letters {
			continue
		}
		k := knot{middles / len(bottoms), commonBottom(bottoms, heights/len(bottoms))}
		if groups > 1 {
			l.baseline = append(l.baseline, k)
		}
		l.Base = (k.y + subpixels/2) / subpixels
		bottoms, middles, heights, done = bottoms[:0], 0, 0, done+1
	}
	l.Base = (l.baseAt((l.Left+l.Right)/2) + subpixels/2) / subpixels
}

// commonBottom returns the mean of the bottoms that are near the usual one, in fractions of a pixel.
func commonBottom(bottoms []int, height int) int {
	slices.Sort(bottoms)
	usual, tolerance := bottoms[len(bottoms)*2/5], height/8+1 // above the middle, because of descenders
	sum, count := 0, 0
	for _, bottom := range bottoms {
		if max(bottom-usual, usual-bottom) <= tolerance {
			sum, count = sum+bottom-usual, count+1
		}
	}
	return usual*subpixels + sum*subpixels/count
}
