package crypt

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/docread/docread/internal/pdf/glyphs"
)

const (
	maxPasswordBytes = 127 // that count from revision 5 on; before that, 32 do
	// No spelling of a longer password differs within the bytes that count, short of hundreds of ignored characters.
	maxTypedBytes = 4 << 10
)

// Spellings returns the bytes that a producer may have made of a password: by
// SASLprep, as typed, and in PDFDocEncoding or the Windows code page. The
// specification prescribes one for each revision, but producers mix them up.
// The last is the empty password, which opens a file that only restricts its use.
func Spellings(password string) []string {
	password = password[:min(len(password), maxTypedBytes)]
	composed := norm.NFC.String(password)
	all := []string{prepared(password), password, composed}
	if strings.ContainsFunc(password, func(r rune) bool { return r > unicode.MaxASCII }) {
		all = append(all, encoded(composed, glyphs.PDFDoc()), encoded(composed, glyphs.WinAnsi()))
	}
	var distinct []string
	for _, spelling := range all {
		spelling = spelling[:min(len(spelling), maxPasswordBytes)]
		if spelling != "" && !slices.Contains(distinct, spelling) {
			distinct = append(distinct, spelling)
		}
	}
	return append(distinct, "")
}

// prepared applies the mapping and the normalisation of SASLprep (RFC 4013, 2.1 and 2.2).
func prepared(password string) string {
	const ignored = "\u00AD\u034F\u1806\u180B\u180C\u180D\u200B\u200C\u200D\u2060\uFEFF"
	return norm.NFKC.String(strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune(ignored, r), r >= '\uFE00' && r <= '\uFE0F':
			return -1
		case unicode.Is(unicode.Zs, r):
			return ' '
		}
		return r
	}, password))
}

// encoded returns password in a single-byte encoding, or nothing if that lacks a character.
func encoded(password string, encoding *glyphs.Encoding) string {
	var codes []byte
	for _, r := range password {
		code := int(r)
		if r > unicode.MaxASCII {
			code = slices.Index(encoding[:], r)
		}
		if code < 0 {
			return ""
		}
		codes = append(codes, byte(code))
	}
	return string(codes)
}
