// Package pptx reads PowerPoint presentations (ECMA-376 part 1, 19).
package pptx

import (
	"cmp"
	"strconv"

	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/internal/shared/slide"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

type presentation struct {
	out      *text.Builder
	budget   *budget.Budget
	pkg      *opc.Package
	drawings drawingml.Reader
	notes    drawingml.Reader
	shapes   *slide.Slide
	master   *slide.Master
	layouts  map[*zipguard.File]*layout
	skipped  []*zipguard.File // the slides before the first wanted one

	// Of the current slide.
	rels   *opc.Relationships
	layout *layout // nil until needed
}

// Read writes the slides of the presentation with the given main part to out,
// in the order of the show, each as a section with its notes.
func Read(env *format.Env, pkg *opc.Package, main *zipguard.File) error {
	out := env.Out
	slides, listErr := listSlides(env, pkg, main)
	if err := pkg.Afford(slides...); err != nil {
		return err
	}
	out.SetTotal(len(slides))
	p := &presentation{out: out, budget: env.Budget, pkg: pkg, shapes: slide.New(out), master: slide.NewMaster(out)}
	defer p.shapes.Close()
	p.notes = drawingml.Reader{Out: out, Sink: out, Pkg: pkg, Shapes: p.shapes}
	p.drawings = p.notes
	p.drawings.Layout, p.drawings.Titled = p, out.NameSection
	showObjects(&p.drawings)
	showObjects(&p.notes)
	for i, part := range slides {
		if out.Done() {
			return nil
		}
		if !out.Section(text.KindSlide, i+1, "") {
			p.skipped = slides[:i+1]
			continue
		}
		if err := pkg.Follow(); err != nil {
			return err
		}
		p.rels, p.layout = pkg.Relationships(part), nil
		p.drawings.Rels = p.rels
		p.slide(part, i+1)
		p.rels.Free()
	}
	return listErr
}

// showObjects makes r tell of the objects in what it reads.
func showObjects(r *drawingml.Reader) {
	r.Foreign = func(x *xmlguard.Scanner) bool { return oleobject.ShowElement(r.Out, r.Rels, x) }
}

// listSlides returns the slides' parts, with nil for one that is missing. On its way it finds the default language.
func listSlides(env *format.Env, pkg *opc.Package, main *zipguard.File) ([]*zipguard.File, error) {
	rels := pkg.Relationships(main)
	defer rels.Free()
	var slides []*zipguard.File
	err := xmlpart.Scan(main, func(x *xmlguard.Scanner) {
		for x.NextChild(0); x.NextChild(1); {
			if string(x.Name()) == "defaultTextStyle" && env.Meta.Language == "" {
				env.Meta.Language = defaultLanguage(x)
				continue
			}
			for isList := string(x.Name()) == "sldIdLst"; isList && x.NextChild(2); {
				part := rels.Part(x.PrefixedAttr("id"))
				if len(rels.All()) == 0 {
					part = pkg.Resolve(main.Name, "slides/slide"+strconv.Itoa(len(slides)+1)+".xml")
				}
				if !budget.Append(env.Budget, &slides, part) {
					return
				}
			}
		}
	})
	return slides, cmp.Or(err, rels.Err())
}

// defaultLanguage returns the first language that a list style names.
func defaultLanguage(x *xmlguard.Scanner) string {
	for depth := x.Depth(); x.NextIn(depth); {
		if x.Kind() == xmlguard.Start && string(x.Name()) == "defRPr" {
			if tag := x.Attr("lang"); len(tag) > 0 && len(tag) <= format.MaxProperty {
				return string(tag)
			}
		}
	}
	return ""
}

func (p *presentation) slide(part *zipguard.File, number int) {
	hidesMaster := false
	err := xmlpart.Scan(part, func(x *xmlguard.Scanner) {
		hidesMaster = enterPage(x)
		p.drawings.Children(x)
		x.NextChild(0) // which finds damage after the root
	})
	p.shapes.Flush()
	if err != nil {
		p.out.Lost("slide "+strconv.Itoa(number), err)
	}
	if part == nil || p.out.Full() {
		return
	}
	if !hidesMaster {
		p.masterText()
	}
	if notes := p.rels.Find("notesSlide", ""); notes != nil {
		p.out.SpeakerNotes()
		err := p.notes.Part(notes)
		p.shapes.Flush()
		p.out.Lost("the notes of slide "+strconv.Itoa(number), err)
	}
	if err := p.rels.Err(); err != nil {
		p.out.Lost("slide "+strconv.Itoa(number), err)
	}
}
