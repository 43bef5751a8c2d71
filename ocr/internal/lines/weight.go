package lines

import "github.com/docread/docread/internal/format/budget"

// Stem returns how wide the upright strokes of l's letters are, in pixels, or 0 if it has none.
// Of a long line it measures the lighter end, since a line that only starts in bold is not bold.
func (l *Line) Stem(b *budget.Budget) float32 {
	const endLetters = 10
	if l.Letters < 2*endLetters {
		return l.stemOf(b, 0, l.Letters)
	}
	return min(l.stemOf(b, 0, endLetters), l.stemOf(b, l.Letters-endLetters, l.Letters))
}

func (l *Line) stemOf(b *budget.Budget, first, end int) float32 {
	// Above the serifs and below the arches, a row meets little but stems.
	top, bottom := l.xHeight*7/10, l.xHeight*3/10
	var width float32
	stems, letter := 0, -1
	for blob := range l.letters {
		letter++
		if letter < first || letter >= end {
			continue
		}
		base := l.baseAt(int(blob.Left+blob.Right)/2) / subpixels
		for y := base - top; y <= base-bottom && b.Work(budget.Step+blob.Width()); y++ {
			for stem := range l.sheet.Widths(blob, y) {
				if 5*stem < 2*float32(l.Ascent) { // else it is a bar
					width += stem
					stems++
				}
			}
		}
	}
	return width / float32(max(stems, 1))
}
