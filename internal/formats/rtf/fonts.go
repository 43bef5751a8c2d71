package rtf

import (
	"bytes"
	"cmp"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/internal/shared/symbolfont"
)

// A font says how bytes become characters.
type font struct {
	codePage int32 // 0 for the document's
	symbols  symbolfont.Font
}

const (
	windowsLatin  = 1252
	windowsHebrew = 1255
	windowsArabic = 1256
	johab         = 1361
	macRoman      = 10000
	utf8CodePage  = 65001
)

// charsetPages has the values of \fcharset that are RTF's own, and the one that it takes at its word.
var charsetPages = [256]int32{
	0: windowsLatin, 78: 10001, 79: 10003, 80: 10008, 81: 10002,
	83: windowsHebrew, 84: macArabic, 85: macGreek, 86: macTurkish, 87: 874, 88: macCentral, 89: 10007,
	130: johab,
}

func pageOfCharset(n byte) int32 { return cmp.Or(charsetPages[n], int32(charset.OfFont(n))) }

func isDoubleByte(page int32) bool {
	return page == 932 || page == 936 || page == 949 || page == 950
}

func isUTF16(page int32) bool { return page == 1200 || page == 1201 }

// startFont starts an entry of the font table, which need not be a group.
func (r *reader) startFont(number int32) {
	r.endFont()
	r.newFont, r.newNumber, r.defining = font{}, number, true
}

func (r *reader) endFont() {
	name, _, _ := bytes.Cut(r.takeValue(nameValue), []byte{';'})
	if !r.defining {
		return
	}
	name = bytes.TrimSpace(name)
	if r.newFont.codePage == 0 {
		r.newFont.codePage = int32(charset.OfFontName(string(name)))
	}
	r.newFont.symbols = symbolfont.Named(name)
	budget.Put(r.budget, &r.fonts, r.newNumber, r.newFont)
	r.defining, r.faceKnown = false, false
}
