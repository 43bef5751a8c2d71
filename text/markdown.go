package text

import (
	"bytes"
	"strconv"
	"strings"
)

// markdown holds what only the Markdown style needs.
type markdown struct {
	out *window

	// The look-ahead: a table's width and a fence's length depend on what they hold.
	holding bool
	held    []byte

	escaper
	inline
	delimiters
	grid
	fence

	lists []listLevel // the items that are open, outermost first
}

type listLevel struct {
	depth  int
	indent int // of the item's content
	number int // negative for a bullet
}

// write adds finished Markdown.
func (m *markdown) write(p []byte) {
	if !m.holding {
		if len(p) == 1 { // a blank or a delimiter, for which a copy is too much ado
			m.out.writeByte(p[0])
		} else {
			m.out.write(p)
		}
		return
	}
	m.held = append(m.held, p...)
	if len(m.held) <= lookAheadSize {
		return
	}
	if m.fenced {
		m.openFence()
	} else {
		m.overflowTable()
	}
}

func (m *markdown) writeString(s string) { m.write([]byte(s)) }

// closeMarkdown closes every open construct but lists, which need no closing.
func (b *Builder) closeMarkdown() {
	m := b.markdown
	m.closeInline()
	m.closeTable()
	if m.fenced {
		m.closeFence(b.newlines > 0)
		b.newlines = 0
	}
}

// startLine ends what the last line or cell has left open.
func (m *markdown) startLine() {
	if m.openSpan || m.opened != 0 || m.openLink != "" {
		m.closeInline()
	}
	m.escaper = escaper{lead: leadStart, raw: m.raw}
}

// startMarkdown writes what comes before the first text of a line or cell.
func (b *Builder) startMarkdown() {
	m := b.markdown
	m.startLine()
	switch {
	case b.gap == gapLine:
		if b.newlines == 0 {
			m.writeString("  \n")
			m.indent()
		}
	case b.gap == gapCell:
		if !m.nextCell(b.table.advance()) {
			b.movedCells = true
		}
	case b.table.inCell():
		if !m.tabled {
			b.separateBlock(2)
			m.lists = m.lists[:0]
		}
		if !m.nextRow(b.table.advance()) {
			b.movedCells = true
		}
	case b.block.kind == item:
		b.startItem()
	default:
		b.separateBlock(2)
		b.startParagraph()
	}
}

// separateBlock ends the last block in n line feeds, and marks a new section.
func (b *Builder) separateBlock(n int) {
	b.closeMarkdown()
	if b.gap == gapSection || b.notesPending {
		n, b.markdown.lists = 2, b.markdown.lists[:0]
	}
	b.endLine(n)
	b.beginBlock()
}

func (b *Builder) startParagraph() {
	m := b.markdown
	if b.block.kind == itemContinued {
		m.closeItems(b.block.level + 1)
		m.indent()
		return
	}
	m.lists = m.lists[:0]
	switch {
	case b.code:
		m.startFence()
	case b.block.kind == heading:
		m.writeString("###### "[6-b.block.level:])
		m.lead, m.inHeading = leadPast, true
	}
}

func (b *Builder) startItem() {
	m := b.markdown
	marker, number := "- ", markerNumber(b.block.label)
	if number >= 0 {
		marker, b.block.label = b.block.label+" ", ""
	}
	if b.gap == gapSection || b.notesPending {
		m.lists = m.lists[:0]
	}
	before := len(m.lists)
	previous := m.closeItems(b.block.level)
	// A nested list may follow its parent's text directly only if it starts at 1.
	if before == 0 || before == len(m.lists) && marker != "- " && marker != "1. " {
		b.separateBlock(2)
	} else {
		b.separateBlock(1)
	}
	if number >= 0 && previous >= 0 && number != previous+1 {
		// Markdown counts on from a list's first number, and only a block between them parts two lists.
		m.indent()
		m.writeString("<!-- -->\n")
	}
	indent := m.indent()
	m.writeString(marker)
	m.lists = append(m.lists, listLevel{b.block.level, indent + len(marker), number})
}

// closeItems closes the items at depth and deeper, and returns the number of the outermost, or -1.
func (m *markdown) closeItems(depth int) int {
	number := -1
	for last := len(m.lists) - 1; last >= 0 && m.lists[last].depth >= depth; last-- {
		number, m.lists = m.lists[last].number, m.lists[:last]
	}
	return number
}

const maxMarkerDigits = 9

var indentation = bytes.Repeat(space, (maxListDepth+1)*(maxMarkerDigits+len(". ")))

// indent writes the indentation of the innermost open item and returns its width.
func (m *markdown) indent() int {
	if len(m.lists) == 0 {
		return 0
	}
	width := m.lists[len(m.lists)-1].indent
	m.write(indentation[:width])
	return width
}

// markerNumber returns the number of a label that Markdown takes as a list marker, or -1.
func markerNumber(label string) int {
	rest := strings.TrimLeft(label, "0123456789")
	digits := len(label) - len(rest)
	if digits == 0 || digits > maxMarkerDigits || rest != "." && rest != ")" {
		return -1
	}
	number, _ := strconv.Atoi(label[:digits]) // so few digits always fit
	return number
}
