package pptx

import (
	"cmp"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// A layout is the bullets that a slide layout or a master passes on. Their
// text, which is mostly prompts, is not read.
type layout struct {
	part         *zipguard.File
	placeholders []placeholder
	body         drawingml.ListStyle // of a master
	master       *layout             // nil until needed
}

type placeholder struct {
	drawingml.Placeholder
	style drawingml.ListStyle
}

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
	bullet := l.bullet(level, func(c drawingml.Placeholder) bool { return c.Index == shape.Index })
	if bullet != none || l.part == nil {
		return bullet
	}
	if l.master == nil {
		l.master = p.load(p.pkg.Relationships(l.part).Find("slideMaster", ""))
	}
	bullet = l.master.bullet(level, func(c drawingml.Placeholder) bool { return c.Type == shape.Type })
	return cmp.Or(bullet, l.master.body[level])
}

// bullet returns that of the first placeholder that matches.
func (l *layout) bullet(level int, matches func(drawingml.Placeholder) bool) drawingml.Bullet {
	for i := range l.placeholders {
		if matches(l.placeholders[i].Placeholder) {
			return l.placeholders[i].style[level]
		}
	}
	return drawingml.Bullet{}
}

func (p *presentation) load(part *zipguard.File) *layout {
	if l := p.layouts[part]; l != nil {
		return l
	}
	if p.layouts == nil || len(p.layouts) == maxLayouts {
		p.layouts = map[*zipguard.File]*layout{}
	}
	l := &layout{part: part}
	if part != nil {
		p.out.Lost("a slide layout", xmlpart.Scan(part, l.read))
	}
	p.layouts[part] = l
	return l
}

func (l *layout) read(x *xmlguard.Scanner) {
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
			if shape.Type == drawingml.BodyPlaceholder && len(l.placeholders) < maxPlaceholders {
				found := placeholder{Placeholder: shape}
				found.style.Read(x)
				l.placeholders = append(l.placeholders, found)
			}
		case "bodyStyle":
			l.body.Read(x)
			return
		}
	}
}
