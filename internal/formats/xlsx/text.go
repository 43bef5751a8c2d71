package xlsx

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/sheet"
	"github.com/docread/docread/xmlguard"
)

// richText appends the runs of the string that x is at the start of.
func (r *reader) richText(dst []byte, x *xmlguard.Scanner) []byte {
	for depth := x.Depth(); x.NextIn(depth); {
		if x.Kind() != xmlguard.Start {
			continue
		}
		switch string(x.Name()) {
		case "t":
			dst = r.appendText(dst, x)
		case "rPh": // a phonetic guide
			x.Skip()
		}
	}
	return dst
}

// appendText appends the text of the element that x is at the start of.
func (r *reader) appendText(dst []byte, x *xmlguard.Scanner) []byte {
	start := len(dst)
	dst = xmlpart.AppendText(r.budget, dst, x, sheet.MaxText)
	if len(dst) > sheet.MaxText-utf8.UTFMax {
		r.out.Lost("a cell", fault.ErrResource)
	}
	return dst[:start+len(unescape(dst[start:]))]
}

const escapeSize = len("_x0000_")

// unescape resolves, in place, the escapes by which a string holds what XML
// cannot (ST_Xstring, 22.9.2.19).
func unescape(s []byte) []byte {
	first := bytes.IndexByte(s, '_')
	if first < 0 {
		return s
	}
	plain := s[:first]
	for rest := s[first:]; len(rest) > 0; {
		r, found := escaped(rest)
		if !found {
			plain, rest = append(plain, rest[0]), rest[1:]
			continue
		}
		rest = rest[escapeSize:]
		if low, found := escaped(rest); found && utf16.DecodeRune(r, low) != utf8.RuneError {
			r, rest = utf16.DecodeRune(r, low), rest[escapeSize:]
		}
		plain = utf8.AppendRune(plain, r)
	}
	return plain
}

// escaped returns the UTF-16 unit of the escape that s starts with, if any.
func escaped(s []byte) (rune, bool) {
	if len(s) < escapeSize || s[0] != '_' || s[1] != 'x' || s[escapeSize-1] != '_' {
		return 0, false
	}
	var unit [2]byte
	_, err := hex.Decode(unit[:], s[2:escapeSize-1])
	return rune(binary.BigEndian.Uint16(unit[:])), err == nil
}
