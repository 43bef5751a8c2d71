// Package symbolfont turns the codes of the Symbol and Wingdings fonts, which
// office documents store in place of characters, into Unicode.
//
// The tables follow Adobe's Symbol encoding and the Wingdings mapping of
// Unicode 7.0, with the older look-alike where that is better known.
package symbolfont

import (
	"strings"
	"unicode/utf8"
)

// A Font is a font whose codes are not the characters they seem to be.
type Font uint8

// The fonts.
const (
	Ordinary Font = iota // any other font
	Symbol
	Wingdings
	Wingdings2 // only its ticks, crosses and boxes are known
	Pictures   // a font of pictures for which there is no table
)

const (
	firstCode   = 0x20
	lastCode    = 0xFF
	privateBase = 0xF000 // Windows puts the codes of symbol fonts here
	unmapped    = '~'    // in the tables
)

var tables = [...][]rune{
	Symbol: []rune(" !∀#∃%&∋()∗+,−./0123456789:;<=>?" +
		"≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_" +
		"‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼~" +
		"~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~" +
		"€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵" +
		"ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓" +
		"◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪~⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭~"),
	Wingdings: []rune(" 🖉✂✁👓🕭🕮🕯☎✆✉🖃📪📫📬📭📁📂📄🗏🗐🗄⌛🖮🖰🖲🖳🖴🖫🖬✇✍" +
		"🖎✌👌👍👎☜☞☝☟🖐☺😐☹💣☠🏳🏱✈☼💧❄🕆✞🕈✠✡☪☯ॐ☸♈♉" +
		"♊♋♌♍♎♏♐♑♒♓🙰🙵●❍■□🞐❑❒⬧⧫◆❖⬥⌧⮹⌘🏵🏶❝❞~" +
		"⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿🙢🙠🙡🙣🙞🙜🙝🙟·•" +
		"▪○🞆🞈◉◎🔿▪◻🟂✦★✶✴✹✵⯐⌖⟡⌑⯑✪✰🕐🕑🕒🕓🕔🕕🕖🕗🕘" +
		"🕙🕚🕛⮰⮱⮲⮳⮴⮵⮶⮷🙪🙫🙕🙔🙗🙖🙐🙑🙒🙓⌫⌦⮘➢⮙⮛⮈➲⮉⮋←" +
		"→↑↓↖↗↙↘⬅➔⬆⬇⬉⬈⬋⬊⇦⇨⇧⇩⬄⇳⬀⬁⬃⬂▭▫✗✓☒☑~"),
}

var wingdings2 = map[rune]rune{0x4F: '✗', 0x50: '✓', 0x51: '☒', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0x97: '•', 0xA2: '■', 0xA3: '☐'}

// Named returns the font with the given name.
func Named(name string) Font {
	name = strings.TrimSpace(name)
	switch {
	case strings.EqualFold(name, "Symbol"), strings.EqualFold(name, "SymbolMT"):
		return Symbol
	case strings.EqualFold(name, "Wingdings"):
		return Wingdings
	case strings.EqualFold(name, "Wingdings 2"):
		return Wingdings2
	case strings.EqualFold(name, "Wingdings 3"), strings.EqualFold(name, "Webdings"):
		return Pictures
	}
	return Ordinary
}

// IsCode reports whether r lies where Windows puts the codes of symbol fonts,
// from U+F020 to U+F0FF.
func IsCode(r rune) bool { return r >= privateBase+firstCode && r <= privateBase+lastCode }

// Rune returns the character that the font shows for a code, which is a byte or
// one for which IsCode holds. A code that shows no known character gives a
// space. Any other rune, and any rune of an Ordinary font, is returned as it is.
func (f Font) Rune(code rune) rune {
	if f == Ordinary {
		return code
	}
	if IsCode(code) {
		code -= privateBase
	}
	if code < firstCode || code > lastCode {
		return code
	}
	r := wingdings2[code]
	switch f {
	case Symbol, Wingdings:
		r = tables[f][code-firstCode]
	case Pictures:
		r = unmapped
	}
	if r == unmapped || r == 0 {
		return ' '
	}
	return r
}

// Append appends UTF-8 text to dst with each rune replaced as Rune does.
func (f Font) Append(dst, text []byte) []byte {
	for _, r := range string(text) {
		dst = utf8.AppendRune(dst, f.Rune(r))
	}
	return dst
}
