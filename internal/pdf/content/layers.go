package content

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/syntax"
)

// layers is what a Reader knows of optional content.
type layers struct {
	hiddenSets map[uint32]bool // optional content that is off
	layersRead bool
}

// switchedOff reports whether o is an optional content group, or a set of them,
// that is not shown when the file is opened (ISO 32000-2, 8.11).
func (r *Reader) switchedOff(o syntax.Object) bool {
	if o.Kind == syntax.Null {
		return false
	}
	if !r.layersRead {
		r.readLayers()
	}
	if len(r.hiddenSets) == 0 {
		return false
	}
	if o.Kind == syntax.Ref && r.hiddenSets[o.Num] {
		return true
	}
	membership := r.doc.Dict(o)
	var on, off bool
	for group := range r.doc.OneOrMany(membership.Raw("OCGs")) {
		hidden := group.Kind == syntax.Ref && r.hiddenSets[group.Num]
		on, off = on || !hidden, off || hidden
	}
	switch policy := membership.Get("P"); {
	case membership.Has("VE"):
		return false
	case policy.Is("AllOn"):
		return off
	case policy.Is("AllOff"):
		return on
	case policy.Is("AnyOff"):
		return on && !off
	}
	return off && !on
}

func (r *Reader) readLayers() {
	r.layersRead = true
	layers := r.doc.Catalog.Dict("OCProperties")
	config := layers.Dict("D")
	lists := []syntax.Object{{}, config.Raw("ON"), config.Raw("OFF")}
	if config.Get("BaseState").Is("OFF") {
		lists[0] = layers.Raw("OCGs")
	}
	for i, list := range lists {
		for group := range r.doc.Elements(list) {
			if i == 1 {
				delete(r.hiddenSets, group.Num)
			} else if group.Kind == syntax.Ref {
				budget.Put(r.doc.Meter.Budget, &r.hiddenSets, group.Num, true)
			}
		}
	}
}
