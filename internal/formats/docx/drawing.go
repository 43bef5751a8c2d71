package docx

import (
	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/xmlguard"
)

// drawing reads a drawing in DrawingML or VML. Its anchor may lie in the middle
// of a word, so its text waits for the end of the paragraph.
func (s *story) drawing(x *xmlguard.Scanner) {
	if s.drawings == nil {
		sink := s.sink
		if !s.inBox {
			sink = &s.floating
		}
		s.drawings = &drawingml.Reader{Out: s.out, Sink: sink, Pkg: s.pkg, Rels: s.links, Foreign: s.drawingElement}
	}
	if !s.inBox {
		s.floating.Redirect(s.sink)
	}
	s.inline = false
	s.emphasize(0)
	s.drawings.Children(x)
	if s.floating.Spilled() {
		s.out.Note(prose.TextMoved)
		s.writeFloating()
	}
}

// drawingElement deals with what Word adds to drawings.
func (s *story) drawingElement(x *xmlguard.Scanner) bool {
	switch string(x.Name()) {
	case "inline":
		s.inline = true
		return false
	case "shape":
		s.describe(x)
		return false
	case "docPr":
		s.describe(x)
	case "OLEObject", "objectEmbed", "objectLink":
		if s.pkg == nil { // Word 2003 packs all its objects together, and they stay unopened
			_, progID := oleobject.Reference(x)
			return oleobject.ClassOf(string(progID)).LeftOut(s.out)
		}
		oleobject.ShowElement(s.out, s.links, x)
	case "control", "ocx": // ActiveX, whose state is in a binary part
		s.out.Note(prose.ControlsLeftOut)
	case "cNvPr": // repeats docPr, or holds a file name
	case "textpath": // WordArt or a watermark
		if words := x.Attr("string"); len(words) > 0 {
			s.drawings.Sink.Paragraph()
			s.drawings.Sink.Text(words)
			s.drawings.Sink.Paragraph()
		}
	case "txbxContent":
		box := s.newStory(s.drawings.Sink, s.links)
		box.inBox = true
		box.read(x)
	default:
		return false
	}
	return true
}

func (s *story) describe(x *xmlguard.Scanner) {
	if !s.markdown {
		return
	}
	switch alt := drawingml.AltText(x); {
	case alt == "":
	case s.inline:
		s.begin()
		s.sink.Image(alt, "")
	default:
		s.drawings.Sink.Paragraph()
		s.drawings.Sink.Image(alt, "")
	}
}

// writeFloating writes the text that has waited, outside any link of its host.
func (s *story) writeFloating() {
	if s.inBox || s.floating.Empty() && !s.floating.Spilled() {
		return
	}
	s.sink.StartLink("")
	s.floating.Flush()
	s.sink.StartLink(s.fields.Link)
	s.sink.Paragraph()
	s.inCode = false
}
