package odf

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// An inlet is the tape.Sink through which the shared writers of charts and equations reach an emitter.
type inlet struct {
	budget.Link
	to       *emitter
	emphasis text.Emphasis
}

func (e *emitter) inlet() *inlet { return &inlet{Link: e.budget.Link(), to: e} }

func (i *inlet) Text(p []byte)                   { i.Words(p) }
func (i *inlet) String(s string)                 { i.Words([]byte(s)) }
func (i *inlet) Words(p []byte)                  { i.to.emit(tape.Words, int(i.emphasis), p) }
func (i *inlet) Space()                          { i.to.mark(tape.Space) }
func (i *inlet) Tab()                            { i.to.mark(tape.Tab) }
func (i *inlet) LineBreak()                      { i.to.mark(tape.LineBreak) }
func (i *inlet) Paragraph()                      { i.to.mark(tape.Paragraph) }
func (i *inlet) Continue()                       { i.to.mark(tape.Continue) }
func (i *inlet) Heading(level int, label string) { i.to.emit(tape.Heading, level, []byte(label)) }
func (i *inlet) Item(depth int, label string)    { i.to.emit(tape.Item, depth, []byte(label)) }
func (i *inlet) StartCodeBlock(language string)  { i.to.emit(tape.CodeBlock, 0, []byte(language)) }
func (i *inlet) StartCode()                      { i.to.mark(tape.StartCode) }
func (i *inlet) EndCode()                        { i.to.mark(tape.EndCode) }
func (i *inlet) StartLink(target string)         { i.to.emit(tape.Link, 0, []byte(target)) }
func (i *inlet) Image(alt, source string)        { i.to.emit(tape.Image, len(alt), []byte(alt+source)) }
func (i *inlet) SetEmphasis(e text.Emphasis)     { i.emphasis = e }
func (i *inlet) Emphasis() text.Emphasis         { return i.emphasis }
func (i *inlet) SpeakerNotes()                   { i.to.mark(tape.SpeakerNotes) }
func (i *inlet) StartTable()                     { i.to.mark(tape.StartTable) }
func (i *inlet) Row()                            { i.to.mark(tape.Row) }
func (i *inlet) Cell()                           { i.to.mark(tape.Cell) }
func (i *inlet) SkipCells(n int)                 { i.to.emit(tape.SkipCells, n, nil) }
func (i *inlet) EndTable()                       { i.to.mark(tape.EndTable) }

func (i *inlet) Equation(linear, latex string, display bool) {
	size := 2 * int64(len(linear)+len(latex)) // joined, and then as bytes
	if i.to.budget.Hold(size) {
		number, data := tape.EquationOf(linear, latex, display)
		i.to.emit(tape.Equation, number, []byte(data))
		i.to.budget.Release(size)
	}
}
