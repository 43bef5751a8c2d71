package docx

import (
	"bytes"
	"strconv"
	"unicode/utf8"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/internal/shared/runes"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/xmlguard"
)

// A setting is a property that may be left to a style.
type setting uint8

const (
	inherited setting = iota
	on
	off
)

// A runStyle is what run properties say that changes the text.
type runStyle struct {
	hidden  setting
	hasFont bool
	font    symbolfont.Font
	code    bool
}

// readProperty reads one child of w:rPr.
func (r *runStyle) readProperty(x *xmlguard.Scanner) {
	switch string(x.Name()) {
	case "vanish":
		r.hidden = off
		if isOn(x) {
			r.hidden = on
		}
	case "rFonts":
		if name := x.Attr("ascii"); name != nil {
			r.hasFont, r.font = true, drawingml.Font(name)
		}
		if (r.font != symbolfont.Ordinary || !r.hasFont) && x.Attr("asciiTheme") != nil {
			r.hasFont, r.font = true, symbolfont.Ordinary
		}
	}
}

func (r *runStyle) inherit(from runStyle) {
	if r.hidden == inherited {
		r.hidden = from.hidden
	}
	if !r.hasFont {
		r.hasFont, r.font = from.hasFont, from.font
	}
	r.code = r.code || from.code
}

func (s *story) runProperties(x *xmlguard.Scanner, outer runStyle) runStyle {
	var own, named runStyle
	for depth := x.Depth(); x.NextChild(depth); {
		if string(x.Name()) != "rStyle" {
			own.readProperty(x)
		} else if style := s.style(x.Attr("val")); style != nil {
			named = style.run
			named.code = style.code
		}
	}
	// Between styles the property toggles (17.7.3).
	if named.hidden == on && outer.hidden == on {
		named.hidden = off
	} else if named.hidden == off {
		named.hidden = inherited
	}
	own.inherit(named)
	own.inherit(outer)
	return own
}

func (s *story) run(x *xmlguard.Scanner, style runStyle) {
	for depth := x.Depth(); !s.out.Full() && x.NextChild(depth); {
		switch string(x.Name()) {
		case "rPr":
			style = s.runProperties(x, style)
		case "fldChar":
			s.fieldCharacter(x, style.hidden == on)
		case "instrText":
			s.readInstruction(x)
		case "AlternateContent":
			if xmlpart.Choose(x) {
				s.run(x, style)
			}
		default:
			if style.hidden != on && !s.fields.Hiding() {
				s.runContent(x, style)
			}
		}
	}
}

func (s *story) runContent(x *xmlguard.Scanner, style runStyle) {
	switch string(x.Name()) {
	case "t":
		s.text(x, style)
	case "tab", "ptab":
		s.begin()
		if !s.afterMark {
			s.sink.Tab()
		}
	case "footnoteRef", "endnoteRef":
		s.afterMark = !s.begun
	case "br", "cr":
		s.begin()
		s.sink.LineBreak()
	case "noBreakHyphen":
		s.write("-")
	case "sym", "symEx":
		if code, err := strconv.ParseUint(string(clip(x.Attr("char"))), 16, 31); err == nil {
			s.symbol(rune(code), drawingml.Font(x.Attr("font")))
		}
	case "footnoteReference":
		s.noteReference(x, &s.footnotes)
	case "endnoteReference":
		s.noteReference(x, &s.endnotes)
	case "drawing", "pict", "object":
		s.drawing(x)
	case "ruby":
		for depth := x.Depth(); x.NextChild(depth); {
			if string(x.Name()) == "rubyBase" {
				s.children(x)
			}
		}
	}
}

func (s *story) text(x *xmlguard.Scanner, style runStyle) {
	s.begin()
	if style.code {
		s.sink.StartCode()
	}
	for depth := x.Depth(); !s.out.Full() && x.NextIn(depth); {
		if x.Kind() != xmlguard.Text {
			continue
		}
		p := x.Text()
		if s.afterMark {
			p = bytes.TrimLeft(p, " ")
			s.afterMark = len(p) == 0
		}
		if style.font == symbolfont.Ordinary {
			s.sink.Text(p)
		} else {
			s.symbolText(p, style.font)
		}
	}
	if style.code {
		s.sink.EndCode()
	}
}

// symbolText converts a piece at a time, since p may be as long as the longest tag.
func (s *story) symbolText(p []byte, font symbolfont.Font) {
	const pieceSize = 4 << 10
	for len(p) > 0 && !s.out.Full() {
		n := len(runes.Cut(p, pieceSize))
		s.scratch = font.Append(s.scratch[:0], p[:n])
		s.sink.Text(s.scratch)
		p = p[n:]
	}
}

func (s *story) write(text string) {
	s.begin()
	s.afterMark = false
	s.sink.String(text)
}

func (s *story) symbol(code rune, font symbolfont.Font) {
	const privateBase = 0xF000
	if font == symbolfont.Ordinary && symbolfont.IsCode(code) {
		code -= privateBase
	}
	code = font.Rune(code)
	if utf8.ValidRune(code) {
		s.write(string(code))
	}
}
