package listnum

import (
	"unicode/utf8"

	"github.com/docread/docread/internal/shared/symbolfont"
)

// BulletLabel returns the label of a bullet that says something of its item: a
// check box, or a cross. Any other bullet has none, since ticks and squares mostly adorn.
func BulletLabel(font symbolfont.Font, bullet string) string {
	// Symbol has only pieces of brackets from here on, so such a bullet is in Wingdings.
	const firstWingdingsMark = 0xF0FB
	r, size := utf8.DecodeRuneInString(bullet)
	if size != len(bullet) {
		return ""
	}
	if (font == symbolfont.Ordinary || font == symbolfont.OpenSymbol) && r >= firstWingdingsMark {
		font = symbolfont.Wingdings
	}
	switch font.Rune(r) {
	case '☐', '◻':
		return "☐"
	case '☑', '✅':
		return "☑"
	case '☒':
		return "☒"
	case '✗', '✘', '❌':
		return "✗"
	}
	return ""
}
