package text

import "bytes"

// A frame is a table that has all its text in one column and another table
// within it, such as the border around a form. It gives way to that table.
// A table's events are put off until it is clear whether it is one.
type frame struct {
	undecided bool
	events    []func(*Builder)
	size      int
	emphasis  Emphasis // at the table's start

	depth      int // of the tables open within it
	hasTable   bool
	column     int // from 1
	textColumn int // 0 until there is text
}

// eventSize is what an event counts against the look-ahead besides its bytes.
const eventSize = 16

func (b *Builder) startFrame() {
	b.frame = frame{undecided: true, events: b.frame.events[:0], emphasis: b.emphasis.asked}
}

// putOff keeps an event with n bytes until the table is decided on.
func (b *Builder) putOff(n int, event func(*Builder)) {
	f := &b.frame
	if !b.charge(n) {
		return
	}
	f.events = append(f.events, event)
	f.size += eventSize + n
	if f.size > lookAheadSize {
		b.decideFrame()
	}
}

func (b *Builder) putOffText(p []byte, add func(*Builder, []byte)) {
	switch {
	case len(p) > lookAheadSize:
		b.decideFrame()
	case len(bytes.TrimSpace(p)) == 0 || b.staysUndecided():
		kept := bytes.Clone(p)
		b.putOff(len(p), func(b *Builder) { add(b, kept) })
		return
	}
	add(b, p)
}

func (b *Builder) putOffEquation(linear, latex string, display bool) {
	if b.staysUndecided() {
		b.putOff(len(linear)+len(latex), func(b *Builder) { b.Equation(linear, latex, display) })
	} else {
		b.Equation(linear, latex, display)
	}
}

// staysUndecided takes note of text in the cell at hand. Text in a second column decides for a table.
func (b *Builder) staysUndecided() bool {
	f := &b.frame
	if f.column == 0 || f.textColumn == 0 || f.textColumn == f.column {
		f.textColumn = max(f.textColumn, f.column)
		return true
	}
	f.hasTable = false
	b.decideFrame()
	return false
}

func (b *Builder) putOffTable() {
	f := &b.frame
	f.depth++
	f.hasTable = f.depth <= maxFrames
	if !f.hasTable { // each frame would put the same events off again
		b.decideFrame()
		b.StartTable()
		return
	}
	b.putOff(0, (*Builder).StartTable)
}

func (b *Builder) putOffTableEnd() {
	if b.frame.depth == 0 {
		b.decideFrame()
		b.EndTable()
		return
	}
	b.frame.depth--
	b.putOff(0, (*Builder).EndTable)
}

// moveOn counts cells of the undecided table.
func (f *frame) moveOn(cells int) {
	if f.depth == 0 {
		f.column += min(max(cells, 0), maxColumns)
	}
}

// decideFrame writes the events that were put off. Those of a frame find no table open, and so part paragraphs.
func (b *Builder) decideFrame() {
	f := b.frame
	b.frame, b.emphasis.asked = frame{}, f.emphasis
	if f.hasTable {
		b.Paragraph()
	} else {
		b.openTable()
	}
	for _, event := range f.events {
		event(b)
	}
	clear(f.events)
	if b.frame.events == nil {
		b.frame.events = f.events[:0]
	}
}

// decideFrames comes before an event that cannot be put off.
func (b *Builder) decideFrames() {
	for b.frame.undecided {
		b.decideFrame()
	}
}
