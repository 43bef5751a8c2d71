// Package pptx reads PowerPoint presentations (ECMA-376 part 1, 19).
package pptx

import (
	"cmp"
	"strconv"

	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

type presentation struct {
	out      *text.Builder
	budget   *budget.Budget
	pkg      *opc.Package
	drawings drawingml.Reader
	layouts  map[*zipguard.File]*layout

	// Of the current slide.
	rels   *opc.Relationships
	layout *layout   // nil until needed
	early  tape.Tape // what comes before the title
}

// Read writes the slides of the presentation with the given main part to out,
// in the order of the show, each as a section with its notes.
func Read(env *format.Env, pkg *opc.Package, main *zipguard.File) error {
	out := env.Out
	slides, listErr := listSlides(env.Budget, pkg, main)
	if err := pkg.Afford(slides...); err != nil {
		return err
	}
	out.SetTotal(len(slides))
	p := &presentation{out: out, budget: env.Budget, pkg: pkg, early: tape.New(out)}
	p.drawings = drawingml.Reader{Out: out, Pkg: pkg, Inherit: p.inherit, BeforeTitle: p.beforeTitle, AfterTitle: p.afterTitle}
	for i, slide := range slides {
		if out.Done() {
			return nil
		}
		if out.Section(text.KindSlide, i+1, "") {
			if err := pkg.Follow(); err != nil {
				return err
			}
			p.rels, p.layout = pkg.Relationships(slide), nil
			p.drawings.Sink, p.drawings.Rels = &p.early, p.rels
			p.slide(slide, i+1)
			p.rels.Free()
		}
	}
	return listErr
}

// listSlides returns the slides' parts, with nil for one that is missing.
func listSlides(b *budget.Budget, pkg *opc.Package, main *zipguard.File) ([]*zipguard.File, error) {
	rels := pkg.Relationships(main)
	defer rels.Free()
	var slides []*zipguard.File
	err := xmlpart.Scan(main, func(x *xmlguard.Scanner) {
		for x.NextChild(0); x.NextChild(1); {
			for isList := string(x.Name()) == "sldIdLst"; isList && x.NextChild(2); {
				slide := rels.Part(x.PrefixedAttr("id"))
				if len(rels.All()) == 0 {
					slide = pkg.Resolve(main.Name, "slides/slide"+strconv.Itoa(len(slides)+1)+".xml")
				}
				if !budget.Append(b, &slides, slide) {
					return
				}
			}
		}
	})
	return slides, cmp.Or(err, rels.Err())
}

func (p *presentation) slide(part *zipguard.File, number int) {
	err := xmlpart.Scan(part, p.drawings.Children)
	p.early.Flush()
	if err != nil {
		p.out.Lost("slide "+strconv.Itoa(number), err)
	}
	if part == nil || p.out.Full() {
		return
	}
	if notes := p.rels.Find("notesSlide", ""); notes != nil {
		p.out.Lost("the notes of slide "+strconv.Itoa(number), drawingml.ReadPart(p.out, p.pkg, notes))
	}
	if err := p.rels.Err(); err != nil {
		p.out.Lost("slide "+strconv.Itoa(number), err)
	}
}

// beforeTitle puts the slide's title first, wherever it lies among the shapes.
func (p *presentation) beforeTitle() {
	if p.early.Spilled() {
		p.early.Flush()
	}
	p.drawings.Sink = p.out
}

func (p *presentation) afterTitle(title []byte) {
	p.out.NameSection(string(title))
	p.early.Flush()
}
