package text

type blockKind uint8

const (
	paragraph blockKind = iota
	heading
	item
	itemContinued // a further paragraph of an item
)

// A block is the kind of paragraph that text now goes into.
type block struct {
	kind  blockKind
	level int    // of a heading, from 1; of an item, from 0
	label string // a number that is pending before the text
}

// Paragraph ends the current block. Text that follows is an ordinary
// paragraph. Within a cell it is a Space.
func (b *Builder) Paragraph() {
	if b.frame.undecided {
		b.putOff(0, (*Builder).Paragraph)
		return
	}
	b.startBlock(block{})
}

// Heading starts a heading of a level from 1 to 6. Its label is its number,
// such as "2.1", or empty.
func (b *Builder) Heading(level int, label string) {
	b.startBlock(block{heading, min(max(level, 1), 6), b.label(label)})
}

// Item starts a list item at a depth from 0. Its label is its number as shown,
// such as "3." or "(a)", and is empty for a bullet.
func (b *Builder) Item(depth int, label string) {
	b.startBlock(block{item, min(max(depth, 0), maxListDepth), b.label(label)})
}

func (b *Builder) label(s string) string {
	b.cutLabels = b.cutLabels || len(s) > maxLabel
	return b.oneLine(s, maxLabel)
}

// SpeakerNotes starts the notes of a slide, which Markdown opens with a "[Notes]" line if they have text.
func (b *Builder) SpeakerNotes() {
	if b.frame.undecided {
		b.putOff(0, (*Builder).SpeakerNotes)
		return
	}
	b.Paragraph()
	b.notesPending = b.markdown != nil
}

// Continue starts a further paragraph of the current item, heading or code
// block. If that has no text yet, it does nothing.
func (b *Builder) Continue() {
	if b.frame.undecided {
		b.putOff(0, (*Builder).Continue)
		return
	}
	b.charge(0)
	switch {
	case b.table.inCell():
		b.Space()
	case b.code:
		if b.gap < gapLine && b.newlines == 0 {
			b.LineBreak()
		}
	default:
		if b.gap < gapBlock && b.block.kind == item {
			b.block.kind = itemContinued
		}
		b.widen(gapBlock)
	}
}

// ContinueItem starts a further paragraph of the latest item at a depth, after a list within it.
func (b *Builder) ContinueItem(depth int) {
	b.startBlock(block{kind: itemContinued, level: min(max(depth, 0), maxListDepth)})
}

func (b *Builder) startBlock(next block) {
	if b.frame.undecided {
		b.putOff(len(next.label), func(b *Builder) { b.startBlock(next) })
		return
	}
	b.block, b.code = next, false
	if b.table.inCell() {
		b.widen(gapSpace)
	} else {
		b.widen(gapBlock)
	}
}

// writePending writes the separators and the label that come before visible
// text. It reports false if the text is to be dropped.
func (b *Builder) writePending() bool {
	if b.gap == gapNone && len(b.blanks) == 0 {
		b.newlines = 0
		return true
	}
	if b.sections.muted {
		return false
	}
	switch {
	case b.gap >= gapLine:
		b.startLine()
	case b.newlines > 0: // Verbatim has ended the line
	case len(b.blanks) > 0:
		b.writeBlanks(b.blanks)
	default:
		b.writeBlanks(space)
	}
	if b.block.label != "" {
		b.writeLabel()
	}
	b.gap, b.blanks, b.newlines = gapNone, b.blanks[:0], 0
	return true
}

var (
	space     = []byte(" ")
	lineFeeds = []byte("\n\n")
)

func (b *Builder) writeBlanks(p []byte) {
	b.outline.add(space)
	if b.markdown != nil {
		b.markdown.blanks(p)
	} else {
		b.out.write(p)
	}
}

func (b *Builder) writeLabel() {
	b.cleaner.afterCR = false
	label := []byte(b.block.label)
	b.outline.add(label)
	if m := b.markdown; m != nil {
		wanted := m.wanted
		m.wanted = 0
		m.text(label)
		m.wanted = wanted
	} else {
		b.out.write(label)
	}
	b.writeBlanks(space)
	b.block.label = ""
}

// startLine writes what comes before the first text of a line or cell.
func (b *Builder) startLine() {
	if b.gap == gapLine {
		b.outline.add(space)
	} else if b.outline.open != nil {
		b.outline.endHeading()
	}
	if b.markdown != nil {
		b.startMarkdown()
	} else {
		b.startPlain()
	}
	b.started = true
}

func (b *Builder) startPlain() {
	if b.gap == gapSection {
		b.endLine(2)
	} else if b.gap != gapCell {
		b.endLine(1)
	}
	if b.gap >= gapBlock && (!b.table.inCell() || !b.table.hasText) {
		b.beginBlock()
	}
	if b.table.inCell() {
		borders := b.table.advance()
		b.movedCells = b.movedCells || borders > maxColumns
		b.out.write(tabs[:min(borders, maxColumns)])
	} else if b.block.label == "" {
		b.out.write(b.blanks)
	}
}

// beginBlock comes at the start of a block's first line, or a table's.
func (b *Builder) beginBlock() {
	if s := &b.sections; b.gap == gapSection {
		b.beginSections()
	} else if s.attachment != nil {
		s.attachment.begin(b.out.position())
	}
	if b.notesPending {
		b.notesPending = false
		b.writeMarker("Notes", "")
	}
	switch {
	case b.table.inCell():
		b.mark(atTable)
	case b.block.kind == heading:
		b.startHeading()
	default:
		b.mark(atBlock)
	}
}

// endLine makes the text so far, if there is any, end in n line feeds.
func (b *Builder) endLine(n int) {
	if b.started && n > b.newlines {
		b.out.write(lineFeeds[:n-b.newlines])
	}
	b.newlines = n
}
