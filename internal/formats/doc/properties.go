package doc

import (
	"math"

	"github.com/docread/docread/internal/shared/prose"
)

// The operands of a toggled property, [MS-DOC] 2.9.327.
const (
	toggleOn       = 0x01
	toggleAsStyle  = 0x80
	toggleOpposite = 0x81
)

const (
	unset           = -1
	bodyTextLevel   = 9 // the outline level of what is no heading
	istdDefaultFont = 10
	dropCapKinds    = 0x7
)

// characters are the properties of a run, apart from those that it inherits.
type characters struct {
	own              prose.Formatting
	opposite         prose.Look // of what the styles say
	deleted, special bool
	data, object     bool // location is of a form field's data, or names an embedded object
	style, language  uint16
	font, symbolFont int
	otherFont        int // of characters beyond ASCII
	symbol           rune
	location         int64 // in the Data stream
}

var plainCharacters = characters{style: istdDefaultFont, font: unset, otherFont: unset, location: unset}

func (c *characters) apply(list sprms) {
	for list.more() {
		code, operand := list.next()
		switch code {
		case sprmCFRMarkDel:
			c.deleted = byteAt(operand, 0)&toggleOn != 0
		case sprmCFSpec:
			c.special = byteAt(operand, 0)&toggleOn != 0
		case sprmCFData:
			c.data = byteAt(operand, 0)&toggleOn != 0
		case sprmCFOle2:
			c.object = byteAt(operand, 0)&toggleOn != 0
		case sprmCPlain:
			c.own, c.opposite, c.style, c.font, c.otherFont = prose.Formatting{}, 0, istdDefaultFont, unset, unset
		case sprmCIstd:
			c.style = uint16At(operand, 0)
		case sprmCRgFtc0:
			c.font = int(uint16At(operand, 0))
		case sprmCRgFtc2:
			c.otherFont = int(uint16At(operand, 0))
		case sprmCLid:
			c.language = uint16At(operand, 0)
		case sprmCPicLocation:
			c.location = int64(uint32At(operand, 0))
		case sprmCSymbol:
			c.symbolFont, c.symbol = int(uint16At(operand, 0)), rune(uint16At(operand, 2))
			if list.old {
				c.symbol, c.special = rune(byteAt(operand, 2)), true
			}
		default:
			c.applyToLook(code, operand)
		}
	}
}

func (c *characters) applyToLook(code uint16, operand []byte) {
	switch value := byteAt(operand, 0); code {
	case sprmCFBold:
		c.toggle(prose.Bold, value)
	case sprmCFItalic:
		c.toggle(prose.Italic, value)
	case sprmCFBoldBi:
		c.toggle(prose.ComplexBold, value)
	case sprmCFItalicBi:
		c.toggle(prose.ComplexItalic, value)
	case sprmCFStrike:
		c.toggle(prose.Struck, value)
	case sprmCFDStrike:
		c.toggle(prose.DoubleStruck, value)
	case sprmCFVanish:
		c.toggle(prose.Hidden, value)
	case sprmCFBiDi:
		c.toggle(prose.RightToLeft, value)
	case sprmCFComplexScripts:
		c.toggle(prose.ComplexScript, value)
	case sprmCIss:
		scripts := [...]prose.Look{0, prose.Superscript, prose.Subscript, 0}
		c.own.SetScript(scripts[min(int(value), len(scripts)-1)])
	case sprmCHpsPos:
		if len(operand) == 1 { // in Word 6
			c.own.SetPosition(int(int8(value)))
		} else {
			c.own.SetPosition(int(int16(uint16At(operand, 0))))
		}
	}
}

func (c *characters) toggle(property prose.Look, operand byte) {
	c.own.Set(property, operand == toggleOn)
	c.opposite &^= property
	if operand == toggleAsStyle || operand == toggleOpposite {
		c.own.Stated &^= property
	}
	if operand == toggleOpposite {
		c.opposite |= property
	}
}

// over returns the formatting of a run, given that of its styles.
func (c *characters) over(inherited prose.Formatting) prose.Formatting {
	f := c.own.Over(inherited)
	f.Stated |= c.opposite
	f.On ^= c.opposite
	return f
}

// charactersAt returns the properties of the run at cp, and where in the piece it ends.
func (r *reader) charactersAt(p piece, cp int64) (characters, int64) {
	entry, end, _, err := r.chpx.find(r.text, p.offsetOf(cp))
	r.out.Lost(theFormatting, err)
	c := plainCharacters
	grpprl, _ := cut(from(entry, 1), int(byteAt(entry, 0)))
	c.apply(r.sprms(grpprl))
	if p.prm != 0 {
		c.apply(r.modifiers(p.prm))
	}
	return c, p.positionOf(end)
}

