package lines

import (
	"image"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/picture"
)

// A Strip is a line as the network wants it. One Strip serves for line after line.
type Strip struct {
	Width, Height int
	Pixels        []int8 // from -127 for ink to 127 for paper
	Cluttered     bool   // much other ink lay around the line, as in a photograph

	left, span int // the line's picture starts at left on the page, and is span rows high
	depths     []uint8
	column     []uint8
	values     []int
}

// The paper around a line, in percent of its ascent. The published models misread more with less, and accents need the room.
const roomAbove, roomBelow, roomBeside = 34, 18, 25

// Cut scales a line to height rows, and reports whether the budget allowed it.
// It takes at most maxWidth columns from the line's start.
func (s *Strip) Cut(b *budget.Budget, l *Line, height, maxWidth int) bool {
	above := l.Ascent + (l.Ascent*roomAbove+50)/100
	below := max(l.Descent, usualDescent(l.Ascent)) + (l.Ascent*roomBelow+50)/100
	margin := l.Ascent * roomBeside / 100
	s.left, s.span, s.Height = l.Left-margin, above+below, height
	s.Width = min((l.Right+margin-s.left)*height/s.span, maxWidth)

	highest, lowest := l.baseRange()
	area := image.Rect(s.left-1, highest-above-2, s.PageX(s.Width)+2, lowest+below+2)
	if !resize(b, &s.depths, area.Dx()*area.Dy()) || !resize(b, &s.column, area.Dy()) || !resize(b, &s.Pixels, s.Width*height) {
		return false
	}
	source := picture.Gray{Width: area.Dx(), Height: area.Dy(), Stride: area.Dx(), Pix: s.depths}
	own, other := l.sheet.Depths(b, source, area, func(blob int) bool { return l.sheet.owner[blob] == l.id || l.sheet.owner[blob] == shared })
	s.Cluttered = 4*other > own

	window := max(s.span*subpixels/height, subpixels)
	for x := 0; x < s.Width && b.Work(area.Dy()*window/subpixels+budget.Step*height); x++ {
		across := newTaps(subpixels+s.middle(x)-window/2, window)
		for y := range s.column {
			s.column[y] = across.mean(s.depths[y*source.Stride:])
		}
		top := l.baseAt(s.PageX(x)) - (above+area.Min.Y)*subpixels - window/2
		for y := range height {
			down := across.at(top + (2*y+1)*s.span*(subpixels/2)/height)
			s.Pixels[y*s.Width+x] = int8(down.mean(s.column))
		}
	}
	return s.stretchContrast(b)
}

func resize[E any](b *budget.Budget, s *[]E, n int) bool {
	*s = (*s)[:0]
	if !budget.Grow(b, s, n) {
		return false
	}
	*s = (*s)[:n]
	return true
}

// baseRange returns the rows between which l's baseline stays.
func (l *Line) baseRange() (highest, lowest int) {
	left, right := l.baseAt(l.Left-l.Ascent), l.baseAt(l.Right+l.Ascent)
	highest, lowest = min(left, right), max(left, right)
	for _, k := range l.baseline {
		highest, lowest = min(highest, k.y), max(lowest, k.y)
	}
	return highest/subpixels - 1, lowest/subpixels + 1
}

// middle returns how far the middle of a column is from the left edge, in fractions of the page's pixels.
func (s *Strip) middle(x int) int {
	return int(int64(2*x+1) * int64(s.span) * (subpixels / 2) / int64(s.Height))
}

// PageX returns where on the page a column starts.
func (s *Strip) PageX(x int) int { return s.left + (x*s.span+s.Height/2)/s.Height }

// Taps average the values under a window whose ends are in fractions of a pixel.
type taps struct {
	first, last       int
	firstCut, lastCut int // how much of the first and of the last value lies outside
	window            int
	inverse           int64
}

func newTaps(from, window int) taps {
	return taps{window: window, inverse: (1<<32)/int64(window) + 1}.at(from)
}

func (t taps) at(from int) taps {
	start, end := uint(from), uint(from+t.window-1)
	t.first, t.last = int(start/subpixels), int(end/subpixels)
	t.firstCut, t.lastCut = int(start%subpixels), int(subpixels-1-end%subpixels)
	return t
}

func (t *taps) mean(values []uint8) uint8 {
	sum := 0
	for _, v := range values[t.first : t.last+1] {
		sum += int(v)
	}
	return uint8((int64(sum)*subpixels - int64(int(values[t.first])*t.firstCut+int(values[t.last])*t.lastCut)) * t.inverse >> 32)
}

// stretchContrast turns depths into the network's values. As in training, ink and paper
// are the usual peaks and troughs along the middle row.
func (s *Strip) stretchContrast(b *budget.Budget) bool {
	const leastContrast = 16
	if !resize(b, &s.values, s.Width) || !b.Work(len(s.Pixels)) {
		return false
	}
	ink, paper := s.usualPeak(1), max(-s.usualPeak(-1), 0)
	if ink-paper < leastContrast { // as in a line of dashes and dots, which miss the middle
		ink, paper = leastContrast, 0
		for _, depth := range s.Pixels {
			ink = max(ink, int(uint8(depth)))
		}
	}
	var table [256]int8
	for depth := range table {
		table[depth] = int8(min(max(127-(depth-paper)*256/(ink-paper), -127), 127))
	}
	for i, depth := range s.Pixels {
		s.Pixels[i] = table[uint8(depth)]
	}
	return true
}

// usualPeak returns the upper quartile of the peaks of the middle row's depths times sign, or 0.
func (s *Strip) usualPeak(sign int) int {
	row, peaks := s.Pixels[s.Height/2*s.Width:][:s.Width], s.values[:0]
	for x := 1; x < len(row)-1; x++ {
		before, here, after := sign*int(uint8(row[x-1])), sign*int(uint8(row[x])), sign*int(uint8(row[x+1]))
		if here >= max(before, after) && here > min(before, after) {
			peaks = append(peaks, here)
		}
	}
	if len(peaks) == 0 {
		return 0
	}
	slices.Sort(peaks)
	return peaks[len(peaks)*3/4]
}

// Flip turns the strip upside down.
func (s *Strip) Flip() { slices.Reverse(s.Pixels) }

func (s *Strip) isBlank(x int) bool {
	const palestInk = 32
	for i := x; i < len(s.Pixels); i += s.Width {
		if s.Pixels[i] < palestInk {
			return false
		}
	}
	return true
}

// Gap returns the widest stretch of blank columns that has one between from and to.
// If there is none, it returns an empty one halfway.
func (s *Strip) Gap(from, to int) (left, right int) {
	left, right = (from+to)/2, (from+to)/2
	for x := max(from, 0); x < min(to, s.Width); x++ {
		if !s.isBlank(x) {
			continue
		}
		start := x
		for start > 0 && s.isBlank(start-1) {
			start--
		}
		for x < s.Width && s.isBlank(x) {
			x++
		}
		if x-start > right-left {
			left, right = start, x
		}
	}
	return left, right
}
