package ppt

import (
	"slices"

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
// no word is lost, so damage goes unreported.
func (r *reader) master(id uint32) *masterBullets {
	if m := r.bullets[id]; m != nil {
		return m
	}
	m := new(masterBullets)
	if p, ok := r.mainMaster(id); ok {
		for style, err := range r.places(p.body(), p.end()) {
			if err == nil && style.Type == rtTextMasterStyleAtom && style.Instance < textKinds {
				style.Length = min(style.Length, maxString)
				atom, _ := r.load(style, r.mapped)
				r.mapped = atom.Body
				r.readMasterStyle(atom, &m[style.Instance])
			}
		}
	}
	if r.bullets == nil {
		r.bullets = map[uint32]*masterBullets{}
	}
	if len(r.bullets) < maxMasters {
		r.bullets[id] = m
	}
	return m
}

// mainMaster finds a master, or the one that a title master is based on.
func (r *reader) mainMaster(id uint32) (place, bool) {
	for range 2 {
		i := slices.IndexFunc(r.masters, func(e listEntry) bool { return e.id == id })
		if i < 0 {
			break
		}
		p, err := r.object(r.masters[i].persistID, rtMainMaster)
		if p.Type != rtSlide {
			return p, err == nil
		}
		p.Length = min(p.Length, maxString)
		title, _ := r.load(p, nil)
		id = title.Find(rtSlideAtom).Uint32(masterIDRefAt)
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
