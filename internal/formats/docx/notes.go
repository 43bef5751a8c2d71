package docx

import (
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/xmlguard"
)

// notes are the footnotes or the endnotes that the text refers to.
type notes struct {
	kind    prose.NoteKind
	name    string      // of the relationship
	numbers map[int]int // by ID; 0 for a note whose mark is typed as text
	count   int
}

func footnotes() notes { return notes{kind: prose.Footnote, name: "footnotes"} }
func endnotes() notes  { return notes{kind: prose.Endnote, name: "endnotes"} }

func (s *story) noteReference(x *xmlguard.Scanner, n *notes, style *runStyle) {
	id := xmlpart.Int(x.Attr("id"), unset)
	number, known := n.numbers[id]
	if !known {
		if !drawingml.IsTrue(x.Attr("customMarkFollows")) {
			n.count++
			number = n.count
		}
		budget.Put(s.budget, &n.numbers, id, number)
	}
	s.markNote(n.kind.Mark(s.out.Style(), number), number == 0, style)
}

// markNote writes a note's mark. One that the author typed is the rest of the run, and is raised whatever its style.
func (s *story) markNote(mark string, typed bool, style *runStyle) {
	s.write(mark, &runStyle{})
	switch {
	case typed:
		style.SetScript(prose.Superscript)
	case mark == "":
		s.line.PassNote()
	}
}

// writeNotes leaves out the separators, and the notes of deleted or hidden text.
func (d *document) writeNotes(n *notes) {
	if len(n.numbers) == 0 || d.out.Full() {
		return
	}
	part := d.rels.Find(n.name, n.name+".xml")
	links := d.pkg.Relationships(part)
	defer links.Free()
	d.out.Lost("the "+n.name, xmlpart.Scan(part, func(x *xmlguard.Scanner) {
		s := d.newStory(d.out, links)
		x.NextChild(0)
		for !d.out.Full() && x.NextChild(1) {
			if number, referred := n.numbers[xmlpart.Int(x.Attr("id"), unset)]; referred {
				s.noteMark = n.kind.Mark(d.out.Style(), number)
				s.read(x)
			}
		}
	}))
	d.out.Lost("the links of the "+n.name, links.Err())
}
