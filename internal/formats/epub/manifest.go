package epub

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/zipguard"
)

// An item is an entry of the manifest.
type item struct {
	part     *zipguard.File
	fallback itemID
	kind     itemKind
}

type itemKind uint8

const (
	unlisted itemKind = iota
	foreign           // a picture, say
	drawing           // SVG, whose text serves if there is no page to fall back on
	page
)

// An itemID is a position in manifest.items, from 1. Zero names no item.
type itemID uint32

// A manifest keeps each id once, however often the package document names it.
type manifest struct {
	memory *budget.Budget
	ids    map[string]itemID
	items  []item
}

// id returns the number that stands for an id, whose item may be listed later or never.
func (m *manifest) id(name []byte) itemID {
	if len(name) == 0 || len(name) > maxID {
		return 0
	}
	if id, known := m.ids[string(name)]; known {
		return id
	}
	id := itemID(len(m.items) + 1)
	if !budget.Append(m.memory, &m.items, item{}) || !budget.Put(m.memory, &m.ids, m.memory.String(name), id) {
		return 0
	}
	return id
}

func (m *manifest) add(name []byte, it item) {
	if id := m.id(name); id != 0 {
		m.items[id-1] = it
	}
}

func (m *manifest) item(id itemID) item {
	if id == 0 {
		return item{}
	}
	return m.items[id-1]
}

// best returns the item that is most likely to hold text, of one and its fallbacks.
func (m *manifest) best(id itemID) item {
	best := m.item(id)
	for next, i := best, 0; best.kind != page && next.fallback != 0 && i < maxFallbacks; i++ {
		next = m.item(next.fallback)
		if next.kind > best.kind {
			best = next
		}
	}
	return best
}
