package picture

import (
	"cmp"
	"image"
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// A page with more strokes of one direction is a grid or a halftone, whose rules part nothing.
const maxStrokes = 1 << 14

// A stroke is one row of a level rule, or one column of an upright one.
type stroke struct{ at, from, to int }

// strokes are those of a page's rules.
type strokes struct{ level, upright []stroke }

func addStroke(b *budget.Budget, to *[]stroke, s stroke) {
	if len(*to) <= maxStrokes {
		budget.Append(b, to, s)
	}
}

// Rules returns the box of each rule, in memory that b holds. It may be called once.
func (k *Ink) Rules(b *budget.Budget) []image.Rectangle {
	if k.negate == 0 && k.Size > 0 {
		k.findLevelRidges(b)
		k.findUprightRidges(b)
	}
	if max(len(k.strokes.level), len(k.strokes.upright)) > maxStrokes {
		return nil
	}
	rules := joinStrokes(b, k.strokes.level, k.Size/2)
	for _, r := range joinStrokes(b, k.strokes.upright, k.Size/2) {
		budget.Append(b, &rules, image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X))
	}
	return rules
}

// joinStrokes returns a level box around each set of strokes that lie side by side, or end within gap
// of each other. A scanned rule is several pixels thick, steps from row to row, and has breaks.
func joinStrokes(b *budget.Budget, all []stroke, gap int) (boxes []image.Rectangle) {
	slices.SortFunc(all, budget.Comparing(b, func(p, q stroke) int { return cmp.Or(p.at-q.at, p.from-q.from) }))
	closed := 0 // the boxes before it lie above any stroke to come
	for _, s := range all {
		if !b.Work(budget.Step * (1 + len(boxes) - closed)) {
			return nil
		}
		box := image.Rect(s.from, s.at, s.to, s.at+1)
		reach := image.Rect(s.from-gap, s.at-2, s.to+gap, s.at+1)
		for i := closed; i < len(boxes); {
			switch last := len(boxes) - 1; {
			case boxes[i].Overlaps(reach):
				box = box.Union(boxes[i])
				boxes[i], boxes = boxes[last], boxes[:last]
			case boxes[i].Max.Y <= reach.Min.Y:
				boxes[i], boxes[closed] = boxes[closed], boxes[i]
				closed++
				i++
			default:
				i++
			}
		}
		budget.Append(b, &boxes, box)
	}
	return boxes
}
