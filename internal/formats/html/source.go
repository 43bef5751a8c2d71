package html

import (
	"bytes"
	"slices"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/html/css"
)

const (
	// maxScript is the bytes of a script that is read as a formula or as metadata.
	maxScript = 64 << 10
	// maxLinkedSheets bounds what each element is looked up in.
	maxLinkedSheets = 16
)

// SheetNote tells of a style sheet that is damaged, or longer than css.MaxSheet.
const SheetNote = "a very long or damaged style sheet is not applied in full, so emphasis may be missing"

type sourceKind uint8

const (
	unwanted sourceKind = iota
	styleSheet
	linkedData
	inlineTeX
	displayedTeX
)

// A source is the content of a style or script element that says something of the text.
type source struct {
	kind sourceKind
	text []byte
	room int
	cut  bool
}

// sheets are those that the page links to, and then the one of its own style elements.
type sheets struct {
	css.Cascade
	own     *css.Sheet
	ownSize int
}

func (p *page) openSource() {
	kind, room := unwanted, maxScript
	switch declared := p.tokens.Attr("type"); {
	case p.tokens.Tag == atom.Style && css.IsForScreen(p.tokens.Attr("media")):
		kind, room = styleSheet, css.MaxSheet-p.sheets.ownSize
	case p.tokens.Tag != atom.Script:
	case is(declared, "application/ld+json") && p.wantsMetadata():
		kind = linkedData
	case bytes.HasPrefix(declared, []byte("math/tex")):
		kind = inlineTeX
		if bytes.Contains(declared, []byte("display")) {
			kind = displayedTeX
		}
	}
	p.source = source{kind: kind, text: p.source.text[:0], room: room}
}

func (p *page) addSource(piece []byte) {
	s := &p.source
	n := min(len(piece), s.room-len(s.text))
	s.cut = s.cut || n < len(piece)
	budget.Append(p.memory, &s.text, piece[:n]...)
}

func (p *page) closeSource() {
	s := p.source
	p.source.kind = unwanted
	switch s.kind {
	case styleSheet:
		p.addOwnSheet(s)
	case linkedData:
		p.head.readLinkedData(p.memory, s.text, p.article != nil)
	case inlineTeX, displayedTeX:
		p.texScript(s)
	default:
	}
}

func (p *page) addOwnSheet(s source) {
	if p.sheets.own == nil {
		p.sheets.own = new(css.Sheet)
		p.sheets.Sheets = append(p.sheets.Sheets, p.sheets.own)
	}
	p.sheets.ownSize += len(s.text)
	p.sheets.own.Add(p.memory, s.text)
	if s.cut {
		p.out.Note(SheetNote)
	}
}

func (p *page) linkSheet() {
	z, s := p.tokens, &p.sheets
	if p.options.Sheet == nil || !is(bytes.TrimSpace(z.Attr("rel")), "stylesheet") || !css.IsForScreen(z.Attr("media")) {
		return
	}
	if len(s.Sheets) > maxLinkedSheets {
		p.out.Note("some of many style sheets are not applied, so emphasis may be missing")
	} else if sheet := p.options.Sheet(z.Attr("href")); sheet != nil {
		at := len(s.Sheets)
		if s.own != nil {
			at--
		}
		s.Sheets = slices.Insert(s.Sheets, at, sheet)
	}
}
