package doc

import (
	"bytes"

	"golang.org/x/text/encoding/charmap"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/field"
	"github.com/docread/docread/internal/shared/grid"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// The characters that are not text, [MS-DOC] 2.6.1 and 2.4.
const (
	chPicture           = 0x01
	chNoteNumber        = 0x02
	chCellMark          = 0x07
	chShapeAnchor       = 0x08
	chTab               = 0x09
	chLineFeed          = 0x0A
	chLineBreak         = 0x0B
	chPageBreak         = 0x0C // also the mark of a section
	chParagraphMark     = 0x0D
	chColumnBreak       = 0x0E
	chFieldBegin        = 0x13
	chFieldSeparator    = 0x14
	chFieldEnd          = 0x15
	chNonBreakingHyphen = 0x1E
)

// A story writes one stretch of text: the body, a note, a header or a text box.
type story struct {
	*reader
	sink  tape.Sink
	part  int
	label string // of the note that this is

	paragraph    paragraph
	paragraphEnd int64
	line         prose.Line
	emphasis     text.Emphasis // as the sink has it
	look         prose.Look    // of the current run
	begun        bool          // the paragraph's block has been started
	inCode       bool          // the last block was code
	afterMark    bool          // of a note, so blanks are dropped
	table        table
	fields       field.Stack[fieldStart]
	decoder      decoder
	anchored     []*shape // written when the paragraph ends
}

func (r *reader) newStory(sink tape.Sink, part int) *story {
	return &story{
		reader: r, sink: sink, part: part,
		table: table{grid: grid.New(sameEdge, sameEdge)}, fields: field.NewStack[fieldStart](r.budget),
	}
}

// write writes the characters from start to end, counted within the story's part.
func (s *story) write(start, end int64) error {
	first, last := s.fib.starts[s.part], s.fib.starts[s.part+1]
	err := s.read(first+start, min(first+end, last))
	s.emphasize(0)
	s.sink.StartLink("")
	s.writeAnchored()
	s.leaveTable()
	s.fields.Free()
	budget.Free(s.budget, &s.anchored)
	return err
}

func (s *story) read(cp, end int64) error {
	buffer := s.chunks[0][:0]
	if s.part >= partTextboxes {
		buffer = s.chunks[1][:0]
	}
	for cp < end && !s.done() {
		p, ok := s.pieceAt(cp)
		if !ok {
			return fault.ErrMalformed
		}
		chunk, err := s.text.Load(buffer, p.offsetOf(cp), min(min(p.end, end)-cp, chunkLength)*p.width)
		for stop := cp + int64(len(chunk))/p.width; cp < stop && !s.out.Full(); {
			c, runEnd := s.charactersAt(p, cp)
			var run []byte
			run, chunk = cut(chunk, int((min(runEnd, stop)-cp)*p.width))
			s.run(run, p.width, cp, &c)
			cp = min(runEnd, stop)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// run writes characters that have the same properties.
func (s *story) run(p []byte, width, cp int64, c *characters) {
	for len(p) > 0 && !s.out.Full() {
		if cp >= s.paragraphEnd {
			s.paragraph, s.paragraphEnd = s.paragraphAt(cp)
		}
		s.placeInTable(cp)
		own := s.style(c.style)
		s.look = c.over(own.look.Within(s.paragraph.style.look)).On
		visible := !c.deleted && !s.table.covered && s.look&prose.Hidden == 0
		n, ascii := untilControl(p, width)
		next := cp + max(int64(n)>>(width-1), 1)
		if s.part == partMain {
			s.passNotes(next, visible && !s.fields.Hiding())
		}
		switch {
		case n == 0:
			n = int(width)
			s.control(p[0], cp, c, visible)
		case s.fields.Hiding() && s.fields.InCode() && !c.deleted:
			s.fields.AddCode(s.decode(p[:n], width, ascii, c, own))
		case visible && !s.fields.Hiding():
			s.beginText()
			s.show(s.decode(p[:n], width, ascii, c, own), own.code)
		}
		p, cp = p[n:], next
	}
}

// beginText readies the sink for text of the current run.
func (s *story) beginText() {
	s.begin()
	unshown := prose.Unshown(s.markdown, s.paragraph.outline < bodyTextLevel, s.paragraph.style.look)
	s.emphasize(s.line.Emphasis(s.look, unshown))
}

func (s *story) emphasize(e text.Emphasis) {
	if e != s.emphasis {
		s.emphasis = e
		s.sink.SetEmphasis(e)
	}
}

func (s *story) show(p []byte, code bool) {
	if s.afterMark {
		p = bytes.TrimLeft(p, " ")
		s.afterMark = len(p) == 0
	}
	if s.line.NeedsSpace(p) {
		s.sink.Space()
	}
	if code {
		s.sink.StartCode()
	}
	s.sink.Text(p)
	if code {
		s.sink.EndCode()
	}
}

// decode returns text as UTF-8 that is valid until the next call.
func (s *story) decode(p []byte, width int64, ascii bool, c *characters, own *style) []byte {
	if c.symbol != 0 {
		return s.symbols(len(p)/int(width), c)
	}
	// The two brackets stand at the ends of a content control.
	if c.special && len(p) == int(width) && (p[0] == '<' || p[0] == '>') && byteAt(p, 1) == 0 {
		return nil
	}
	f := s.font(firstSet(unset, c.font, own.font, s.paragraph.style.font, s.styles.defaultFont))
	fonts := symbolfont.Pair{ASCII: f.symbols, Other: f.symbols}
	if other := firstSet(unset, c.otherFont, c.font, own.otherFont, s.paragraph.style.otherFont); !ascii && other != unset {
		fonts.Other = s.font(other).symbols
	}
	switch {
	case width == 2:
		s.decoded = s.decoder.wide.Append(s.decoded[:0], p)
		p = s.decoded
	case fonts.Other != symbolfont.Ordinary:
		s.decoded = appendSingle(s.decoded[:0], p, charmap.ISO8859_1)
		p = s.decoded
	case ascii && len(s.decoder.pending) == 0:
	case s.fib.old:
		if f.isJohab {
			s.out.Note(prose.UnknownCodePage(johabPage))
		}
		s.decoded = s.decoder.legacy(s.decoded[:0], p, s.codePage(f, firstSet(0, c.language, own.language, s.paragraph.style.language)))
		p = s.decoded
	default:
		s.decoded = appendSingle(s.decoded[:0], p, charmap.Windows1252)
		p = s.decoded
	}
	if fonts == (symbolfont.Pair{}) {
		return p
	}
	var known bool
	s.mapped, known = fonts.Append(s.mapped[:0], p)
	if !known && !s.fields.Hiding() {
		s.out.Note(symbolfont.LeftOut)
	}
	return s.mapped
}

func firstSet[T comparable](none T, values ...T) T {
	for _, v := range values {
		if v != none {
			return v
		}
	}
	return none
}

// symbols returns the text of n characters that stand for the run's symbol.
func (s *story) symbols(n int, c *characters) []byte {
	code, font := c.symbol, s.font(c.symbolFont).symbols
	if font == symbolfont.Ordinary && (symbolfont.IsCode(code) || s.fib.old) {
		code = charmap.Windows1252.DecodeByte(byte(code))
	}
	if font.Lacks(code) {
		s.out.Note(symbolfont.LeftOut)
	}
	symbol := string(font.Rune(code))
	s.decoded = s.decoded[:0]
	for range n {
		s.decoded = append(s.decoded, symbol...)
	}
	return s.decoded
}

func (s *story) control(ch byte, cp int64, c *characters, visible bool) {
	s.decoder.pending = s.decoder.pending[:0]
	switch ch {
	case chFieldBegin:
		s.fields.Begin(fieldStart{cp: cp, data: unset, marked: c.special})
	case chFieldSeparator:
		s.separateField(visible)
	case chFieldEnd:
		s.endField(visible)
	case chCellMark:
		s.abandonFields(cp)
		s.endCell(visible)
	case chParagraphMark:
		s.abandonFields(cp)
		s.paragraphMark(c, visible)
		s.endInner()
	case chShapeAnchor:
		s.anchor(cp, visible && !s.fields.Hiding())
	case chPicture:
		if c.data {
			s.setFieldData(c.location)
		} else if visible && !s.fields.Hiding() && !c.object {
			s.picture(c.location)
		}
	default:
		if visible && !s.fields.Hiding() {
			s.inline(ch, cp)
		}
	}
}

func (s *story) inline(ch byte, cp int64) {
	switch ch {
	case chPageBreak, chColumnBreak:
		if ch == chPageBreak && cp+1 == s.paragraphEnd {
			s.endParagraph(false)
		} else if s.begun {
			s.line = prose.Line{}
			s.sink.LineBreak()
		}
	case chLineBreak, chLineFeed:
		s.begin()
		s.line = prose.Line{}
		s.sink.LineBreak()
	case chTab:
		s.begin()
		s.line = prose.Line{}
		if !s.afterMark {
			s.sink.Tab()
		}
	case chNonBreakingHyphen:
		s.beginText()
		s.sink.String("-")
	case chNoteNumber:
		s.noteNumber(cp)
	}
}