// paragraph holds the properties of a paragraph, with those that it inherits.
type paragraph struct {
	style                     *style
	outline                   byte
	list                      int16 // ilfo
	level                     byte
	oldLevel                  byte // of a list of Word 6
	oldNumber                 *oldNumber
	inTable                   bool
	inner                     byte // tables within the outermost
	rowEnd                    bool
	innerCellEnd, innerRowEnd bool
	dropCap                   bool
}

// paragraphAt returns the properties of the paragraph at cp and where it ends.
// They are kept with its mark, which may lie in a later piece, [MS-DOC] 2.4.6.1.
func (r *reader) paragraphAt(cp int64) (paragraph, int64) {
	for {
		p, ok := r.pieceAt(cp)
		if !ok || r.papx.bins.count == 0 {
			return r.style(0).paragraph, math.MaxInt64
		}
		entry, end, found, err := r.papx.find(r.text, p.offsetOf(cp))
		if err != nil {
			r.out.Lost(theFormatting, err)
			return r.style(0).paragraph, p.positionOf(end)
		}
		if found && end <= p.offsetOf(p.end) || !found && end < p.offsetOf(p.end) {
			return r.parseParagraph(entry, p.prm), p.positionOf(end)
		}
		cp = p.end
		if !r.chargeAsRead(pcdSize) {
			return r.style(0).paragraph, math.MaxInt64
		}
	}
}

// parseParagraph reads a PapxInFkp. For a row's end it leaves the row's cells in r.cells.
func (r *reader) parseParagraph(entry []byte, prm uint16) paragraph {
	size, entry := 2*int(byteAt(entry, 0)), from(entry, 1)
	switch {
	case r.fib.old:
	case size == 0:
		size, entry = 2*int(byteAt(entry, 0)), from(entry, 1)
	default:
		size--
	}
	entry, _ = cut(entry, size)
	r.cells = r.cells[:0]
	p := r.style(uint16At(entry, 0)).paragraph
	if huge := r.applyToParagraph(&p, r.sprms(from(entry, 2))); huge != unset {
		r.applyToParagraph(&p, r.hugeProperties(huge))
	}
	if prm != 0 {
		r.applyToParagraph(&p, r.modifiers(prm))
	}
	return p
}

// applyToParagraph returns where in the Data stream the list goes on, if it does.
func (r *reader) applyToParagraph(p *paragraph, list sprms) (huge int64) {
	huge = unset
	for list.more() {
		code, operand := list.next()
		switch code {
		case sprmPIstd:
			s := r.style(uint16At(operand, 0))
			p.style, p.outline, p.list, p.level = s, s.paragraph.outline, s.paragraph.list, s.paragraph.level
		case sprmPOutLvl:
			p.outline = byteAt(operand, 0)
		case sprmPIlfo:
			p.list = int16(uint16At(operand, 0))
		case sprmPIlvl:
			p.level = byteAt(operand, 0)
		case sprmPNLvlAnm:
			p.oldLevel = byteAt(operand, 0)
		case sprmPAnld:
			p.oldNumber = parseANLD(operand)
		case sprmPFInTable:
			p.inTable = byteAt(operand, 0) != 0
		case sprmPItap:
			depth := uint32At(operand, 0)
			p.inTable, p.inner = depth > 0, byte(min(max(depth, 1)-1, math.MaxUint8))
		case sprmPFInnerTableCell:
			p.innerCellEnd = byteAt(operand, 0) != 0
		case sprmPFInnerTtp:
			p.innerRowEnd = byteAt(operand, 0) != 0
		case sprmPFTtp:
			p.rowEnd = byteAt(operand, 0) != 0
		case sprmPDcs:
			p.dropCap = byteAt(operand, 0)&dropCapKinds != 0
		case sprmPHugePapx, sprmPHuge97:
			huge = int64(uint32At(operand, 0))
		case sprmTDefTable:
			r.cells = appendCells(r.cells[:0], operand, list.old)
		}
	}
	return huge
}

// hugeProperties loads the properties of a paragraph that are too long for a page.
func (r *reader) hugeProperties(offset int64) sprms {
	data, err := r.loadData(offset, 2)
	if err == nil {
		data, err = r.loadData(offset+2, int64(le.Uint16(data)))
	}
	if err != nil {
		r.out.Lost(theFormatting, err)
		return sprms{}
	}
	return r.sprms(data)
}
