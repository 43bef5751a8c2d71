package odf

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/shared/slide"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// A delay holds events whose text comes later than the file has it, or more
// than once. One that outgrows its limit spills, which means that its events,
// and those that follow, go to its parent.
type delay struct {
	events  tape.Recorder
	parent  *delay // nil is the Builder
	limit   int
	visible bool // some event gives text
	spilled bool
}

func (t *delay) add(o tape.Kind, n int, p []byte) {
	t.events.Add(o, n, p)
	t.visible = t.visible || o == opRepeat || o == tape.Image || o == tape.Equation || o == tape.Words && isVisible(p)
}

func isVisible(p []byte) bool {
	if len(p) > 0 && p[0] > ' ' && p[0] < utf8.RuneSelf {
		return true
	}
	return bytes.ContainsFunc(p, func(r rune) bool { return !unicode.IsSpace(r) && r != '\u00ad' && r != '\ufeff' })
}

// title returns the start of the text that t holds as the runs of a slide's name, in the memory of buffer.
func (t *delay) title(buffer []byte) []byte {
	line, apart := buffer[:0], false
	for rest := t.events.Events(); len(rest) > 0 && len(line) < maxName; {
		switch ev := rest.Next(); ev.Kind {
		case tape.Words:
			if apart && len(line) > 0 {
				line = append(line, ' ')
			}
			line, apart = slide.AppendName(line, nameStart(ev.Data), text.Emphasis(ev.Number)), false
		case tape.Equation:
			line, apart = append(append(line, ' '), nameStart(ev.Data[:ev.Number/2])...), true
		case tape.Link, tape.StartCode, tape.EndCode, tape.Image:
		default:
			apart = true
		}
	}
	return line
}
