// Package symbolfont turns the codes of the Symbol and dingbat fonts, which
// office documents store in place of characters, into Unicode.
//
// The tables follow Adobe's Symbol and ZapfDingbats encodings and the Wingdings mapping of
// Unicode 7.0, with the older look-alike where that is better known.
package symbolfont

import "unicode/utf8"

// A Font is a font whose codes are not the characters they seem to be.
type Font uint8

// The fonts.
const (
	Ordinary Font = iota // any other font
	Symbol
	Wingdings
	Wingdings2 // only its ticks, crosses and boxes are known
	Pictures   // a font of pictures for which there is no table
	Wingdings3 // only its plain arrows and triangles are known
	Webdings   // likewise its tick, cross and plain shapes
	ZapfDingbats
	OpenSymbol // has Unicode's codes, and private ones of its own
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
	ZapfDingbats: []rune(" ✁✂✃✄☎✆✇✈✉☛☞✌✍✎✏✐✑✒✓✔✕✖✗✘✙✚✛✜✝✞✟" +
		"✠✡✢✣✤✥✦✧★✩✪✫✬✭✮✯✰✱✲✳✴✵✶✷✸✹✺✻✼✽✾✿" +
		"❀❁❂❃❄❅❆❇❈❉❊❋●❍■❏❐❑❒▲▼◆❖◗❘❙❚❛❜❝❞~" +
		"❨❩❪❫❬❭❮❯❰❱❲❳❴❵~~~~~~~~~~~~~~~~~~" +
		"~❡❢❣❤❥❦❧♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩❶❷❸❹❺❻❼❽❾❿" +
		"➀➁➂➃➄➅➆➇➈➉➊➋➌➍➎➏➐➑➒➓➔→↔↕➘➙➚➛➜➝➞➟" +
		"➠➡➢➣➤➥➦➧➨➩➪➫➬➭➮➯~➱➲➳➴➵➶➷➸➹➺➻➼➽➾~"),
}

// partial has the fonts of which only some codes are known.
var partial = [...]map[rune]rune{
	Wingdings2: {0x4F: '✗', 0x50: '✓', 0x51: '☒', 0x52: '☑', 0x53: '☒', 0x54: '☒', 0x97: '•', 0xA2: '■', 0xA3: '☐'},
	Wingdings3: {
		0x21: '←', 0x22: '→', 0x23: '↑', 0x24: '↓', 0x66: '←', 0x67: '→', 0x68: '↑', 0x69: '↓',
		0x70: '▲', 0x71: '▼', 0x72: '△', 0x73: '▽', 0x74: '◀', 0x75: '▶', 0x76: '◁', 0x77: '▷',
	},
	Webdings: {0x33: '◀', 0x34: '▶', 0x35: '▲', 0x36: '▼', 0x61: '✓', 0x63: '□', 0x67: '■', 0x6E: '●', 0x72: '✗'},
}

// LeftOut is the note for a code that shows no known character.
const LeftOut = "some symbols of a picture font left out"

// Named returns the font with the given name, whatever its case and spaces.
func Named[T string | []byte](name T) Font {
	const longest = 24 // more than any of the names
	var buffer [longest]byte
	key := buffer[:0]
	for i := 0; i < len(name) && len(key) < longest; i++ {
		const lowerCase = 0x20
		c := name[i] | lowerCase
		switch {
		case name[i] <= ' ':
		case len(key) == 0 && !isInitial[c]:
			return Ordinary
		default:
			key = append(key, c)
		}
	}
	switch string(key) {
	case "symbol", "symbolmt", "symbolps", "standardsymbolsl", "standardsymbolsps":
		return Symbol
	case "wingdings", "wingdings-regular":
		return Wingdings
	case "wingdings2":
		return Wingdings2
	case "wingdings3":
		return Wingdings3
	case "webdings":
		return Webdings
	case "zapfdingbats", "itczapfdingbats", "zapfdingbatsitc", "dingbats", "monotypesorts":
		return ZapfDingbats
	case "opensymbol", "starsymbol":
		return OpenSymbol
	case "marlett", "mtextra", "msoutlook", "msreferencespecialty", "monotypesorts2", "bookshelfsymbol7":
		return Pictures
	}
	return Ordinary
}

// isInitial has the letters that the names start with, which spares most fonts the search.
var isInitial = [256]bool{'b': true, 'd': true, 'i': true, 'm': true, 'o': true, 's': true, 'w': true, 'z': true}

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
	if f == OpenSymbol {
		return openSymbol(code)
	}
	if IsCode(code) {
		code -= privateBase
	}
	if code < firstCode || code > lastCode {
		return code
	}
	var r rune
	switch f {
	case Symbol, Wingdings, ZapfDingbats:
		r = tables[f][code-firstCode]
	default:
		r = partial[f][code]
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

// Lacks reports whether the font shows something for a code that Rune knows no character for.
func (f Font) Lacks(code rune) bool {
	return f != Ordinary && f.Rune(code) == ' ' && code != ' ' && code != privateBase+' ' && code != '\u00a0'
}

// A Pair is the two fonts of a run in Word: that of ASCII, and that of other characters.
type Pair struct{ ASCII, Other Font }

// Append is that of a Font, and reports whether all symbols were known.
func (p Pair) Append(dst, text []byte) (_ []byte, known bool) {
	known = true
	for _, r := range string(text) {
		f := p.Other
		if r < utf8.RuneSelf || f == Ordinary && IsCode(r) {
			f = p.ASCII
		}
		known = known && !f.Lacks(r)
		dst = utf8.AppendRune(dst, f.Rune(r))
	}
	return dst, known
}
