package odf

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// The kinds of event that only this format has. Besides, the number of a Words
// event is its emphasis, so that none leaks into or out of a delay.
const (
	opRepeat    = tape.Own + iota // data: events, to be played number times
	opTitleLine                   // a paragraph of a slide's title
	opSheetRow
	opSheetCell // number: see cellNumber
)

const titleLevel = 2 // of a slide's title, like a sheet's name

var spaces = []byte("                                                                ")[:maxSpaces]

// An emitter sends events to the Builder, or to a delay when their text has to wait.
type emitter struct {
	out      *text.Builder
	budget   *budget.Budget // that of out
	to       *delay         // nil is the sink
	sink     tape.Sink      // the Builder, or what puts a slide's shape or a sheet's cell in its place
	emphasis text.Emphasis  // of the sink
	grid     grid
	block    tape.Kind // the last that the sink got
	repeated int64     // bytes of events that repeats have played

	spare  []*delay
	delays int // in use
}

func (e *emitter) mark(o tape.Kind) { e.emit(o, 0, nil) }

func (e *emitter) emit(o tape.Kind, n int, p []byte) {
	for t := e.to; t != nil; t = t.parent {
		switch {
		case t.spilled:
		case t.events.Len()+len(p) <= t.limit:
			t.add(o, n, p)
			return
		default:
			t.visible = true // text may yet follow the events that it holds
			e.flush(t)
			t.spilled = true
		}
	}
	e.play(o, n, p)
}

func (e *emitter) play(o tape.Kind, n int, p []byte) {
	switch {
	case o == tape.Words:
		if !e.grid.waiting || e.enterCell(o, p) {
			e.emphasize(text.Emphasis(n))
			e.sink.Words(p)
		}
	case o == opSheetCell:
		e.grid.startCell(n)
	case o == opSheetRow:
		e.grid.startRow()
	case o == opRepeat:
		e.playRepeats(n, p)
	case e.grid.waiting && !e.enterCell(o, p):
	case o == tape.Image, o == tape.Equation:
		e.emphasize(0)
		fallthrough
	case o < tape.Paragraph:
		tape.Event{Kind: o, Number: n, Data: p}.Play(e.sink)
	default:
		e.playBlock(o, n, p)
	}
}

func (e *emitter) emphasize(emphasis text.Emphasis) {
	if emphasis != e.emphasis {
		e.emphasis = emphasis
		e.sink.SetEmphasis(emphasis)
	}
}

// sendTo changes the sink, and leaves the last one without emphasis.
func (e *emitter) sendTo(sink tape.Sink) {
	e.emphasize(0)
	e.sink = sink
}

// playBlock decides what depends on the block before, which is known only once nothing waits.
func (e *emitter) playBlock(o tape.Kind, n int, label []byte) {
	switch {
	case o == tape.Continue && e.block == tape.Item, o == tape.CodeBlock && e.block == o:
		e.sink.Continue()
		return
	case o == opTitleLine && e.block == o:
		e.sink.Space()
		return
	}
	e.block = o
	switch o {
	case tape.Paragraph, tape.Continue:
		e.sink.Paragraph()
	case opTitleLine:
		e.sink.Heading(titleLevel, "")
	default:
		tape.Event{Kind: o, Number: n, Data: label}.Play(e.sink)
	}
}

// playRepeats plays events n times. The first time is never refused.
func (e *emitter) playRepeats(n int, events tape.Events) {
	for i := 0; i < n && !e.out.Done(); i++ {
		if i > 0 && e.repeated > maxRepeatedBytes {
			e.lostRepeats()
			return
		}
		e.repeated += int64(len(events))
		for rest := events; len(rest) > 0 && e.budget.Err() == nil; {
			ev := rest.Next()
			e.play(ev.Kind, ev.Number, ev.Data)
		}
	}
}

func (e *emitter) lostRepeats() { e.out.Lost("a repeated row or cell", fault.ErrResource) }

// repeat writes what read writes n times over. It writes nothing, and reports
// false, if that has no text.
func (e *emitter) repeat(n int, read func()) bool {
	t := e.newDelay(e.to)
	defer e.release(t)
	outer := e.to
	e.to = t
	read()
	e.to = outer
	switch {
	case t.spilled:
		e.lostRepeats()
	case t.visible:
		e.emit(opRepeat, n, t.events.Events())
	default:
		return false
	}
	return true
}

// divert sends what read writes to t.
func (e *emitter) divert(t *delay, read func()) {
	outer := e.to
	e.to = t
	read()
	e.to = outer
	if t.spilled {
		e.out.Note("long or deeply nested boxes or notes are given where the file stores them")
	}
	if t.spilled && t.limit > 0 {
		e.mark(tape.Paragraph)
		t.spilled = false
	}
}

// flush sends the events of t to its parent, if they have text.
func (e *emitter) flush(t *delay) {
	events, outer := t.events.Events(), e.to
	if !t.visible {
		events = nil
	}
	t.events.Reset()
	t.visible, e.to = false, t.parent
	for len(events) > 0 && !e.out.Full() {
		ev := events.Next()
		e.emit(ev.Kind, ev.Number, ev.Data)
	}
	e.to = outer
}

// newDelay returns an empty delay, which the caller must release.
func (e *emitter) newDelay(parent *delay) *delay {
	if len(e.spare) == 0 {
		e.spare = append(e.spare, &delay{events: tape.NewRecorder(e.budget)})
	}
	t := e.spare[len(e.spare)-1]
	e.spare = e.spare[:len(e.spare)-1]
	*t = delay{events: t.events, parent: parent, limit: maxDelayBytes}
	e.delays++
	if e.delays > maxDelays {
		t.limit, t.spilled = 0, true
	}
	return t
}

// release keeps t and its memory for the next newDelay.
func (e *emitter) release(t *delay) {
	t.events.Reset()
	e.delays--
	e.spare = append(e.spare, t)
}
