package odf

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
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
		r.writeMark(mark, h)
	}
	before := r.ending
	if len(mark) == 0 && before == inWord {
		before = atNote
	}
	r.pendingMark = mark
	r.divert(to, func() {
		r.mark(tape.Paragraph)
		r.blocks(x, nil)
	})
	r.ending, r.pendingMark = before, nil
}

// writeMark writes a note's mark so that it becomes no part of the word or number before it.
func (r *reader) writeMark(mark []byte, h *host) {
	outer := r.look
	r.look = look{}
	first, _ := utf8.DecodeRune(mark)
	switch {
	case len(bytes.Trim(mark, "0123456789")) == 0:
		r.look.emphasis = text.Raised
		r.words(mark, h)
	case unicode.IsLetter(first), unicode.IsDigit(first):
		r.blank(tape.Space)
		r.words(mark, h)
		r.blank(tape.Space)
	default:
		r.words(mark, h)
	}
	r.look = outer
}

// writePendingMark starts the first paragraph of a note with its mark.
func (r *reader) writePendingMark() {
	if len(r.pendingMark) > 0 {
		r.emit(tape.Words, 0, r.pendingMark)
		r.mark(tape.Space)
		r.pendingMark = nil
	}
}
