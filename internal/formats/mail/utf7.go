package mail

import (
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/docread/docread/internal/shared/charset"
)

// isUTF7 recognises the charset of Exchange's delivery reports, which only mail uses.
func isUTF7(label string) bool { return strings.HasSuffix(strings.ToLower(label), "utf-7") }

// fromUTF7 gives UTF-7 (RFC 2152) as UTF-8.
func fromUTF7(src io.Reader) io.Reader {
	var state utf7
	block := make([]byte, maxLine)
	return &pull{next: func(dst []byte) ([]byte, error) {
		n, err := charset.Fill(src, block)
		for _, c := range block[:n] {
			dst = state.decode(dst, c)
		}
		return dst, err
	}}
}

type utf7 struct {
	bits
	shifted, empty bool
	surrogate      rune
}

func (u *utf7) decode(dst []byte, c byte) []byte {
	switch {
	case !u.shifted && c == '+':
		*u = utf7{shifted: true, empty: true}
		return dst
	case !u.shifted:
		return append(dst, c)
	case sextets[c] == notDigit:
		u.shifted = false
		if u.empty {
			dst = append(dst, '+')
		}
		if c == '-' {
			return dst
		}
		return append(dst, c)
	}
	u.value, u.count, u.empty = u.value<<6|uint32(sextets[c]), u.count+6, false
	if u.count < 16 {
		return dst
	}
	u.count -= 16
	unit := rune(uint16(u.value >> u.count))
	if u.surrogate != 0 {
		unit, u.surrogate = utf16.DecodeRune(u.surrogate, unit), 0
	} else if utf16.IsSurrogate(unit) {
		u.surrogate = unit
		return dst
	}
	return utf8.AppendRune(dst, unit)
}
