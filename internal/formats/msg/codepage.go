package msg

import (
	"cmp"
	"fmt"

	"github.com/docread/docread/internal/shared/charset"
)

// stringCharset returns the charset of 8-bit strings, or nothing if it has to be
// guessed. They are in a Windows code page, whatever the message was sent in.
func (m *message) stringCharset() string {
	const languageMask, localeMask = 0x3ff, 0xffff
	locale := m.root.integer(pidMessageLocaleID) & localeMask
	return cmp.Or(
		label(m.root.integer(pidMessageCodepage)),
		label(windowsPages[m.root.integer(pidInternetCodepage)]),
		label(cmp.Or(localePages[locale], localePages[locale&languageMask])),
	)
}

// label names a code page, unless it is unknown or says nothing of bytes outside ASCII.
func label(page uint32) string {
	const ascii, utf16, utf16BigEndian, highest = 20127, 1200, 1201, 0xffff
	if page == ascii || page == utf16 || page == utf16BigEndian || page > highest || charset.CodePage(int(page)) == nil {
		return ""
	}
	return fmt.Sprintf("cp%d", page)
}

// windowsPages has the Windows code page for the script of each internet one.
var windowsPages = map[uint32]uint32{
	874: 874, 932: 932, 936: 936, 949: 949, 950: 950,
	1250: 1250, 1251: 1251, 1252: 1252, 1253: 1253, 1254: 1254, 1255: 1255, 1256: 1256, 1257: 1257, 1258: 1258,
	20866: 1251, 21866: 1251, 28591: 1252, 28592: 1250, 28594: 1257, 28595: 1251, 28596: 1256, 28597: 1253,
	28598: 1255, 38598: 1255, 28599: 1254, 28603: 1257, 28605: 1252,
	50220: 932, 50221: 932, 50222: 932, 51932: 932, 50225: 949, 51949: 949, 52936: 936, 54936: 936,
}

// localePages has the Windows code page of languages, and of the locales that
// differ from their language's ([MS-LCID]).
var localePages = map[uint32]uint32{
	0x01: 1256, 0x02: 1251, 0x04: 936, 0x05: 1250, 0x08: 1253, 0x0d: 1255, 0x0e: 1250, 0x11: 932, 0x12: 949,
	0x15: 1250, 0x18: 1250, 0x19: 1251, 0x1a: 1250, 0x1b: 1250, 0x1c: 1250, 0x1e: 874, 0x1f: 1254, 0x20: 1256,
	0x22: 1251, 0x23: 1251, 0x24: 1250, 0x25: 1257, 0x26: 1257, 0x27: 1257, 0x29: 1256, 0x2a: 1258, 0x2f: 1251,
	0x03: 1252, 0x06: 1252, 0x07: 1252, 0x09: 1252, 0x0a: 1252, 0x0b: 1252, 0x0c: 1252, 0x0f: 1252, 0x10: 1252,
	0x13: 1252, 0x14: 1252, 0x16: 1252, 0x1d: 1252,
	0x0404: 950, 0x0c04: 950, 0x1404: 950, 0x0c1a: 1251,
}
