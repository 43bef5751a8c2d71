package pdf

import (
	"unicode"

	"github.com/docread/docread"
)

const (
	// Two sound readings of a page differ by its hyphens and ligatures, which is under one letter in this many.
	lostShare = 10
	// A smaller share of new letters does not make up for the page's structure.
	gainShare = 50
)

// A census counts the characters of a text.
type census struct {
	letters int // and digits
	signs   int
	private int // and controls, which are glyph codes in disguise
	// each counts the letters by their low bits, which is close enough to compare two texts.
	each [1 << 10]int32
}

func censusOf(text string) *census {
	c := new(census)
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
		case unicode.IsLetter(r), unicode.IsNumber(r), unicode.IsMark(r):
			c.letters++
			c.each[int(r)%len(c.each)]++
		case r == unicode.ReplacementChar, unicode.IsControl(r), unicode.Is(unicode.Co, r):
			c.private++
		default:
			c.signs++
		}
	}
	return c
}

// lacks returns how many letters of other are missing from c.
func (c *census) lacks(other *census) (n int) {
	for i, count := range other.each {
		n += int(max(count-c.each[i], 0))
	}
	return n
}

// improves reports whether c keeps the letters of ours, and adds at least half of
// the missing ones, in what reads as words. Raw glyph codes are signs as often as not.
func (c *census) improves(ours *census, missing int) bool {
	gain, noise := c.letters-ours.letters, c.signs+c.private-ours.signs-ours.private
	return c.lacks(ours)*lostShare <= ours.letters && gain > missing/2 && gain*gainShare > ours.letters && gain > noise
}

// better chooses between two readings of a page. An engine that passes over
// damage or unmapped glyphs in silence has not read them, so our code stays
// unless theirs is beyond doubt.
func better(ours reading, theirs docread.PDFPage, doubtful bool) docread.PDFPage {
	if theirs.Code != "" && ours.Code == docread.CodeTextUnmapped {
		return ours.PDFPage // what it adds may be guesses
	}
	have, offered := censusOf(ours.Text), censusOf(theirs.Text)
	if !offered.improves(have, ours.unmapped) {
		return ours.PDFPage
	}
	if doubtful || offered.private > have.private || ours.Code == docread.CodeMalformed && ours.Text != "" {
		theirs.Code = ours.Code
	}
	return theirs
}
