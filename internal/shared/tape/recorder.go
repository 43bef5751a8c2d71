package tape

import (
	"encoding/binary"

	"github.com/docread/docread/internal/format/budget"
)

// A Recorder writes Events, and charges their work and memory to a budget. Once
// that has stopped, it records nothing more.
type Recorder struct {
	budget *budget.Budget
	events Events
}

// NewRecorder returns an empty Recorder.
func NewRecorder(b *budget.Budget) Recorder { return Recorder{budget: b} }

// NewRecorderIn is NewRecorder, and records in the capacity of space, which b holds.
func NewRecorderIn(b *budget.Budget, space Events) Recorder {
	return Recorder{budget: b, events: space[:0]}
}

// Lend gives r, which must have no memory yet, room for its first events.
func (r *Recorder) Lend(room []byte) { r.events = budget.Lend(r.budget, room) }

// Events returns what is recorded. It is valid until r changes.
func (r *Recorder) Events() Events { return r.events }

// Len returns the bytes that are recorded.
func (r *Recorder) Len() int { return len(r.events) }

// Reset drops the events, and keeps their memory for further ones.
func (r *Recorder) Reset() { r.events = r.events[:0] }

// Free drops the events and gives their memory back.
func (r *Recorder) Free() { budget.Free(r.budget, &r.events) }

// makeRoom charges for n more bytes, and reports whether they may be recorded.
func (r *Recorder) makeRoom(n int) bool {
	return r.budget.Work(budget.Step+n) && budget.Grow(r.budget, &r.events, n)
}

// Mark adds an event without a number or data.
func (r *Recorder) Mark(k Kind) {
	if r.makeRoom(1) {
		r.events = append(r.events, byte(k))
	}
}

// Add adds an event. A negative number counts as 0.
func (r *Recorder) Add(k Kind, number int, data []byte) { addTo(r, k, number, data) }

func addTo[T string | []byte](r *Recorder, k Kind, number int, data T) {
	if number <= 0 && len(data) == 0 {
		r.Mark(k)
	} else if r.makeRoom(1 + 2*binary.MaxVarintLen64 + len(data)) {
		p := binary.AppendUvarint(append(r.events, byte(k)|hasOperands), uint64(max(number, 0)))
		r.events = append(binary.AppendUvarint(p, uint64(len(data))), data...)
	}
}

// Reserve adds an event whose number is not known yet, and returns its position for SetNumber.
func (r *Recorder) Reserve(k Kind) (position int) {
	position = len(r.events)
	if r.makeRoom(3) {
		r.events = append(r.events, byte(k)|hasOperands, 0, 0)
	}
	return position
}

// SetNumber gives a reserved event its number, clamped to what one byte holds.
func (r *Recorder) SetNumber(position, number int) {
	if position < len(r.events) { // or it was not recorded
		r.events[position+1] = byte(min(max(number, 0), maxOneByte))
	}
}

// Take moves the events of other to the end of r.
func (r *Recorder) Take(other *Recorder) {
	if r.makeRoom(other.Len()) {
		r.events = append(r.events, other.events...)
	}
	other.Reset()
}
