package charset

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	utf32LE = utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM)
	utf32BE = utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM)
)

// Narrow returns the start of a file as UTF-8 if a mark, the declared label or
// its own look make it UTF-16 or UTF-32, and otherwise as it is. Either way it
// drops a byte order mark.
func Narrow(head []byte, declared string) []byte {
	e := marked(head)
	if e == nil {
		e = wide(head)
	}
	if e == nil && declared != "" {
		e = Named(declared)
	}
	if e == utf16LE || e == utf16BE || e == utf32LE || e == utf32BE {
		head, _ = e.NewDecoder().Bytes(head) // these replace what they cannot decode
	}
	return bytes.TrimPrefix(head, []byte("\ufeff"))
}

// marked returns the encoding that a byte order mark names, or nil.
func marked(head []byte) encoding.Encoding {
	for _, mark := range marks {
		if bytes.HasPrefix(head, []byte(mark.bytes)) {
			return mark.encoding
		}
	}
	return nil
}

var marks = []struct {
	bytes    string
	encoding encoding.Encoding
}{
	{"\xef\xbb\xbf", unicode.UTF8},
	{"\xff\xfe\x00\x00", utf32LE}, {"\x00\x00\xfe\xff", utf32BE},
	{"\xff\xfe", utf16LE}, {"\xfe\xff", utf16BE},
}

// wide returns the encoding of UTF-16 or UTF-32 text that has no mark, or nil.
func wide(head []byte) encoding.Encoding {
	head = head[:min(len(head), headSize)]
	switch {
	case len(head) < 4 || bytes.IndexByte(head, 0) < 0:
		return nil
	case isUTF32(head, binary.LittleEndian):
		return utf32LE
	case isUTF32(head, binary.BigEndian):
		return utf32BE
	}
	e, ascii := utf16LE, asciiUnits(head, binary.LittleEndian)
	if n := asciiUnits(head, binary.BigEndian); n > ascii {
		e, ascii = utf16BE, n
	}
	// Other scripts have few units in ASCII, but do not pass for narrow text with a stray NUL.
	units, controls := len(head)/2, 0
	for _, c := range head {
		if c < '\t' {
			controls++
		}
	}
	if ascii*3 > units*2 || ascii > 1 && ascii*200 >= units && (controls*3 > len(head) || !isUTF8(head)) {
		return e
	}
	return nil
}

func isUTF32(head []byte, order binary.ByteOrder) bool {
	for ; len(head) >= 4; head = head[4:] {
		if r := rune(order.Uint32(head)); !utf8.ValidRune(r) || !occursInText(r) || r >= 0x40000 {
			return false
		}
	}
	return true
}

// asciiUnits counts the ASCII characters of head as UTF-16. It is 0 if head is no such text.
func asciiUnits(head []byte, order binary.ByteOrder) int {
	ascii, strays := 0, 1+len(head)/100 // such as a NUL or the mark that DOS ends a file with
	if len(head) < 16 {
		strays = 0
	}
	for ; len(head) >= 2; head = head[2:] {
		r := rune(order.Uint16(head))
		if utf16.IsSurrogate(r) && len(head) >= 4 {
			r, head = utf16.DecodeRune(r, rune(order.Uint16(head[2:]))), head[2:]
			if r == utf8.RuneError {
				return 0
			}
		}
		switch {
		case !occursInText(r) && strays == 0:
			return 0
		case !occursInText(r):
			strays--
		case r < utf8.RuneSelf:
			ascii++
		}
	}
	return ascii
}

func occursInText(r rune) bool {
	return r >= '\t' && r <= '\r' || r == 0x1b || r >= ' ' && r < 0x7f || r >= 0xa0 && r != 0xfffe && r != 0xffff
}

// isUTF8 reports whether p is UTF-8, but for a rune that its end cuts and no more bad bytes than good runes.
func isUTF8(p []byte) bool {
	if utf8.Valid(p) {
		return true
	}
	good, bad := 0, 0
	for len(p) > 0 {
		r, size := utf8.DecodeRune(p)
		if size > 1 {
			good++
		} else if r == utf8.RuneError && (good == 0 || utf8.FullRune(p)) {
			bad++
		} else if r == utf8.RuneError {
			break
		}
		p = p[size:]
	}
	return bad <= good
}
