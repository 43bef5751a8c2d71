package html

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// The events of our own.
const (
	continueItem = tape.Own + iota // number: the depth
	inBox                          // number: the box of an article's survey that further text is in
)

// An output passes events to the Builder, or holds them: those of the head until
// the metadata is known, those of a page until its article is, and those of a
// table's foot until its body has ended.
type output struct {
	builder *text.Builder
	held    tape.Recorder
	holding bool
	foot    *tape.Recorder // takes the events in place of either
	atStart bool           // of an ordinary paragraph, which most tags of a page would only start again
	parted  bool           // the latest event started a paragraph, so a space would add nothing
	box     int            // the latest inBox, or -1
}

// Note is the Builder's.
func (o *output) Note(clause string) { o.builder.Note(clause) }

func (o *output) send(k tape.Kind, number int, data []byte) {
	if k == tape.Paragraph && o.atStart || k == tape.Space && o.parted {
		return
	}
	o.parted = k == tape.Paragraph
	o.atStart = k == tape.Paragraph || k == tape.Row || k == tape.EndTable
	switch {
	case o.foot != nil:
		o.foot.Add(k, number, data)
	case o.holding:
		o.held.Add(k, number, data)
	default:
		play(tape.Event{Kind: k, Number: number, Data: data}, o.builder)
	}
}

func play(e tape.Event, to *text.Builder) {
	switch e.Kind {
	case tape.Words:
		to.Words(e.Data)
	case tape.Space:
		to.Space()
	case tape.Paragraph:
		to.Paragraph()
	case continueItem:
		to.ContinueItem(e.Number)
	case inBox:
	default:
		e.Play(to)
	}
}

func (o *output) mark(k tape.Kind) { o.send(k, 0, nil) }

func (o *output) setEmphasis(e text.Emphasis) { o.send(tape.Emphasis, int(e), nil) }

func (o *output) setBox(box int) {
	if box != o.box {
		o.box = box
		o.send(inBox, box, nil)
	}
}

// sendAll sends recorded events, and frees them.
func (o *output) sendAll(r *tape.Recorder) {
	o.atStart, o.parted = false, false
	for events, b := r.Events(), budget.Of(o.builder); len(events) > 0 && b.Err() == nil; {
		e := events.Next()
		o.send(e.Kind, e.Number, e.Data)
	}
	r.Free()
	o.box = -1
}

// release passes on what is held, and holds no more.
func (o *output) release() {
	foot := o.foot
	o.holding, o.foot = false, nil
	o.sendAll(&o.held)
	o.foot = foot
}
