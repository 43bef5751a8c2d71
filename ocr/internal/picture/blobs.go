package picture

import (
	"sort"

	"github.com/docread/docread/internal/format/budget"
)

// A Blob is a set of pixels of ink that touch each other, such as a letter.
type Blob struct {
	Left, Top, Right, Bottom int32
	Area                     int32
	// Print is false for what has more ink than paper around it, such as the hole of a letter in the other ink.
	Print bool

	paper, contrast uint8
}

// Width returns the width of the box around b.
func (b *Blob) Width() int { return int(b.Right - b.Left) }

// Height returns the height of the box around b.
func (b *Blob) Height() int { return int(b.Bottom - b.Top) }

// IsLetter reports whether b can be a letter, or a few that touch.
func (b *Blob) IsLetter() bool {
	const minHeight, minArea, maxAspect = 5, 8, 16 // smaller letters cannot be read
	return b.Print && b.Height() >= minHeight && b.Area >= minArea && b.Width() <= maxAspect*b.Height()
}

// A run is a stretch of ink in a row. While blobs are being found, blob is an earlier run of the same, or itself.
type run struct{ left, right, blob int32 }

func (k *Ink) runsOf(y int) []run { return k.runs[k.rowStart[y]:k.rowStart[y+1]] }

// Widths yields the width of each stretch of ink that a row has within a blob's box. The shades of its edges give fractions of a pixel.
func (k *Ink) Widths(blob *Blob, y int) func(yield func(float32) bool) {
	return func(yield func(float32) bool) {
		if y < int(blob.Top) || y >= int(blob.Bottom) || blob.contrast == 0 {
			return
		}
		runs, row := k.runsOf(y), k.page.Row(y)
		runs = runs[sort.Search(len(runs), func(i int) bool { return runs[i].left >= blob.Left }):]
		for i := 0; i < len(runs) && runs[i].right <= blob.Right; i++ {
			ink := 0
			for _, shade := range row[max(runs[i].left-1, 0):min(int(runs[i].right)+1, len(row))] {
				ink += int(depth(blob.paper, shade^k.negate))
			}
			if !yield(float32(ink) / float32(blob.contrast)) {
				return
			}
		}
	}
}

func (k *Ink) findBlobs(b *budget.Budget, means sumTable) {
	k.runs, k.rowStart = k.runs[:0], k.rowStart[:0]
	if !budget.Grow(b, &k.runs, k.marks.countRuns()) || !budget.Grow(b, &k.rowStart, k.Height+1) {
		return
	}
	k.rowStart = append(k.rowStart, 0)
	count := 0
	for y := 0; y < k.Height && b.Work(k.Width); y++ {
		for left, right := range k.marks.runs(y) {
			k.runs = append(k.runs, run{int32(left), int32(right), int32(len(k.runs))})
		}
		k.rowStart = append(k.rowStart, int32(len(k.runs)))
		count += len(k.runsOf(y)) - k.joinToRowAbove(y)
	}
	k.Blobs = k.Blobs[:0]
	if b.Err() != nil || !budget.Grow(b, &k.Blobs, count) {
		return
	}
	for y := 0; y < k.Height && b.Work(k.Width); y++ {
		k.measureRow(y)
	}
	var heights histogram
	for i := 0; i < len(k.Blobs) && b.Work(budget.Step); i++ {
		blob := &k.Blobs[i]
		blob.Print = k.standsOnPaper(blob, means)
		if blob.IsLetter() {
			const fullWeight = 24 // lower blobs count for less, since dots and dirt are many
			heights[min(blob.Height(), len(heights)-1)] += int64(min(blob.Height(), fullWeight))
		}
	}
	k.Size = heights.percentile(50)
}

// joinToRowAbove returns how many times two blobs became one.
func (k *Ink) joinToRowAbove(y int) (joins int) {
	if y == 0 {
		return 0
	}
	above, here := k.rowStart[y-1], k.rowStart[y]
	for above < k.rowStart[y] && here < k.rowStart[y+1] {
		a, h := k.runs[above], k.runs[here]
		if a.left <= h.right && h.left <= a.right {
			if first, second := k.firstRun(above), k.firstRun(here); first != second {
				k.runs[max(first, second)].blob = min(first, second)
				joins++
			}
		}
		if a.right < h.right {
			above++
		} else {
			here++
		}
	}
	return joins
}

func (k *Ink) firstRun(i int32) int32 {
	for k.runs[i].blob != i {
		k.runs[i].blob = k.runs[k.runs[i].blob].blob
		i = k.runs[i].blob
	}
	return i
}

// measureRow adds the runs of a row to their blobs. All earlier runs already name theirs.
func (k *Ink) measureRow(y int) {
	for i := k.rowStart[y]; i < k.rowStart[y+1]; i++ {
		r := &k.runs[i]
		if r.blob == i {
			r.blob = int32(len(k.Blobs))
			k.Blobs = append(k.Blobs, Blob{Left: r.left, Top: int32(y)})
		} else {
			r.blob = k.runs[r.blob].blob
		}
		blob := &k.Blobs[r.blob]
		blob.Left, blob.Right, blob.Bottom = min(blob.Left, r.left), max(blob.Right, r.right), int32(y+1)
		blob.Area += r.right - r.left
		if at := y/cell*k.paper.Stride + int(r.left+r.right)/2/cell; k.contrast.Pix[at] > blob.contrast {
			blob.paper, blob.contrast = k.paper.Pix[at], k.contrast.Pix[at]
		}
	}
}

func (k *Ink) standsOnPaper(blob *Blob, means sumTable) bool {
	const minMargin, maxInkPercent = 8, 58 // even heavy type covers hardly more than half of its ground
	margin := max(minMargin, blob.Height()/2)
	mean := means.mean((int(blob.Left)-margin)/cell, (int(blob.Top)-margin)/cell, (int(blob.Right)+margin)/cell, (int(blob.Bottom)+margin)/cell)
	contrast := min(blob.contrast, blob.paper) // deeper ink near it stands on lighter paper
	return int(depth(blob.paper, uint8(mean)^k.negate))*100 <= int(contrast)*maxInkPercent
}
