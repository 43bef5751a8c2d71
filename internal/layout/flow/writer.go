package flow

import (
	"bytes"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// A Look is how a stretch of text is set off.
type Look struct {
	Emphasis text.Emphasis
	Code     bool
	Link     string
}

// A Writer makes the plain text of a page and its recording, side by side.
type Writer struct {
	memory *budget.Budget
	events tape.Recorder
	plain  []byte
	look   Look
	column int // of the last cell
}

// The buffer of a longer text is not kept, so that a very large page costs no further copy.
const keptBytes = 1 << 20

// Buffers are what a Writer writes in, and can serve for the next page.
type Buffers struct {
	Plain  []byte
	Events tape.Events
}

// NewWriter returns a Writer with room for about size bytes of text. It writes in space, which b holds.
func NewWriter(b *budget.Budget, space Buffers, size int) Writer {
	w := Writer{memory: b, events: tape.NewRecorderIn(b, space.Events), plain: space.Plain[:0]}
	budget.Grow(b, &w.plain, size)
	return w
}

// Finish returns the page, and gives its buffers back to space. All are held by the Writer's budget.
func (w *Writer) Finish(space *Buffers) (string, tape.Recording) {
	w.SetLook(Look{})
	*space = Buffers{w.plain, w.events.Events()}
	plain := w.memory.String(w.plain)
	if len(plain) > keptBytes {
		budget.Free(w.memory, &space.Plain)
	}
	if plain == "" || !w.memory.Hold(int64(w.events.Len())) {
		return "", tape.Recording{}
	}
	return plain, tape.RecordingOf(w.events.Events(), plain)
}

func (w *Writer) write(p []byte) { budget.Append(w.memory, &w.plain, p...) }

// Text adds text without a line feed.
func (w *Writer) Text(p []byte) {
	if len(p) > 0 {
		w.events.Add(tape.Text, 0, p)
		w.write(p)
	}
}

// SetLook gives the text that follows a look, up to the end of its block or cell.
func (w *Writer) SetLook(look Look) {
	if w.look.Code && (!look.Code || look.Link != w.look.Link) {
		w.events.Mark(tape.EndCode)
		w.look.Code = false
	}
	if look.Link != w.look.Link {
		w.events.Add(tape.Link, 0, []byte(look.Link))
	}
	if look.Emphasis != w.look.Emphasis {
		w.events.Add(tape.Emphasis, int(look.Emphasis), nil)
	}
	if look.Code && !w.look.Code {
		w.events.Mark(tape.StartCode)
	}
	w.look = look
}

// Space parts two lines of a cell.
func (w *Writer) Space() {
	w.events.Mark(tape.Space)
	w.write(space)
}

// Wrap ends a line that Markdown joins to the next, with a space if spaced is
// set. The plain text has a blank line there if apart is set.
func (w *Writer) Wrap(apart, spaced bool) {
	feeds, joint := lineFeeds[:1], space[:0]
	if apart {
		feeds = lineFeeds
	}
	if spaced {
		joint = space
	}
	w.events.Add(wrap, len(feeds), joint)
	w.write(feeds)
}

// LineBreak ends a line in every style. The plain text has a blank line there if apart is set.
func (w *Writer) LineBreak(apart bool) {
	if apart {
		w.events.Add(wrap, len(lineFeeds), lineFeeds[:1])
		w.write(lineFeeds)
		return
	}
	w.events.Mark(tape.LineBreak)
	w.write(lineFeeds[:1])
}

// EndBlock comes between two blocks. The plain text has a blank line there if apart is set.
func (w *Writer) EndBlock(apart bool) {
	w.SetLook(Look{})
	if len(w.plain) == 0 {
		return
	}
	w.write(lineFeeds[:1])
	if apart {
		w.events.Mark(blankLine)
		w.write(lineFeeds[:1])
	}
}

// Paragraph starts an ordinary block.
func (w *Writer) Paragraph() { w.events.Mark(tape.Paragraph) }

// Heading starts a heading of a level from 1.
func (w *Writer) Heading(level int) { w.events.Add(tape.Heading, level, nil) }

// Item starts a list item with its bullet or number as shown, and the blank after that.
func (w *Writer) Item(depth int, shown []byte, numbered bool) {
	var label []byte
	if numbered {
		label = bytes.TrimSpace(shown)
	}
	w.events.Add(tape.Item, depth, label)
	w.events.Add(marker, 0, shown)
	w.write(shown)
}

// ContinueItem starts a further paragraph of the last item at a depth.
func (w *Writer) ContinueItem(depth int) { w.events.Add(continueItem, depth, nil) }

// Code starts a block of code.
func (w *Writer) Code() { w.events.Mark(tape.CodeBlock) }

var indents = append([]byte{'\n'}, bytes.Repeat(space, 120)...)

// Indent starts a line of code some columns in, and after an empty line if apart is set.
func (w *Writer) Indent(columns int, apart bool) {
	data := indents[:min(1+max(columns, 0), len(indents))]
	if !apart {
		data = data[1:]
	}
	w.events.Add(indent, 0, data)
}

// StartTable starts a table, and its first row.
func (w *Writer) StartTable() {
	w.events.Mark(tape.StartTable)
	w.events.Mark(tape.Row)
	w.column = -1
}

// Row starts a further row.
func (w *Writer) Row() {
	w.SetLook(Look{})
	w.events.Mark(tape.Row)
	w.write(lineFeeds[:1])
	w.column = -1
}

// Cell starts the cell of a column, counted from 0, right of the last cell.
func (w *Writer) Cell(column int) {
	w.SetLook(Look{})
	w.events.Add(tape.Cell, column-w.column-1, nil)
	for range column - max(w.column, 0) {
		w.write([]byte{'\t'})
	}
	w.column = column
}

// EndTable ends a table.
func (w *Writer) EndTable() {
	w.SetLook(Look{})
	w.events.Mark(tape.EndTable)
}
