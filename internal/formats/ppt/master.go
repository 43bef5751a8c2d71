package ppt

import (
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/odraw"
)

// The kinds of text, [MS-PPT] 2.13.33.
const (
	textTitle       = 0
	textBodyKind    = 1
	textOther       = 4
	textCenterBody  = 5
	textCenterTitle = 6
	textKinds       = 9

	levels = 5 // of indentation
)

// masterBullets says which kinds and levels of text have a bullet by default.
type masterBullets [textKinds][levels]bullet

// hasBullet looks up the default of the page's master.
func (r *reader) hasBullet(kind uint32, level int) bool {
	if r.page.notes || kind >= textKinds {
		return false
	}
	m := r.master(r.page.masterID)
	if m == nil {
		return false
	}
	// The variants of body text state only how they differ from it.
	kinds := []uint32{kind, textBodyKind}
	if kind < textCenterBody {
		kinds = kinds[:1]
	}
	for _, k := range kinds {
		for _, b := range slices.Backward(m[k][:level+1]) {
			if b.set {
				return b.on
			}
		}
	}
	return false
}

// master reads a master's text styles when they are first needed. Without them
// no word is lost, so damage goes unreported. It returns nil if the budget refuses.
func (r *reader) master(id uint32) *masterBullets {
	if m := r.bullets[id]; m != nil {
		return m
	}
	m := budget.Alloc[masterBullets](r.budget)
	if m == nil || !budget.Put(r.budget, &r.bullets, id, m) {
		return nil
	}
	if p, ok := r.mainMaster(id); ok {
		for style, err := range r.places(p.body(), p.end()) {
			if err == nil && style.Type == rtTextMasterStyleAtom && style.Instance < textKinds {
				r.readMasterStyle(r.loadStart(style), &m[style.Instance])
			}
		}
	}
	return m
}

// mainMaster finds a master, or the one that a title master is based on.
func (r *reader) mainMaster(id uint32) (place, bool) {
	for range 2 {
		entry, listed := r.masters.find(id)
		if !listed {
			break
		}
		p, err := r.object(entry.persistID, rtMainMaster)
		if p.Type != rtSlide {
			return p, err == nil
		}
		id = r.loadStart(p).Find(rtSlideAtom).Uint32(masterIDRefAt)
	}
	return place{}, false
}

func (r *reader) readMasterStyle(atom odraw.Record, bullets *[levels]bullet) {
	c := &cursor{rest: atom.Body}
	for level := range min(c.uint16(), levels) {
		if atom.Instance >= textCenterBody {
			level = min(c.uint16(), levels-1)
		}
		bullets[level] = paragraphException(c)
		r.characterException(c)
	}
}
