package text

import (
	"unicode"
	"unicode/utf8"
)

// An Emphasis is a set of ways in which text is set off from its neighbours.
type Emphasis uint8

// The kinds of emphasis, which combine with the | operator.
const (
	// Bold and Italic show in Markdown. A heading and a table's header row are
	// heavy by themselves, so Bold does not show in them.
	Bold Emphasis = 1 << iota
	Italic
	// Struck shows in Markdown. Other styles keep it apart from its neighbours, and note it.
	Struck
	// Raised turns digits and signs into superscripts.
	Raised
	// Lowered turns digits into subscripts where they would join a number.
	Lowered

	inEquation // what was written last is one
	shifted    = Raised | Lowered
)

// SetEmphasis gives the text that follows an emphasis, up to the next call or
// the end of the section.
func (b *Builder) SetEmphasis(e Emphasis) {
	e &= inEquation - 1
	changes := e != b.emphasis.asked
	b.charge(0)
	b.emphasis.asked = e
	if changes && b.frame.undecided {
		b.putOff(0, func(b *Builder) { b.SetEmphasis(e) })
	}
}

// Emphasis returns what SetEmphasis was last given in this section.
func (b *Builder) Emphasis() Emphasis { return b.emphasis.asked }

// emphasis tracks what the characters themselves show of an Emphasis.
type emphasis struct {
	asked, written Emphasis
	last           rune // of the text so far
	afterNumber    bool // the shifted text at hand follows a digit
	subscripts     bool // and is lowered digits
	scratch        []byte
}

// emphasize returns visible text as its emphasis changes it, and keeps it apart
// from the text before it where the two would read as one.
func (b *Builder) emphasize(p []byte) []byte {
	e := &b.emphasis
	if e.asked != e.written {
		b.changeEmphasis(p)
	}
	if b.markdown != nil {
		b.markdown.wanted = b.marks()
	}
	if e.asked&Struck != 0 && (b.markdown == nil || b.code) && !b.sections.muted {
		b.hasUnmarkedStruck = true
	}
	if e.asked&Raised == 0 && !e.subscripts {
		return p
	}
	return e.shift(p)
}

func (b *Builder) changeEmphasis(p []byte) {
	e := &b.emphasis
	if (e.asked^e.written)&^(Bold|Italic) == 0 { // these keep nothing apart
		e.written = e.asked
		return
	}
	first, _ := utf8.DecodeRune(p)
	changed, touching := e.asked^e.written, b.gap == gapNone && len(b.blanks) == 0
	apart := changed&Struck != 0 && (b.markdown == nil || b.code) && !opensPhrase(e.last) && !closesPhrase(first)
	if changed&inEquation != 0 {
		apart = !closesPhrase(first) && (first != '-' || !startsWord(p[1:])) // as in "n-th"
	}
	if changed&shifted != 0 {
		// Shifted text that keeps its ordinary characters no longer ends the number before it.
		unmarked := e.written&shifted != 0 && (unicode.IsDigit(e.last) || e.afterNumber && !unicode.IsNumber(e.last))
		apart = apart || unmarked && unicode.IsDigit(first) && e.asked&shifted == 0
		e.afterNumber = touching && !apart && unicode.IsDigit(e.last)
		isDenominator := touching && (e.last == '/' || e.last == '\u2044')
		e.subscripts = e.asked&shifted == Lowered && (e.afterNumber || isDenominator) && unicode.IsDigit(first)
	}
	if touching && apart {
		b.gap = gapSpace
	}
	e.written = e.asked
}

// marks returns the part of the emphasis that Markdown is to show.
func (b *Builder) marks() Emphasis {
	marks := b.emphasis.asked &^ shifted
	if b.table.inCell() && !b.table.pastHeader || !b.table.inCell() && b.block.kind == heading {
		marks &^= Bold
	}
	return marks
}

var superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

func (e *emphasis) shift(p []byte) []byte {
	e.scratch = e.scratch[:0]
	for i, r := range string(p) {
		size := utf8.RuneLen(r)
		switch {
		case e.subscripts && unicode.IsDigit(r):
			r = '₀' + digitValue(r)
		case e.subscripts:
		case unicode.IsDigit(r):
			r = superscripts[digitValue(r)]
		case r == '+':
			r = '⁺'
		case r == '\u2212', (r == '-' || r == '\u2013') && !joinsLetters(p[:i], p[i+size:]):
			r = '⁻'
		}
		e.scratch = utf8.AppendRune(e.scratch, r)
	}
	return e.scratch
}

// joinsLetters tells a hyphen from a minus sign.
func joinsLetters(before, after []byte) bool {
	last, _ := utf8.DecodeLastRune(before)
	return unicode.IsLetter(last) && startsWord(after)
}

func startsWord(p []byte) bool {
	first, _ := utf8.DecodeRune(p)
	return unicode.IsLetter(first)
}

// digitValue returns the value of a digit of any script. Unicode has them in runs from 0 to 9.
func digitValue(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return (r - zero) % 10
}

func opensPhrase(r rune) bool {
	return unicode.In(r, unicode.Ps, unicode.Pi) || r == '"' || unicode.IsSpace(r)
}

func closesPhrase(r rune) bool {
	return unicode.In(r, unicode.Pe, unicode.Pf, unicode.Terminal_Punctuation) || r == '"' || unicode.IsSpace(r)
}
