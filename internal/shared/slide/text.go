package slide

import (
	"bytes"
	"unicode/utf8"

	"github.com/docread/docread/internal/shared/runes"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// Shapes take the text of a page's shapes. A Slide and a Master do.
type Shapes interface {
	StartShape() tape.Sink
	EndShape(box Box, role Role)
	StartGroup()
	EndGroup(box Box)
}

// A Master writes the text boxes of masters and layouts, each distinct one once in a presentation.
type Master struct {
	out  *text.Builder
	text tape.Tape
	seen tape.Distinct
}

// NewMaster returns a Master that writes to out.
func NewMaster(out *text.Builder) *Master { return &Master{out: out, text: tape.New(out)} }

// Muted calls read for what slides before the first wanted one have shown, so
// that a slide reads the same wherever the reading starts.
func (m *Master) Muted(read func()) {
	m.text.Redirect(m.out.Aside(1))
	read()
	m.text.Redirect(m.out)
}

// StartShape implements Shapes, as do the methods below.
func (m *Master) StartShape() tape.Sink { return &m.text }

// EndShape implements Shapes.
func (m *Master) EndShape(Box, Role) { m.text.FlushOnce(&m.seen) }

// StartGroup implements Shapes.
func (*Master) StartGroup() {}

// EndGroup implements Shapes.
func (*Master) EndGroup(Box) {}

// A Look is what a run or a style says of emphasis. It inherits the rest.
type Look struct{ stated, on text.Emphasis }

// Set states an emphasis.
func (l *Look) Set(e text.Emphasis, on bool) {
	l.stated |= e
	l.on &^= e
	if on {
		l.on |= e
	}
}

// SetBaseline states how far text is raised, in percent of its size.
func (l *Look) SetBaseline(percent int) {
	const least = 8 // as LibreOffice lowers a subscript; less only aligns a run with its neighbours
	l.Set(text.Raised, percent >= least)
	l.Set(text.Lowered, percent <= -least)
}

// Over returns l with what it inherits from base.
func (l Look) Over(base Look) Look { return Look{l.stated | base.stated, l.on | base.on&^l.stated} }

// Emphasis returns what is turned on.
func (l Look) Emphasis() text.Emphasis { return l.on }

// maxName is the bytes of a title that name its slide.
const maxName = 1 << 10

// emphasisMark, which UTF-8 never has, comes before an emphasis within the runs of a title.
const emphasisMark = 0xFF

// AppendName appends a run of a title to those that Name takes.
func AppendName(runs, run []byte, e text.Emphasis) []byte {
	run = runes.Cut(run, max(maxName-len(runs), 0))
	e &^= text.Bold | text.Italic
	if e == 0 || len(run) == 0 {
		return append(runs, run...)
	}
	runs = append(runs, emphasisMark, byte(e))
	return append(append(runs, run...), emphasisMark, 0)
}

// Name returns the runs of a title as the plain style shows them.
func Name(out *text.Builder, runs []byte) string {
	if bytes.IndexByte(runs, emphasisMark) < 0 {
		return string(runs)
	}
	name := out.Aside(utf8.UTFMax * maxName)
	for len(runs) > 0 {
		var run []byte
		run, runs, _ = bytes.Cut(runs, []byte{emphasisMark})
		name.Text(run)
		if len(runs) > 0 {
			name.SetEmphasis(text.Emphasis(runs[0]))
			runs = runs[1:]
		}
	}
	return name.Finish().Text
}
