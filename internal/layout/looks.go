package layout

import (
	"math"

	"github.com/docread/docread/internal/format/budget"
)

// A Style is a set of traits of type. The zero value serves where they are not known.
type Style uint8

// The traits of type.
const (
	Bold Style = 1 << iota
	Italic
	FixedPitch
	// Invisible marks text that is not painted, such as an OCR layer.
	Invisible
	struck
)

// A Role is what a tagged file says that some text is.
type Role uint8

// The roles.
const (
	Untagged Role = iota
	Paragraph
	Heading
	Item
	Code
	// Aside is what can be no heading: a caption, a note, an entry of a table of contents, a running header.
	Aside
)

// A Tag is the place of some text in the structure of a tagged file.
type Tag struct {
	Role Role
	// Level is that of a Heading, from 1.
	Level uint8
	// Block, Row and Table tell paragraphs, rows and tables apart. They are 0 for none.
	Block, Row, Table int32
}

// A look is what glyphs in a row have in common, besides their Style.
type look struct {
	Tag
	face, color uint32
}

// SetTag gives the strokes that follow a tag.
func (p *Page) SetTag(tag Tag) { p.tag = tag }

// Tag returns what SetTag was last given.
func (p *Page) Tag() Tag { return p.tag }

// lookOf returns the index of a stroke's look. When the indexes run out, it is that of the zero look.
func (p *Page) lookOf(s *Stroke) uint16 {
	const lookBack = 4
	wanted := look{p.tag, s.Face, s.Color}
	for i := len(p.looks) - 1; i >= max(len(p.looks)-lookBack, 0); i-- {
		if p.looks[i] == wanted {
			return uint16(i + 1)
		}
	}
	if len(p.looks) == math.MaxUint16 || !budget.Append(p.memory, &p.looks, wanted) {
		return 0
	}
	return uint16(len(p.looks))
}

func (p *Page) look(g *glyph) look {
	if g.look == 0 {
		return look{}
	}
	return p.looks[g.look-1]
}
