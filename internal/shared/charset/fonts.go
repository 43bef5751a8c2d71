package charset

import "strings"

// OfFont returns the code page of a font's Windows character set, or 0 if that
// leaves it to the document.
func OfFont(characterSet byte) int { return fontPages[characterSet] }

var fontPages = map[byte]int{
	77: 10000, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 163: 1258,
	177: 1255, 178: 1256, 179: 1256, 180: 1256, 181: 1255, 186: 1257, 204: 1251, 222: 874, 238: 1250, 254: 437, 255: 850,
}

// OfFontName returns the code page that the end of a name such as "Arial Cyr"
// stands for in old documents, or 0.
func OfFontName(name string) int {
	return suffixPages[strings.ToLower(name[strings.LastIndexByte(name, ' ')+1:])]
}

var suffixPages = map[string]int{"ce": 1250, "cyr": 1251, "greek": 1253, "tur": 1254, "baltic": 1257}
