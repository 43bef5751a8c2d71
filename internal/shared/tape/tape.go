// Package tape puts off the events of a text.Builder, for text that a file
// stores earlier than a person reads it, such as a text box in mid-sentence.
package tape

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/text"
)

// maxHeld is the bytes that a Tape holds before it spills, so that the start of
// a text is not put off for as long as a file likes.
const maxHeld = 1 << 20

const eventSize = 12 // what an event counts against maxHeld besides its data

// A Sink takes the events of a text.Builder, which describes them.
type Sink interface {
	budget.Holder
	Text(p []byte)
	String(s string)
	Words(p []byte)
	Space()
	Tab()
	LineBreak()
	Paragraph()
	Continue()
	Heading(level int, label string)
	Item(depth int, label string)
	StartCodeBlock(language string)
	StartCode()
	EndCode()
	StartLink(target string)
	Image(alt, source string)
	SetEmphasis(e text.Emphasis)
	Emphasis() text.Emphasis
	Equation(linear, latex string, display bool)
	SpeakerNotes()
	StartTable()
	Row()
	Cell()
	SkipCells(n int)
	EndTable()
}

// A Tape is a Sink that holds events until Flush. When it holds too much it
// spills: it flushes by itself, so that nothing is lost but the delay.
type Tape struct {
	budget.Link
	to       Sink
	events   Recorder
	held     int
	inText   bool // the last event was Text
	spilled  bool
	emphasis text.Emphasis
}

// New returns an empty Tape whose events go to a sink, and are held against its budget.
func New(to Sink) Tape {
	b := budget.Of(to)
	return Tape{Link: b.Link(), to: to, events: NewRecorder(b)}
}

// Lend is that of a Recorder.
func (t *Tape) Lend(room []byte) { t.events.Lend(room) }

// Redirect makes a sink the target of t, which must be empty.
func (t *Tape) Redirect(to Sink) { t.to = to }

// Free drops the events of t and gives its memory back.
func (t *Tape) Free() {
	t.Discard()
	t.events.Free()
}

// Empty reports whether t holds no event.
func (t *Tape) Empty() bool { return t.events.Len() == 0 }

// Len returns the bytes that the events of t take.
func (t *Tape) Len() int { return t.events.Len() }

// Spilled reports whether some of the events since the last Flush have already gone on.
func (t *Tape) Spilled() bool { return t.spilled }

// Flush sends on the events that t holds. They neither take on the emphasis of their target nor change it.
func (t *Tape) Flush() {
	outer := t.to.Emphasis()
	t.to.SetEmphasis(0)
	Play(t.events.Events(), t.to)
	t.to.SetEmphasis(outer)
	t.Discard()
}

// FlushOnce is Flush, but drops events whose text d has seen.
func (t *Tape) FlushOnce(d *Distinct) {
	if t.spilled || d.IsNew(budget.Of(t), t.events.Events()) {
		t.Flush()
	}
	t.Discard()
}

// Discard drops the events of t, and keeps their memory for further ones.
func (t *Tape) Discard() {
	t.events.Reset()
	*t = Tape{Link: t.Link, to: t.to, events: t.events}
}

// record counts adjacent texts as one, so that whether t spills does not depend on how they were cut.
func record[T string | []byte](t *Tape, k Kind, number int, data T) {
	switch {
	case k != Text || !t.inText:
		t.held += eventSize
	case len(data) == 0:
		return
	}
	addTo(&t.events, k, number, data)
	t.inText = k == Text
	t.held += len(data)
	if t.held > maxHeld {
		emphasis := t.emphasis
		t.Flush()
		t.spilled = true
		t.SetEmphasis(emphasis)
	}
}

// Text records the event of that name, as do the methods below.
func (t *Tape) Text(p []byte) { record(t, Text, 0, p) }

// String implements Sink.
func (t *Tape) String(s string) { record(t, Text, 0, s) }

// Words implements Sink.
func (t *Tape) Words(p []byte) { record(t, Words, 0, p) }

// Space implements Sink.
func (t *Tape) Space() { record(t, Space, 0, "") }

// Tab implements Sink.
func (t *Tape) Tab() { record(t, Tab, 0, "") }

// LineBreak implements Sink.
func (t *Tape) LineBreak() { record(t, LineBreak, 0, "") }

// Paragraph implements Sink.
func (t *Tape) Paragraph() { record(t, Paragraph, 0, "") }

// Continue implements Sink.
func (t *Tape) Continue() { record(t, Continue, 0, "") }

// Heading implements Sink.
func (t *Tape) Heading(level int, label string) { record(t, Heading, level, label) }

// Item implements Sink.
func (t *Tape) Item(depth int, label string) { record(t, Item, depth, label) }

// StartCodeBlock implements Sink.
func (t *Tape) StartCodeBlock(language string) { record(t, CodeBlock, 0, language) }

// StartCode implements Sink.
func (t *Tape) StartCode() { record(t, StartCode, 0, "") }

// EndCode implements Sink.
func (t *Tape) EndCode() { record(t, EndCode, 0, "") }

// StartLink implements Sink. An empty target ends a link.
func (t *Tape) StartLink(target string) { record(t, Link, 0, target) }

// Image implements Sink.
func (t *Tape) Image(alt, source string) { record(t, Image, len(alt), alt+source) }

// SetEmphasis implements Sink.
func (t *Tape) SetEmphasis(e text.Emphasis) {
	if e != t.emphasis {
		t.emphasis = e
		record(t, Emphasis, int(e), "")
	}
}

// Emphasis implements Sink.
func (t *Tape) Emphasis() text.Emphasis { return t.emphasis }

// Equation implements Sink.
func (t *Tape) Equation(linear, latex string, display bool) {
	number, data := EquationOf(linear, latex, display)
	record(t, Equation, number, data)
}

// SpeakerNotes implements Sink.
func (t *Tape) SpeakerNotes() { record(t, SpeakerNotes, 0, "") }

// StartTable implements Sink.
func (t *Tape) StartTable() { record(t, StartTable, 0, "") }

// Row implements Sink.
func (t *Tape) Row() { record(t, Row, 0, "") }

// Cell implements Sink.
func (t *Tape) Cell() { record(t, Cell, 0, "") }

// SkipCells implements Sink.
func (t *Tape) SkipCells(n int) { record(t, SkipCells, n, "") }

// EndTable implements Sink.
func (t *Tape) EndTable() { record(t, EndTable, 0, "") }
