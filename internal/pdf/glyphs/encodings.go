package glyphs

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/utf16"
)

// An Encoding gives the character of each code, or 0.
type Encoding [256]rune

func namedEncoding(file string, text func(string) (string, bool)) func() *Encoding {
	return sync.OnceValue(func() *Encoding {
		e := new(Encoding)
		for code, name := range strings.Fields(table("encoding-" + file)) {
			s, _ := text(name)
			if r, size := utf8.DecodeRuneInString(s); size > 0 {
				e[code] = r
			}
		}
		return e
	})
}

func codePage(page *charmap.Charmap, changes map[byte]rune) func() *Encoding {
	return sync.OnceValue(func() *Encoding {
		e := new(Encoding)
		for code := int(' '); code < len(e); code++ {
			e[code] = page.DecodeByte(byte(code))
			if e[code] == utf8.RuneError || e[code] == 0x7F {
				e[code] = '•' // what annex D shows for an unused code
			}
		}
		for code, r := range changes {
			e[code] = r
		}
		return e
	})
}

// The encodings of ISO 32000-2, annex D.
var (
	Standard     = namedEncoding("standard", Text)
	Symbol       = namedEncoding("symbol", Text)
	ZapfDingbats = namedEncoding("zapfdingbats", Dingbat)
	MacExpert    = namedEncoding("macexpert", Text)
	PDFDoc       = namedEncoding("pdfdoc", Text)
	WinAnsi      = codePage(charmap.Windows1252, nil)
	MacRoman     = codePage(charmap.Macintosh, map[byte]rune{0xDB: '¤'})
)

func symbolFont(font symbolfont.Font) func() *Encoding {
	return sync.OnceValue(func() *Encoding {
		e := &Encoding{' ': ' '}
		for code := '!'; int(code) < len(e); code++ {
			if r := font.Rune(code); r != ' ' {
				e[code] = r
			}
		}
		return e
	})
}

// The symbol fonts that documents use for bullets, check boxes and arrows.
var (
	Wingdings  = symbolFont(symbolfont.Wingdings)
	Wingdings2 = symbolFont(symbolfont.Wingdings2)
)

// TeXCompanion holds the usual symbols of TeX's TS1 encoding.
var TeXCompanion = &Encoding{
	0x18: '←', 0x19: '→', 0x24: '$', 0x27: '\'', 0x2A: '∗', 0x2F: '⁄', 0x3D: '−', 0x60: '`', 0x7E: '~',
	0x84: '†', 0x85: '‡', 0x86: '‖', 0x87: '‰', 0x88: '•', 0x89: '℃', 0x97: '™', 0x9B: '№', 0x9E: '◦',
	0xA2: '¢', 0xA3: '£', 0xA5: '¥', 0xA7: '§', 0xA9: '©', 0xAA: 'ª', 0xAC: '¬', 0xAE: '®', 0xB0: '°', 0xB1: '±',
	0xB2: '²', 0xB3: '³', 0xB5: 'µ', 0xB6: '¶', 0xB7: '·', 0xB9: '¹', 0xBA: 'º', 0xBC: '¼', 0xBD: '½', 0xBE: '¾',
	0xBF: '€', 0xD6: '×', 0xF6: '÷',
}

func texEncoding(rows map[int]string) func() *Encoding {
	return sync.OnceValue(func() *Encoding {
		e := new(Encoding)
		for code := '!'; code <= '~'; code++ {
			e[code] = code
		}
		for first, row := range rows {
			copy(e[first:], []rune(row))
		}
		return e
	})
}

// The two encodings of TeX's text fonts, which its bitmap fonts do not spell out.
var (
	TeXOT1 = texEncoding(map[int]string{
		0x00: "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ", 0x22: "”", 0x27: "’", 0x5C: "“", 0x5E: "ˆ˙‘", 0x7B: "\u2013\u2014˝˜¨",
	})
	TeXT1 = texEncoding(map[int]string{
		0x00: "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»\u2013\u2014\u200C0ıȷﬀﬁﬂﬃﬄ␣", 0x27: "’", 0x60: "‘", 0x7F: "-",
		0x80: "ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£",
		0xC0: "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖŒØÙÚÛÜÝÞẞàáâãäåæçèéêëìíîïðñòóôõöœøùúûüýþß",
	})
)

// DecodedGrowth is how many times longer DecodeTextString can make a string.
const DecodedGrowth = 3

// DecodeTextString decodes a text string (ISO 32000-2, 7.9.2.2).
func DecodeTextString(data []byte) string {
	if rest, ok := bytes.CutPrefix(data, []byte("\xFE\xFF")); ok {
		return string(utf16.AppendBigEndian(make([]byte, 0, utf16.MaxSize(len(rest))), rest))
	}
	if rest, ok := bytes.CutPrefix(data, []byte("\xFF\xFE")); ok {
		return string(utf16.Append(make([]byte, 0, utf16.MaxSize(len(rest))), rest))
	}
	if rest, ok := bytes.CutPrefix(data, []byte("\xEF\xBB\xBF")); ok {
		return strings.ToValidUTF8(string(rest), "\uFFFD")
	}
	var text strings.Builder
	for _, c := range data {
		r := PDFDoc()[c]
		if r == 0 {
			r = rune(c)
		}
		text.WriteRune(r)
	}
	return text.String()
}
