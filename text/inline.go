package text

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"

	"github.com/docread/docread/internal/shared/runes"
)

// Text adds text to the current paragraph or cell. Its spaces are kept, except
// at the end of a line; a tab acts as Tab and a line end as LineBreak.
func (b *Builder) Text(p []byte) {
	if b.frame.undecided {
		b.putOffText(p, (*Builder).Text)
		return
	}
	if len(p) > pieceSize || b.code || cleanPrefix(p) < len(p) {
		b.inPieces(p, b.lines)
	} else if b.charge(len(p)) {
		b.cleaner.afterCR = false
		if hasSolidEnds(p) {
			b.visible(p)
		} else {
			b.run(p)
		}
	}
}

// String is Text for a string.
func (b *Builder) String(s string) {
	for !b.Full() && len(s) > 0 {
		piece := runes.Cut(s, pieceSize)
		b.copied, s = append(b.copied[:0], piece...), s[len(piece):]
		b.Text(b.copied)
	}
}

// Words adds text in which every run of white space stands for one Space, as
// in HTML and OpenDocument.
func (b *Builder) Words(p []byte) {
	if b.frame.undecided {
		b.putOffText(p, (*Builder).Words)
		return
	}
	// Wrapped lines that are clean but for their ends are looked at only once.
	for len(p) <= pieceSize && !b.code {
		n := cleanPrefix(p)
		if n < len(p) && (b.cleaner.afterCR || !isWrap(p[n:])) {
			break
		}
		if !b.charge(n) {
			return
		}
		b.phrases(p[:n])
		if n == len(p) {
			return
		}
		b.Space()
		p = p[n+1:]
	}
	b.inPieces(p, b.words)
}

// isWrap reports whether p starts with a tab or a line end that the next text has no part in.
func isWrap(p []byte) bool { return p[0] == '\n' || p[0] == '\t' || p[0] == '\r' && len(p) > 1 }

// Space makes sure that the text before and after it stays apart.
func (b *Builder) Space() {
	if b.frame.undecided {
		b.putOff(0, (*Builder).Space)
		return
	}
	b.charge(0)
	if b.gap == gapNone {
		b.gap = gapSpace
	}
}

// Tab adds a tab, which within a cell is a Space.
func (b *Builder) Tab() {
	if b.frame.undecided {
		b.putOff(0, (*Builder).Tab)
		return
	}
	switch {
	case !b.charge(0):
	case b.code:
		b.verbatim([]byte{'\t'})
	case b.table.inCell():
		b.Space()
	default:
		b.blank([]byte{'\t'})
	}
}

// LineBreak starts a new line within the paragraph. Within a cell it is a Space.
func (b *Builder) LineBreak() {
	if b.frame.undecided {
		b.putOff(0, (*Builder).LineBreak)
		return
	}
	switch {
	case !b.charge(0):
	case b.code:
		b.verbatim([]byte{'\n'})
	case b.table.inCell() || b.markdown != nil && b.block.kind == heading:
		b.Space()
	case b.gap == gapLine:
		b.Continue()
	default:
		b.widen(gapLine)
	}
}

// inPieces cleans p a bounded piece at a time and hands each to add.
func (b *Builder) inPieces(p []byte, add func([]byte)) {
	if b.code {
		add = b.verbatim
	}
	for !b.Full() && len(p) > 0 {
		piece := runes.Cut(p, pieceSize)
		add(b.cleaner.clean(piece))
		b.charge(len(piece))
		p = p[len(piece):]
	}
}

// untilControl splits cleaned text before its first tab or line feed.
func untilControl(p []byte) (before, rest []byte) {
	n := cleanPrefix(p)
	return p[:n], p[n:]
}

func (b *Builder) lines(p []byte) {
	for b.budget.Err() == nil {
		before, rest := untilControl(p)
		b.run(before)
		switch {
		case len(rest) == 0:
			return
		case rest[0] == '\t':
			b.Tab()
		default:
			b.LineBreak()
		}
		p = rest[1:]
	}
}

