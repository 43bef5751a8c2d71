package layout

import (
	"slices"
	"unicode"
)

// isSyllabic reports whether r is of a script of India, Thailand or Laos.
func isSyllabic(r rune) bool { return r >= 0x900 && r < 0xF00 }

// classifySyllabic is classify for those scripts.
func classifySyllabic(r rune, several bool) flags {
	switch {
	case several:
		return 0
	case isLeadingVowel(r):
		return reordered
	case unicode.Is(unicode.Mn, r):
		return mark
	}
	return 0
}

// isLeadingVowel reports whether r is a vowel sign that is typed after its consonants, and drawn before them.
func isLeadingVowel(r rune) bool {
	switch r {
	case '\u093F', '\u09BF', '\u09C7', '\u09C8', '\u0A3F', '\u0ABF', '\u0B47', '\u0BC6', '\u0BC7', '\u0BC8',
		'\u0D46', '\u0D47', '\u0D48', '\u0DD9', '\u0DDB':
		return true
	}
	return false
}

// The Indic blocks of Unicode share one layout.
const indicBlock, firstConsonant, lastConsonant, nukta, virama, tamilBlock = 0x80, 0x15, 0x39, 0x3C, 0x4D, 0xB80

func isConsonant(r, vowel rune) bool {
	offset := r - vowel&^(indicBlock-1)
	return offset >= firstConsonant && offset <= lastConsonant || offset > lastConsonant && offset < indicBlock && unicode.IsLetter(r)
}

// orderSyllables puts each vowel sign that was drawn before its consonants after them.
func (p *Page) orderSyllables(row []glyph) {
	if !p.visualOrder {
		return
	}
	for i := 0; i < len(row); i++ {
		if vowel := row[i].r; row[i].flags&reordered != 0 {
			end := p.clusterEnd(row, i+1, vowel)
			if end > i+1 {
				row[i+1].separator, row[i].separator = row[i].separator, 0
				slices.Reverse(row[i+1 : end])
				slices.Reverse(row[i:end])
			}
			i = end - 1
		}
	}
}

// clusterEnd returns the end of the consonants from start on that viramas join.
func (p *Page) clusterEnd(row []glyph, start int, vowel rune) int {
	block, end := vowel&^(indicBlock-1), start
	for end < len(row) && row[end].separator == 0 && isConsonant(p.firstRune(row[end].r), vowel) {
		joined := p.lastRune(row[end].r) == block+virama
		end++
		if end < len(row) && row[end].r == block+nukta {
			end++
		}
		if end+1 < len(row) && row[end].r == block+virama && block != tamilBlock {
			end, joined = end+1, true
		}
		if !joined {
			break
		}
	}
	return end
}

// findVisualOrder tells whether the page has its vowel signs where they are drawn.
// One that follows no consonant shows that, since it cannot be typed so.
func (p *Page) findVisualOrder() {
	for i := range p.fragments {
		f := &p.fragments[i]
		for k := f.start; f.flags&reordered != 0 && k+1 < f.end; k++ {
			g := &p.glyphs[k]
			if g.flags&reordered == 0 || !isConsonant(p.firstRune(p.glyphs[k+1].r), g.r) {
				continue
			}
			if k == f.start || g.flags&afterSpace != 0 || g.x0-p.glyphs[k-1].x1 > wordGap*g.size {
				p.visualOrder = true
				return
			}
		}
	}
}
