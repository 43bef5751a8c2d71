package tape

import (
	"encoding/binary"

	"github.com/docread/docread/internal/format/budget"
)

// A Kind names the method of a Sink that an event stands for.
type Kind uint8

// The kinds of event, with what their number and data hold.
const (
	Text  Kind = iota // data: the text
	Words             // likewise
	Space
	Tab
	LineBreak
	Link // data: the target, which is empty at a link's end
	StartCode
	EndCode
	Image // data: the alt text, whose length is the number, then the source

	// The kinds from here on start a block.
	Paragraph
	Continue
	Heading   // number: the level; data: the label
	Item      // number: the depth; data: the label
	CodeBlock // data: the language
	StartTable
	Row
	Cell      // number: the empty cells before it
	SkipCells // number: how many
	EndTable

	// Own is the first of the kinds that a reader may define, and must play itself.
	Own
)

// An Event is one call of a Sink's method.
type Event struct {
	Kind   Kind
	Number int
	Data   []byte
}

var bareEvents = [Own]func(Sink){
	Space: Sink.Space, Tab: Sink.Tab, LineBreak: Sink.LineBreak, StartCode: Sink.StartCode, EndCode: Sink.EndCode,
	Paragraph: Sink.Paragraph, Continue: Sink.Continue, StartTable: Sink.StartTable, Row: Sink.Row, EndTable: Sink.EndTable,
}

// Play makes the call that e stands for.
func (e Event) Play(to Sink) {
	switch e.Kind {
	case Text:
		to.Text(e.Data)
	case Words:
		to.Words(e.Data)
	case Link:
		to.StartLink(string(e.Data))
	case Image:
		to.Image(string(e.Data[:e.Number]), string(e.Data[e.Number:]))
	case Heading:
		to.Heading(e.Number, string(e.Data))
	case Item:
		to.Item(e.Number, string(e.Data))
	case CodeBlock:
		to.StartCodeBlock(string(e.Data))
	case Cell:
		if e.Number > 0 {
			to.SkipCells(e.Number)
		}
		to.Cell()
	case SkipCells:
		to.SkipCells(e.Number)
	default:
		bareEvents[e.Kind](to)
	}
}

// Events are recorded events. Each is its kind and, if it has either, its
// number and the length of its data as varints, then the data.
type Events []byte

const (
	hasOperands = 0x80 // in an event's first byte
	maxOneByte  = 0x7F // as a varint
)

// Mark adds an event without a number or data.
func (s *Events) Mark(k Kind) { *s = append(*s, byte(k)) }

// Add adds an event. A negative number counts as 0.
func (s *Events) Add(k Kind, number int, data []byte) { add(s, k, number, data) }

func add[T string | []byte](s *Events, k Kind, number int, data T) {
	if number <= 0 && len(data) == 0 {
		s.Mark(k)
		return
	}
	p := binary.AppendUvarint(append(*s, byte(k)|hasOperands), uint64(max(number, 0)))
	*s = append(binary.AppendUvarint(p, uint64(len(data))), data...)
}

// Reserve adds an event whose number is not known yet, and returns its position for SetNumber.
func (s *Events) Reserve(k Kind) (position int) {
	position = len(*s)
	*s = append(*s, byte(k)|hasOperands, 0, 0)
	return position
}

// SetNumber gives a reserved event its number, clamped to what one byte holds.
func (s *Events) SetNumber(position, number int) {
	(*s)[position+1] = byte(min(max(number, 0), maxOneByte))
}

// Take moves the events of other to the end of s.
func (s *Events) Take(other *Events) {
	*s = append(*s, *other...)
	*other = (*other)[:0]
}

// Next removes the first event, of which there must be one.
func (s *Events) Next() Event {
	first, rest := (*s)[0], (*s)[1:]
	if first&hasOperands == 0 {
		*s = rest
		return Event{Kind: Kind(first)}
	}
	number, width := binary.Uvarint(rest)
	rest = rest[width:]
	size, width := binary.Uvarint(rest)
	rest = rest[width:]
	*s = rest[size:]
	return Event{Kind(first &^ hasOperands), int(number), rest[:size]}
}

// Play sends all events to a sink, until its budget stops.
func Play(s Events, to Sink) {
	for b := budget.Of(to); len(s) > 0 && b.Err() == nil; {
		s.Next().Play(to)
	}
}