func (b *Builder) words(p []byte) {
	for {
		before, rest := untilControl(p)
		b.phrases(before)
		if len(rest) == 0 {
			return
		}
		b.Space()
		p = rest[1:]
	}
}

// phrases adds clean text of one line, with each run of spaces as one Space.
func (b *Builder) phrases(p []byte) {
	for len(p) > 0 {
		if p[0] == ' ' {
			b.Space()
			p = p[1:]
			continue
		}
		phrase := p[:phraseLength(p)]
		if hasSolidEnds(phrase) {
			b.visible(phrase)
		} else {
			b.run(phrase)
		}
		p = p[len(phrase):]
	}
}

// phraseLength returns the length of p, which is not empty, up to two spaces, or one at its end.
func phraseLength(p []byte) int {
	const size = 8
	// Eight bytes at a time: a byte of pairs is zero where it and the next one are spaces.
	for i := 0; len(p) > size && i < len(p)-1; i += size {
		from := min(i, len(p)-size-1)
		w := p[from:][:size+1]
		pairs := (binary.LittleEndian.Uint64(w) ^ ones*' ') | (binary.LittleEndian.Uint64(w[1:]) ^ ones*' ')
		if zero := (pairs - ones) &^ pairs & highs; zero != 0 {
			return from + bits.TrailingZeros64(zero)/8
		}
	}
	for i := 1; len(p) <= size && i < len(p); i++ {
		if p[i] == ' ' && p[i-1] == ' ' {
			return i - 1
		}
	}
	if p[len(p)-1] == ' ' {
		return len(p) - 1
	}
	return len(p)
}

const noBreakSpace = "\u00a0"

// hasSolidEnds reports whether p is sure to start and end in visible text, as most cells do.
func hasSolidEnds(p []byte) bool {
	return len(p) > 0 && p[0] != ' ' && p[0] != noBreakSpace[0] && p[len(p)-1] != ' ' && p[len(p)-1] != noBreakSpace[1]
}

// run adds clean text of one line. Blanks at its ends wait for visible text.
func (b *Builder) run(p []byte) {
	start, end := 0, len(p)
	for start < end {
		if p[start] == ' ' {
			start++
		} else if p[start] == noBreakSpace[0] && p[start+1] == noBreakSpace[1] {
			start += len(noBreakSpace)
		} else {
			break
		}
	}
	for start < end {
		if p[end-1] == ' ' {
			end--
		} else if p[end-1] == noBreakSpace[1] && p[end-2] == noBreakSpace[0] {
			end -= len(noBreakSpace)
		} else {
			break
		}
	}
	if start > 0 {
		b.blank(p[:start])
	}
	if start < end {
		b.visible(p[start:end])
	}
	if end < len(p) {
		b.blank(p[end:])
	}
}

// visible writes clean text of one line that has no blanks at its ends.
func (b *Builder) visible(p []byte) {
	e := &b.emphasis
	if e.asked|e.written != 0 {
		p = b.emphasize(p)
	}
	if b.isAtNextCell() {
		b.writeBorder()
	} else if !b.writePending() {
		return
	}
	b.outline.add(p)
	if b.markdown != nil {
		b.markdown.text(p)
	} else {
		b.out.write(p)
	}
	e.last = rune(p[len(p)-1])
	if e.last >= utf8.RuneSelf {
		e.last, _ = utf8.DecodeLastRune(p)
	}
}

func (b *Builder) blank(p []byte) {
	b.blanks = append(b.blanks, runes.Cut(p, maxBlanks-len(b.blanks))...)
}

// widen raises the pending gap, and drops the blanks before it.
func (b *Builder) widen(to gap) {
	b.charge(0)
	b.gap, b.blanks = max(b.gap, to), b.blanks[:0]
}
