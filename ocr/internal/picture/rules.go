package picture

import (
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// A rule is a straight stroke that is longer than those of common letters, and more slender than those of large ones.
const (
	sizesAcross  = 5 // longer than a dash
	sizesDown    = 3
	sizesOfFrame = 7 // a smaller blob with an upright stroke may be a letter of a heading
	slenderness  = 18
)

// removeRules takes underlines and the borders of tables and frames out of the
// marks, which frees the letters that touch them. It reports whether there were any.
func (k *Ink) removeRules(b *budget.Budget) bool {
	if k.Size == 0 || b.Err() != nil {
		return false
	}
	scratch := b.Scope()
	defer scratch.ReleaseAll()
	strokeTops, _ := budget.Make[int32](scratch, k.Width)
	for y := 0; y < k.Height && b.Work(k.Width); y++ {
		for _, r := range k.runsOf(y) {
			blob := &k.Blobs[r.blob]
			if !blob.Print {
				continue
			}
			if length := int(r.right - r.left); length >= sizesAcross*k.Size {
				k.tryRule(b, int(r.left), y, 1, 0, length)
			}
			if blob.Height() >= sizesDown*k.Size && max(blob.Width(), blob.Height()) >= sizesOfFrame*k.Size {
				k.followStrokes(b, r, y, strokeTops)
			}
		}
	}
	for i, word := range k.rules.words {
		k.marks.words[i] &^= word
	}
	return k.rules.height > 0
}

// followStrokes notes where upright strokes start, and tries those that end in r.
func (k *Ink) followStrokes(b *budget.Budget, r run, y int, tops []int32) {
	for x := int(r.left); x < int(r.right); x++ {
		if !k.marks.at(x, y-1) {
			tops[x] = int32(y)
		}
		if length := y + 1 - int(tops[x]); length >= sizesDown*k.Size && !k.marks.at(x, y+1) {
			k.tryRule(b, x, int(tops[x]), 0, 1, length)
		}
	}
}

// tryRule records the stroke from x, y along dx, dy as a rule, if it is thin in several places.
func (k *Ink) tryRule(b *budget.Budget, x, y, dx, dy, length int) {
	limit := min(length/slenderness, k.Size*2/3)
	var widths [7]int
	for i := range widths {
		along := length * (2*i + 1) / (2 * len(widths))
		widths[i] = k.marks.extent(x+along*dx, y+along*dy, dy, dx, limit)
	}
	slices.Sort(widths[:])
	width := widths[len(widths)/3] // letters may touch it for half its length
	if !b.Work(budget.Step*length) || width > limit {
		return
	}
	if k.rules.height == 0 {
		k.rules = newBitmap(b, k.Width, k.Height)
	}
	if dx == 0 {
		k.rules.fill(x-1, y-1, x+2, y+length+1) // with its ragged edge
		addStroke(b, &k.strokes.upright, stroke{x, y, y + length})
		return
	}
	addStroke(b, &k.strokes.level, stroke{y, x, x + length})
	for at := x; at < x+length; at++ {
		if !k.marks.at(at, y-width-1) { // else a descender runs into an underline here
			k.rules.fill(at, y-1, at+1, y+2)
		}
	}
}
