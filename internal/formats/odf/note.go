package odf

import (
	"bytes"

	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
)

// note writes the mark of a footnote or endnote, and puts its text off until the body ends.
func (r *reader) note(x *xmlguard.Scanner, h *host) {
	kind := prose.Footnote
	if string(x.Attr("note-class")) == "endnote" {
		kind = prose.Endnote
	}
	var mark []byte
	for depth := x.Depth(); r.shows() && r.next(x, depth); {
		switch string(x.Name()) {
		case "note-citation":
			mark = bytes.Clone(name(x, "label")) // typed by the author, so it is text in any style
		case "note-body":
			if len(mark) == 0 {
				r.noteCounts[kind]++
				mark = []byte(kind.Mark(r.out.Style(), r.noteCounts[kind]))
			}
			r.noteBody(x, &r.notes[kind], mark, h)
		}
	}
}

func (r *reader) noteBody(x *xmlguard.Scanner, to *delay, mark []byte, h *host) {
	if len(mark) > 0 {
		r.words(mark, h)
	}
	before := r.ending
	r.pendingMark = mark
	r.divert(to, func() {
		r.mark(tape.Paragraph)
		r.blocks(x, nil)
	})
	r.ending, r.pendingMark = before, nil
}

// writePendingMark starts the first paragraph of a note with its mark.
func (r *reader) writePendingMark() {
	if len(r.pendingMark) > 0 {
		r.emit(tape.Words, 0, r.pendingMark)
		r.mark(tape.Space)
		r.pendingMark = nil
	}
}
