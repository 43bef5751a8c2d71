package symbolfont

import (
	"unicode"

	"golang.org/x/text/encoding/charmap"
)

const firstOpenSymbol = 0xE000

// openSymbols has look-alikes of the glyphs that LibreOffice's font has from firstOpenSymbol on.
var openSymbols = []rune("~⬩⧫◆⬩❍→✓●❍■❒◆❖⬧⓿" + "⓪~~~~~~~~✉~✍ˆ˜•~" + "~©@~®⇨⇩⇦⇧~✆➔⬇⬅⬆~" + "~~~~~~()₱~€~~~~~" +
	"~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~" +
	"‰⏟⏞+<>≤≥~∈ƒ…→√√√" + "‖ˆˇ˘´`˜¯→~~¨~~()" + "∡≙~~~ȷ′|/\\❑|ΓΔΘΛ" +
	"ΞΠΣΥΦΨΩαβγδϵζηθι" + "κλμνξοπρστυϕχψωε" + "ϑϖ~ςφ∂ı~~⊤~←↑↓")

func openSymbol(code rune) rune {
	switch i := int(code - firstOpenSymbol); {
	case code <= lastCode:
		return charmap.Windows1252.DecodeByte(byte(code))
	case !unicode.Is(unicode.Co, code):
		return code
	case i < len(openSymbols) && openSymbols[i] != unmapped:
		return openSymbols[i]
	}
	return ' '
}
