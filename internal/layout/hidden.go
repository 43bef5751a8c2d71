package layout

import (
	"cmp"
	"slices"
	"sort"

	"github.com/docread/docread/internal/format/budget"
)

// dropHiddenCopies removes invisible text that lies over visible text, as it
// does when a page with real text has been through OCR.
func (p *Page) dropHiddenCopies() {
	hidden := func(f fragment) bool { return p.glyphs[f.start].style&Invisible != 0 }
	if !slices.ContainsFunc(p.fragments, hidden) {
		return
	}
	var visible []extent
	defer budget.Free(p.budget, &visible)
	for _, f := range p.fragments {
		if !hidden(f) && p.glyphs[f.start].r != unmapped && !budget.Append(p.budget, &visible, f.extent) {
			return
		}
	}
	sortWithin(p.budget, visible, func(a, b extent) int { return cmp.Compare(a.y, b.y) })
	p.fragments = slices.DeleteFunc(p.fragments, func(f fragment) bool {
		if !hidden(f) || !p.budget.Work(maxNeighbours) {
			return false
		}
		first := sort.Search(len(visible), func(i int) bool { return visible[i].y >= f.y-f.size/2 })
		var covered float32
		for _, v := range visible[first:min(first+maxNeighbours, len(visible))] {
			if v.y <= f.y+f.size/2 && v.angle == f.angle && v.size < 2*f.size {
				covered += max(min(v.x1, f.x1)-max(v.x0, f.x0), 0)
			}
		}
		return covered > 0.6*(f.x1-f.x0)
	})
}
