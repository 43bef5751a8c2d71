package rtf

import (
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// A look is the formatting that sets text off. Word repeats a style's own where
// it is used, so the styles only count for what a run does not state.
type look struct {
	own                 prose.Formatting
	ofSpan, ofParagraph styleLook
	heading             bool // the paragraph's style is one
}

// A styleLook is what a style says of its text. A definition is whole, whatever it is based on.
type styleLook struct {
	prose.Formatting
	symbols symbolfont.Font
}

func (r *reader) lookWord(k *keyword, p parameter) {
	own := &r.look.own
	switch k.op {
	case opLook:
		own.Set(prose.Look(k.arg), p.on())
	case opAssociatedLook:
		if r.script == rightToLeft {
			own.Set(prose.Look(k.arg), p.on())
		}
	case opShift:
		script := prose.Look(k.arg)
		if !p.on() {
			script = 0
		}
		own.SetScript(script)
	case opPosition:
		const usual = 6 // half points
		if !p.given {
			p.n = usual
		}
		own.SetPosition(int(k.arg) * int(p.n))
	}
}

// definedLook returns the look of the style whose definition ends.
func (r *reader) definedLook() styleLook { return styleLook{r.look.own, r.fonts[r.font].symbols} }

func (r *reader) useParagraphStyle(number int32) {
	level, _ := r.styleOf(paragraph{style: number})
	r.look.ofParagraph, r.look.heading = r.styles[number].look, level > 0
}

// emphasis returns that of the text that is now written to a story.
func (r *reader) emphasis(s *story) text.Emphasis {
	l := &r.look
	on := l.own.Over(l.ofSpan.Within(l.ofParagraph.Formatting)).On
	if r.script == rightToLeft {
		on |= prose.RightToLeft
	}
	return s.line.Emphasis(on, prose.Unshown(r.markdown, l.heading, l.ofParagraph.Formatting))
}

// emphasize gives the rest of the paragraph an emphasis.
func (s *story) emphasize(to *tape.Recorder, e text.Emphasis) {
	if e != s.emphasis {
		s.emphasis = e
		to.Add(tape.Emphasis, int(e), nil)
	}
}
