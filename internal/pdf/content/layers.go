package content

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/pdf/syntax"
)

// A deeper visibility expression counts as true, as it does in viewers.
const maxExpressionDepth = 32

// layers is what a Reader knows of optional content.
type layers struct {
	hiddenSets map[uint32]bool // optional content that is off
	verdicts   map[uint32]bool // of switchedOff, which a map or a plan asks for each of its shapes
	layersRead bool
	layered    bool // the file has optional content
}

func (r *Reader) hasLayers() bool {
	if !r.layersRead {
		r.readLayers()
	}
	return r.layered
}

// switchedOff reports whether o is an optional content group, or a set of them,
// that is not shown when the file is opened (ISO 32000-2, 8.11).
func (r *Reader) switchedOff(o syntax.Object) bool {
	if o.Kind == syntax.Null || !r.hasLayers() {
		return false
	}
	if o.Kind != syntax.Ref {
		return r.hides(o)
	}
	off, known := r.verdicts[o.Num]
	if !known {
		off = r.isOff(o) || r.hides(o)
		budget.Put(r.doc.Meter.Budget, &r.verdicts, o.Num, off)
	}
	return off
}

// hides reports whether o is a membership dictionary whose content is not shown.
func (r *Reader) hides(o syntax.Object) bool {
	membership := r.doc.Dict(o)
	if expression := membership.Get("VE"); expression.Kind == syntax.Array {
		return !r.holds(expression, 0)
	}
	var on, off bool
	for group := range r.doc.OneOrMany(membership.Raw("OCGs")) {
		if r.doc.Resolve(group).Kind == syntax.Dict {
			on, off = on || !r.isOff(group), off || r.isOff(group)
		}
	}
	switch policy := membership.Get("P"); {
	case policy.Is("AllOn"):
		return off
	case policy.Is("AllOff"):
		return on
	case policy.Is("AnyOff"):
		return on && !off
	}
	return off && !on
}

func (r *Reader) isOff(group syntax.Object) bool {
	return group.Kind == syntax.Ref && r.hiddenSets[group.Num]
}

// holds evaluates a visibility expression (8.11.2.2), or one of its groups.
func (r *Reader) holds(o syntax.Object, depth int) bool {
	if r.doc.Resolve(o).Kind != syntax.Array || depth == maxExpressionDepth {
		return !r.isOff(o)
	}
	var operator syntax.Object
	var on, off bool
	for element := range r.doc.Elements(o) {
		switch {
		case operator.Kind == syntax.Null:
			operator = r.doc.Resolve(element)
		case r.holds(element, depth+1):
			on = true
		default:
			off = true
		}
	}
	switch {
	case operator.Is("And"):
		return !off
	case operator.Is("Not"):
		return !on
	}
	return on || !off
}

func (r *Reader) readLayers() {
	layers := r.doc.Catalog.Dict("OCProperties")
	r.layersRead, r.layered = true, layers.Exists()
	config := layers.Dict("D")
	if config.Get("BaseState").Is("OFF") {
		r.switchAll(layers.Raw("OCGs"), false)
	}
	r.switchAll(config.Raw("ON"), true)
	r.switchAll(config.Raw("OFF"), false)
	// Viewers hide a group that is meant only for print, whether or not the configuration asks for that.
	for group := range r.doc.Elements(layers.Raw("OCGs")) {
		if r.viewState(group).Is("OFF") {
			r.switchGroup(group, false)
		}
	}
	for o := range r.doc.Elements(config.Raw("AS")) {
		r.applyUsage(r.doc.Dict(o))
	}
}

// applyUsage follows a usage application dictionary (8.11.4.4), if it is for viewing.
func (r *Reader) applyUsage(application file.Dict) {
	viewing := false
	for category := range r.doc.OneOrMany(application.Raw("Category")) {
		viewing = viewing || r.doc.Resolve(category).Is("View")
	}
	if !viewing || !application.Get("Event").Is("View") {
		return
	}
	for group := range r.doc.Elements(application.Raw("OCGs")) {
		if r.viewState(group).Is("ON") {
			r.switchGroup(group, true)
		}
	}
}

func (r *Reader) viewState(group syntax.Object) syntax.Object {
	return r.doc.Dict(group).Dict("Usage").Dict("View").Get("ViewState")
}

func (r *Reader) switchAll(groups syntax.Object, on bool) {
	for group := range r.doc.Elements(groups) {
		r.switchGroup(group, on)
	}
}

func (r *Reader) switchGroup(group syntax.Object, on bool) {
	if group.Kind == syntax.Ref {
		budget.Put(r.doc.Meter.Budget, &r.hiddenSets, group.Num, !on)
	}
}

// HasHiddenLayer reports whether a page, counted from 1, can draw optional content that is switched off.
func (r *Reader) HasHiddenLayer(number int) bool {
	if !r.hasLayers() {
		return false
	}
	page := r.doc.Page(number)
	for o := range r.doc.Elements(page.Raw("Annots")) {
		if r.switchedOff(r.doc.Dict(o).Raw("OC")) {
			return true
		}
	}
	search := layerSearch{Reader: r, scope: r.doc.Meter.Scope()}
	defer search.scope.ReleaseAll()
	return search.finds(r.doc.Dict(page.Resources), 0)
}

// A layerSearch looks through resources, and those of their forms, for a layer that is off.
type layerSearch struct {
	*Reader
	scope *budget.Budget
	seen  map[uint32]bool
}

func (s *layerSearch) finds(resources file.Dict, depth int) bool {
	for _, o := range resources.Dict("Properties").All {
		if s.switchedOff(o) {
			return true
		}
	}
	for _, o := range resources.Dict("XObject").All {
		if depth == maxFormDepth || s.seen[o.Num] || !budget.Put(s.scope, &s.seen, o.Num, true) {
			continue
		}
		form := s.doc.Dict(o)
		if !form.Get("Subtype").Is("Image") && (s.switchedOff(form.Raw("OC")) || s.finds(form.Dict("Resources"), depth+1)) {
			return true
		}
	}
	return false
}
