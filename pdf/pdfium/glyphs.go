package pdfium

import (
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// A glyph is one entry of PDFium's text of a page.
type glyph struct {
	char     rune // may be half of a surrogate pair
	unmapped bool // char is only the glyph's code in its font
}

// glyphs returns the first count entries of page. go-pdfium's GetPageText is no
// use here: it corrupts characters beyond U+FFFF.
func (d *document) glyphs(page references.FPDF_TEXTPAGE, count int) ([]glyph, error) {
	if count <= 0 {
		return nil, nil
	}
	text, err := d.lib.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: page, Count: count})
	if err != nil {
		return nil, err
	}
	// The text as a whole is quicker to get, but skips some entries.
	units := utf16.Encode([]rune(text.Text))
	aligned := len(units) == count
	glyphs := make([]glyph, count)
	for i := range glyphs {
		if aligned {
			glyphs[i].char = rune(units[i])
		} else {
			char, err := d.lib.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: page, Index: i})
			if err != nil {
				return nil, err
			}
			glyphs[i].char = rune(char.Unicode)
		}
		if glyphs[i].char == ' ' {
			continue
		}
		mapping, err := d.lib.FPDFText_HasUnicodeMapError(&requests.FPDFText_HasUnicodeMapError{TextPage: page, Index: i})
		if err != nil {
			return nil, err
		}
		glyphs[i].unmapped = mapping.HasUnicodeMapError
	}
	return glyphs, nil
}

// decode leaves out the unmapped glyphs, unless their codes read as text.
func decode(glyphs []glyph) reading {
	trusted := codesAreText(glyphs)
	r := reading{guessed: trusted}
	units := make([]uint16, 0, len(glyphs))
	for i, g := range glyphs {
		switch {
		case g.unmapped && trusted && texLigatures[g.char] != "" && inWord(glyphs, i):
			units = append(units, utf16.Encode([]rune(texLigatures[g.char]))...)
		case g.unmapped && (!trusted || unicode.IsControl(g.char)):
			r.unmapped++
			units = append(units, ' ')
		case utf16.IsSurrogate(g.char):
			units = append(units, uint16(g.char))
		default:
			units = utf16.AppendRune(units, g.char)
		}
	}
	r.text = string(utf16.Decode(units))
	return r
}

// texLigatures holds the ligatures of TeX's OT1 and T1 font encodings.
var texLigatures = map[rune]string{
	0x0B: "ff", 0x0C: "fi", 0x0D: "fl", 0x0E: "ffi", 0x0F: "ffl",
	0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl",
}

func inWord(glyphs []glyph, i int) bool {
	return i > 0 && unicode.IsLetter(glyphs[i-1].char) || i+1 < len(glyphs) && unicode.IsLetter(glyphs[i+1].char)
}

// codesAreText reports whether the codes of the unmapped glyphs look like prose
// in the Latin alphabet: mostly small letters, with a usual share of vowels.
// Those of TeX's bitmap fonts do. Glyph numbers, subsets numbered in order of
// use, and mathematical symbols do not.
func codesAreText(glyphs []glyph) bool {
	var all, small, vowels int
	for _, g := range glyphs {
		if !g.unmapped {
			continue
		}
		all++
		if g.char >= 'a' && g.char <= 'z' {
			small++
		}
		if strings.ContainsRune("aeiouy", g.char) {
			vowels++
		}
	}
	return small >= minProseLetters && 2*small > all && 10*vowels > 3*small && 10*vowels < 6*small
}
