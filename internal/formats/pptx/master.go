package pptx

import (
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/xmlguard"
)

// masterText writes the text boxes of the current slide's layout and master that no earlier slide has shown.
func (p *presentation) masterText() {
	l := p.slideLayout()
	if !l.hasText && (l.hidesMaster || !p.masterOf(l).hasText) {
		return
	}
	if len(p.skipped) > 0 {
		p.master.Muted(p.lookBack)
	}
	p.textBehind(l)
}

// lookBack passes over what the slides before the first wanted one show of their layouts.
func (p *presentation) lookBack() {
	for _, part := range p.skipped {
		if part == nil || p.out.Done() || p.pkg.Follow() != nil {
			continue
		}
		hidesMaster := false
		_ = xmlpart.Scan(part, func(x *xmlguard.Scanner) { hidesMaster = enterPage(x) }) // that slide is not wanted
		rels := p.pkg.Relationships(part)
		if !hidesMaster {
			p.textBehind(p.load(rels.Find("slideLayout", "")))
		}
		rels.Free()
	}
	p.skipped = nil
}

func (p *presentation) textBehind(l *layout) {
	p.ownText(l)
	if !l.hidesMaster {
		p.ownText(p.masterOf(l))
	}
}

func (p *presentation) ownText(l *layout) {
	if !l.hasText {
		return
	}
	l.hasText = false
	r := drawingml.Reader{Out: p.out, Sink: p.out, Pkg: p.pkg, Shapes: p.master, OfMaster: true}
	showObjects(&r)
	p.out.Lost("a slide layout", r.Part(l.part))
}
