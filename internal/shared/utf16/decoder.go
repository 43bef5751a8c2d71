package utf16

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

const firstHigh, firstLow, pastLow = 0xD800, 0xDC00, 0xE000

// IsHigh reports whether a code unit is the first half of a surrogate pair.
func IsHigh(unit rune) bool { return unit >= firstHigh && unit < firstLow }

// IsLow reports whether a code unit is the second half of a surrogate pair.
func IsLow(unit rune) bool { return unit >= firstLow && unit < pastLow }

// A Decoder carries half a surrogate pair from one stretch of text to the next.
// The zero value carries none.
type Decoder struct{ high rune }

// InPair reports whether a first half waits for its second.
func (d *Decoder) InPair() bool { return d.high != 0 }

// StartPair takes the first half of a pair.
func (d *Decoder) StartPair(high rune) { d.high = high }

// EndPair takes the second half and returns the character, or U+FFFD if there was no first.
func (d *Decoder) EndPair(low rune) rune {
	r := utf16.DecodeRune(d.high, low)
	d.high = 0
	return r
}

// Append is the function of that name for one stretch of a text. A first half
// at its end is dropped unless the next stretch starts with the second.
func (d *Decoder) Append(dst, p []byte) []byte {
	if len(p) < 2 {
		return dst
	}
	if first := rune(binary.LittleEndian.Uint16(p)); d.InPair() && IsLow(first) {
		dst, p = utf8.AppendRune(dst, d.EndPair(first)), p[2:]
	}
	d.high = 0
	if end := len(p)&^1 - 2; end >= 0 {
		if last := rune(binary.LittleEndian.Uint16(p[end:])); IsHigh(last) {
			d.high, p = last, p[:end]
		}
	}
	return Append(dst, p)
}
