package scan

import (
	"math"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/pdf/syntax"
	"github.com/docread/docread/internal/raster"
)

// A page beyond one of these bounds does more than place a picture.
const (
	maxContentBytes = 16 << 10 // of one stream
	maxFormDepth    = 4
	// A picture may overhang the page by this share of its size. More would give text that is cropped away.
	maxOverhang = 0.05
)

// A matrix is [a b c d e f], as in ISO 32000-2, 8.3.4.
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3], m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

// A search runs content for its one image. Its methods report false at anything else that shows.
type search struct {
	doc    *file.Document
	memory *budget.Budget
	ctm    matrix
	saved  []matrix
	image  file.Dict
	placed matrix
	filled bool // some path is
}

// searchPage reports false if a page shows more than a ground and an image on it.
func searchPage(doc *file.Document, page file.Page) (s search, ok bool) {
	for o := range doc.Elements(page.Raw("Annots")) {
		if doc.Dict(o).Has("AP") {
			return s, false
		}
	}
	s = search{doc: doc, memory: doc.Meter.Scope(), ctm: identity}
	defer s.memory.ReleaseAll()
	ok = s.run(page.Raw("Contents"), doc.Dict(page.Resources), 0)
	return s, ok
}

// IsEmpty reports whether a page, counted from 1, is known to show nothing.
func IsEmpty(doc *file.Document, number int) bool {
	s, ok := searchPage(doc, doc.Page(number))
	return ok && !s.image.Exists() && !s.filled
}

func soleImage(doc *file.Document, page file.Page) (image file.Dict, _ raster.Placement, ok bool) {
	s, ok := searchPage(doc, page)
	if !ok || !s.image.Exists() || s.overhangs(page.MediaBox) || s.overhangs(page.CropBox) {
		return image, raster.Placement{}, false
	}
	return s.image, placementOf(s.placed, page.Inherited("Rotate").Int(0)), true
}

func (s *search) run(streams syntax.Object, resources file.Dict, depth int) bool {
	buffer := s.doc.NewBuffer()
	defer buffer.Release()
	var content []byte
	for o := range s.doc.OneOrMany(streams) {
		data, err := s.doc.StreamPrefix(s.doc.Dict(o), buffer, maxContentBytes)
		if err != nil {
			return false
		}
		content = buffer.Join(content, data)
	}
	var numbers matrix // the last six
	var name []byte
	for l := (syntax.Lexer{Data: content}); s.doc.Meter.Work(budget.Step); {
		switch t := l.Next(); t.Kind {
		case syntax.Null:
			return true
		case syntax.Number:
			copy(numbers[:], numbers[1:])
			numbers[len(numbers)-1] = syntax.Float(l.Bytes(t))
		case syntax.Name:
			name = syntax.DecodeName(l.Bytes(t))
			if string(name) == "OC" { // it may be hidden
				return false
			}
		case syntax.Keyword:
			ok := s.operate(l.Bytes(t), numbers)
			if string(l.Bytes(t)) == "Do" {
				ok = s.draw(resources.Dict("XObject").Raw(string(name)), resources, depth)
			}
			if !ok {
				return false
			}
		}
	}
	return false
}

func (s *search) operate(operator []byte, numbers matrix) bool {
	switch string(operator) {
	case "q":
		return budget.Append(s.memory, &s.saved, s.ctm)
	case "Q":
		if last := len(s.saved) - 1; last >= 0 {
			s.ctm, s.saved = s.saved[last], s.saved[:last]
		}
	case "cm":
		s.ctm = numbers.then(s.ctm)
	case "f", "F", "f*": // before the picture it is the ground, and after it a redaction
		s.filled = true
		return !s.image.Exists()
	case "c", "v", "y", "S", "s", "B", "B*", "b", "b*", "sh", "BI", "Tj", "TJ", "'", `"`:
		return false
	}
	return true
}

func (s *search) draw(o syntax.Object, resources file.Dict, depth int) bool {
	object := s.doc.Dict(o)
	switch subtype := object.Get("Subtype"); {
	case object.Has("OC"):
		return false
	case subtype.Is("Image") && !s.image.Exists():
		s.image, s.placed = object, s.ctm
		return true
	case !subtype.Is("Form"), depth == maxFormDepth:
		return false
	}
	outer, own := s.ctm, identity
	if s.doc.Floats(own[:], object.Raw("Matrix")) {
		s.ctm = own.then(outer)
	}
	if object.Has("Resources") {
		resources = object.Dict("Resources")
	}
	ok := s.run(o, resources, depth+1)
	s.ctm = outer
	return ok
}

// overhangs reports whether much of the picture lies outside a box, if there is one.
func (s *search) overhangs(o syntax.Object) bool {
	box, ok := s.doc.Rect(o)
	for axis := 0; ok && axis < 2; axis++ {
		a, b := s.placed[axis], s.placed[2+axis]
		low, size := s.placed[4+axis]+min(a, 0)+min(b, 0), math.Abs(a)+math.Abs(b)
		if max(box[axis]-low, low+size-box[2+axis]) > maxOverhang*size {
			return true
		}
	}
	return false
}

// placementOf takes the turn from where the top of the picture points, to the nearest quarter.
func placementOf(m matrix, rotate int) raster.Placement {
	turns := int(math.Round(math.Atan2(m[2], m[3])/(math.Pi/2))) + rotate/90%4
	return raster.Placement{Mirrored: m[0]*m[3] < m[1]*m[2], Turns: (turns + 8) % 4, Across: math.Hypot(m[0], m[1]), Down: math.Hypot(m[2], m[3])}
}
