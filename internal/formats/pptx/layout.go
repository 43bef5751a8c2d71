package pptx

import (
	"cmp"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// A layout is the bullets that a slide layout or a master passes on. Their
// text, which is mostly prompts, is not read.
type layout struct {
	part    *zipguard.File
	byIndex map[int]*drawingml.ListStyle // of the first body placeholder with each index
	first   *drawingml.ListStyle         // of the first of all, or nil
	body    drawingml.ListStyle          // of a master
	master  *layout                      // nil until needed
}

// layoutSize is the bytes of a layout without its placeholders.
const layoutSize = drawingml.MaxListStyleSize + 32

// inherit looks for a bullet in the slide's layout and then in its master.
func (p *presentation) inherit(shape drawingml.Placeholder, level int) drawingml.Bullet {
	var none drawingml.Bullet
	if shape.Type != drawingml.BodyPlaceholder {
		return none
	}
	if p.layout == nil {
		p.layout = p.load(p.rels.Find("slideLayout", ""))
	}
	l := p.layout
	bullet := bulletOf(l.byIndex[shape.Index], level)
	if bullet != none || l.part == nil {
		return bullet
	}
	if l.master == nil {
		rels := p.pkg.Relationships(l.part)
		l.master = p.load(rels.Find("slideMaster", ""))
		rels.Free()
	}
	return cmp.Or(bulletOf(l.master.first, level), l.master.body[level])
}

// bulletOf returns the bullet of a level in a style that may be nil.
func bulletOf(style *drawingml.ListStyle, level int) drawingml.Bullet {
	if style == nil {
		return drawingml.Bullet{}
	}
	return style[level]
}

// load reads a layout or master once, and keeps it for the whole presentation.
func (p *presentation) load(part *zipguard.File) *layout {
	if l := p.layouts[part]; l != nil {
		return l
	}
	l := &layout{part: part}
	if p.budget.Hold(layoutSize) && budget.Put(p.budget, &p.layouts, part, l) && part != nil {
		p.out.Lost("a slide layout", xmlpart.Scan(part, func(x *xmlguard.Scanner) { l.read(p.budget, x) }))
	}
	return l
}

func (l *layout) read(b *budget.Budget, x *xmlguard.Scanner) {
	var shape drawingml.Placeholder
	for x.Next() {
		if x.Kind() != xmlguard.Start {
			continue
		}
		switch string(x.Name()) {
		case "sp":
			shape = drawingml.Placeholder{}
		case "ph":
			shape = drawingml.ReadPlaceholder(x)
		case "lstStyle":
			if shape.Type == drawingml.BodyPlaceholder {
				l.readPlaceholder(b, x, shape.Index)
			}
		case "bodyStyle":
			l.body.Read(x)
			return
		}
	}
}

func (l *layout) readPlaceholder(b *budget.Budget, x *xmlguard.Scanner, index int) {
	if l.byIndex[index] != nil || !b.Hold(drawingml.MaxListStyleSize) {
		x.Skip()
		return
	}
	style := new(drawingml.ListStyle)
	style.Read(x)
	budget.Put(b, &l.byIndex, index, style)
	l.first = cmp.Or(l.first, style)
}
