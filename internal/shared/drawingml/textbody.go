package drawingml

import (
	"bytes"
	"unicode/utf8"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/internal/shared/runes"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
)

const (
	levels     = 9
	titleLevel = 2  // as for the name of a sheet
	maxScheme  = 32 // bytes; longer than any name of a numbering scheme
)

// A Bullet is what marks a paragraph. The zero value inherits.
type Bullet struct {
	kind   bulletKind
	start  int32
	scheme string
}

type bulletKind uint8

const (
	inherited bulletKind = iota
	unmarked
	bulleted
	numbered
)

// A ListStyle has the bullet of each level.
type ListStyle [levels]Bullet

// MaxListStyleSize is the most bytes that a ListStyle takes, with its strings.
const MaxListStyleSize = levels * (24 + maxScheme)

// Read reads an element that holds lvl1pPr to lvl9pPr.
func (s *ListStyle) Read(x *xmlguard.Scanner) {
	for depth := x.Depth(); x.NextChild(depth); {
		if name := x.Name(); len(name) == len("lvl1pPr") && string(name[:3]) == "lvl" && name[3]-'1' < levels {
			level := name[3] - '1'
			s[level] = readBullet(x)
		}
	}
}

// readBullet reads the properties of a paragraph or a level.
func readBullet(x *xmlguard.Scanner) Bullet {
	var b Bullet
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "buNone":
			b = Bullet{kind: unmarked}
		case "buChar", "buBlip":
			b = Bullet{kind: bulleted}
		case "buAutoNum":
			scheme := x.Attr("type")
			b = Bullet{numbered, int32(xmlpart.Int(x.Attr("startAt"), 1)), string(scheme[:min(len(scheme), maxScheme)])}
		}
	}
	return b
}

// A body is the state of one shape's text.
type body struct {
	style   ListStyle
	running ListStyle // the numbering that each level is in
	count   [levels]int32
	isTitle bool

	// Of the current paragraph.
	level  int
	bullet Bullet
	begun  bool
}

func (r *Reader) textBody(x *xmlguard.Scanner) {
	b := body{isTitle: r.BeforeTitle != nil && r.shape.placeholder.Type == TitlePlaceholder}
	if b.isTitle {
		r.BeforeTitle()
		r.title = r.title[:0]
		r.Sink.Heading(titleLevel, "")
	}
	for depth := x.Depth(); !r.Out.Full() && x.NextChild(depth); {
		switch string(x.Name()) {
		case "lstStyle":
			b.style.Read(x)
		case "p":
			b.level, b.bullet, b.begun = 0, Bullet{}, false
			r.paragraph(x, &b)
		}
	}
	r.Sink.Paragraph()
	if b.isTitle {
		r.AfterTitle(r.title)
	}
}

func (r *Reader) paragraph(x *xmlguard.Scanner, b *body) {
	for depth := x.Depth(); !r.Out.Full() && x.NextChild(depth); {
		switch string(x.Name()) {
		case "pPr":
			b.level = min(max(xmlpart.Int(x.Attr("lvl"), 0), 0), levels-1)
			b.bullet = readBullet(x)
		case "r":
			r.run(x, b)
		case "fld":
			if kind := x.Attr("type"); string(kind) != "slidenum" && string(kind) != "slidecount" {
				r.run(x, b)
			}
		case "br":
			r.lineBreak(b)
		case "m", "oMathPara", "oMath":
			r.begin(b)
			Equation(r.Out, r.Sink, x)
		case "AlternateContent":
			if Choose(x) {
				r.paragraph(x, b)
			}
		}
	}
}

func (r *Reader) lineBreak(b *body) {
	if !b.isTitle {
		r.Sink.LineBreak()
		return
	}
	r.Sink.Space()
	if len(r.title) > 0 && len(r.title) < maxTitle {
		r.title = append(r.title, ' ')
	}
}

