package odf

import (
	"bytes"
	"unicode"

	"github.com/docread/docread/internal/shared/tape"
)

// A delay holds events whose text comes later than the file has it, or more
// than once. One that outgrows its limit spills: its events, and those that
// follow, go to its parent.
type delay struct {
	events  tape.Events
	parent  *delay // nil is the Builder
	limit   int
	visible bool // some event gives text
	spilled bool
}

func (t *delay) add(o tape.Kind, n int, p []byte) {
	t.events.Add(o, n, p)
	t.visible = t.visible || o == opRepeat || o == tape.Image || o == tape.Words && isVisible(p)
}

func isVisible(p []byte) bool {
	return bytes.ContainsFunc(p, func(r rune) bool { return !unicode.IsSpace(r) && r != '\u00ad' && r != '\ufeff' })
}

// appendWords appends the text that t holds to dst as one line, stopping once that has limit bytes.
func (t *delay) appendWords(dst []byte, limit int) []byte {
	apart := false
	for rest := t.events; len(rest) > 0 && len(dst) < limit; {
		switch ev := rest.Next(); ev.Kind {
		case tape.Words:
			if apart && len(dst) > 0 {
				dst = append(dst, ' ')
			}
			dst, apart = append(dst, ev.Data...), false
		case tape.Link, tape.StartCode, tape.EndCode, tape.Image:
		default:
			apart = true
		}
	}
	return dst
}
