package ocr

import (
	"cmp"
	"image"
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// Bold type has stems that are wider than the page's usual ones by this factor, both outright and for its size.
const boldStem, boldStemForSize = 1.25, 1.15

// boldLines returns the boxes of the lines that are bold. Nothing else tells many a heading from the body.
func boldLines(b *budget.Budget, read []line) (bold []image.Rectangle) {
	const minLetters = 4 // fewer are wide by chance
	usual := usualLine(b, read)
	for _, l := range read {
		forSize := l.stem * float32(usual.box.Dy()) / float32(l.box.Dy())
		if letters, _ := countLetters(l.words); letters >= minLetters && l.stem > boldStem*usual.stem && forSize > boldStemForSize*usual.stem {
			budget.Append(b, &bold, l.box)
		}
	}
	return bold
}

// usualLine returns the line of the median word, by the width of its stems.
func usualLine(b *budget.Budget, read []line) line {
	var sorted []line
	defer budget.Free(b, &sorted)
	budget.Append(b, &sorted, read...)
	slices.SortFunc(sorted, budget.Comparing(b, func(p, q line) int { return cmp.Compare(p.stem, q.stem) }))
	words := 0
	for _, l := range sorted {
		words += len(l.words)
	}
	for _, l := range sorted {
		words -= 2 * len(l.words)
		if words <= 0 {
			return l
		}
	}
	return line{}
}