// begin starts the paragraph at its first text: an empty one has no bullet and takes no number.
func (r *Reader) begin(b *body) {
	if b.begun {
		return
	}
	b.begun = true
	if b.isTitle {
		r.lineBreak(b)
		return
	}
	bullet := b.bullet
	if bullet.kind == inherited {
		bullet = b.style[b.level]
	}
	if bullet.kind == inherited && r.Inherit != nil && r.shape.placeholder.Type != NoPlaceholder {
		bullet = r.Inherit(r.shape.placeholder, b.level)
	}
	if b.running[b.level] != bullet {
		b.running[b.level], b.count[b.level] = bullet, 0
	}
	clear(b.running[b.level+1:])
	switch bullet.kind {
	case numbered:
		const maxStart = 1<<15 - 1 // ST_TextBulletStartAtNum
		r.Sink.Item(b.level, listnum.SlideLabel(bullet.scheme, int(min(bullet.start, maxStart)+b.count[b.level])))
		b.count[b.level]++
	case bulleted:
		r.Sink.Item(b.level, "")
	default:
		r.Sink.Paragraph()
	}
}

// runStyle is what a run's properties say of its text.
type runStyle struct {
	link          string
	latin, symbol symbolfont.Font
}

func (r *Reader) run(x *xmlguard.Scanner, b *body) {
	style := runStyle{link: r.shape.link}
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "rPr":
			r.runProperties(x, &style)
		case "t":
			if style.link != "" {
				r.Sink.StartLink(style.link)
			}
			for inner := x.Depth(); !r.Out.Full() && x.NextIn(inner); {
				if x.Kind() == xmlguard.Text {
					r.text(x.Text(), b, &style)
				}
			}
			if style.link != "" {
				r.Sink.StartLink("")
			}
		}
	}
}

func (r *Reader) runProperties(x *xmlguard.Scanner, style *runStyle) {
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "latin":
			style.latin = Font(x.Attr("typeface"))
		case "sym":
			style.symbol = Font(x.Attr("typeface"))
		case "hlinkClick":
			if r.Out.Style() == text.StyleMarkdown {
				style.link = r.Rels.URL(x.PrefixedAttr("id"))
			}
		}
	}
}

func (r *Reader) text(p []byte, b *body, style *runStyle) {
	if r.shape.placeholder.Type == NumberPlaceholder && xmlpart.Int(p, -1) >= 0 {
		return // generators type the number where PowerPoint has a field
	}
	r.begin(b)
	if style.latin == symbolfont.Ordinary && style.symbol == symbolfont.Ordinary {
		r.write(p, b)
		return
	}
	for len(p) > 0 && !r.Out.Full() {
		n := len(runes.Cut(p, pieceSize))
		r.translated = style.translate(r.translated[:0], p[:n])
		r.write(r.translated, b)
		p = p[n:]
	}
}

func (r *Reader) write(p []byte, b *body) {
	if b.isTitle {
		r.title = append(r.title, p[:min(len(p), maxTitle-len(r.title))]...)
	}
	r.Sink.Text(p)
}

// translate appends p in Unicode. The symbol font serves only the private codes.
func (s *runStyle) translate(dst, p []byte) []byte {
	for _, c := range string(p) {
		font := s.latin
		if symbolfont.IsCode(c) && s.symbol != symbolfont.Ordinary {
			font = s.symbol
		}
		dst = utf8.AppendRune(dst, font.Rune(c))
	}
	return dst
}

// Font is symbolfont.Named for an attribute's value, and quick for ordinary fonts.
func Font(name []byte) symbolfont.Font {
	const lowerCase = 0x20
	if len(name) == 0 || name[0]|lowerCase != 's' && name[0]|lowerCase != 'w' {
		return symbolfont.Ordinary
	}
	const longest = 32 // more than the name of any symbol font
	name = bytes.TrimSpace(name)
	if len(name) > longest {
		return symbolfont.Ordinary
	}
	return symbolfont.Named(string(name))
}
