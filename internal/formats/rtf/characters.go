package rtf

import (
	"cmp"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/runes"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/internal/shared/utf16"
)

// A character holds the character formatting that matters to the text.
type character struct {
	font       int32
	associated [scripts]int32 // the fonts of other scripts, plus one
	script     uint8
	fallback   uint8 // characters that follow a \u for readers without Unicode
	hidden     uint8
	code       bool
}

const defaultFont = -1

// The scripts that can have a font of their own.
const (
	latin = iota
	eastAsian
	rightToLeft
	scripts
)

// The reasons why text is not shown.
const (
	hiddenRun = 1 << iota
	deletedRun
	movedRun
	notInHTML // only for readers that do not take out the encapsulated HTML
)

// A byteDecoder decodes a code page with one byte for each character.
type byteDecoder interface{ DecodeByte(c byte) rune }

// A decoder turns the document's bytes into UTF-8.
type decoder struct {
	text   []byte // decoded, and not yet given to the sink
	raw    []byte // bytes of a multibyte code page that follow text
	texts  int64  // how often text has been delivered
	toSkip int    // fallback characters still to come
	pair   utf16.Decoder

	codePage    int32 // of the document
	defaultFont int32

	face      font // the one in use, with the document's code page if it names none
	faceOf    character
	faceKnown bool

	page        int32 // the code page that single or multi decodes
	pageUnknown bool  // so single is a stand-in, and no note has said so
	single      byteDecoder
	multibyte   *encoding.Decoder
}

func (r *reader) characterWord(k *keyword, p parameter) {
	switch k.op {
	case opPlain:
		r.character = character{font: defaultFont, fallback: r.fallback, hidden: r.hidden & notInHTML}
		r.look = look{}
	case opSpanStyle:
		if r.destination == inStyles {
			r.spanStyle = p.n + 1
		} else {
			span := r.spans[p.n]
			r.code, r.look.ofSpan = span.code, span.look
		}
	case opFont:
		r.font, r.associated[r.script] = p.n, 0
		if r.destination == inFonts {
			r.startFont(p.n)
		}
	case opAssociatedFont:
		r.associated[r.script] = p.n + 1
	case opScript:
		r.script = uint8(k.arg)
	case opFallback:
		r.fallback = uint8(min(max(p.n, 0), utf8.UTFMax*2))
	case opHide:
		r.hidden &^= uint8(k.arg)
		if p.on() {
			r.hidden |= uint8(k.arg)
		}
	case opCodePage:
		if page := max(k.arg, p.n); page > 0 && !isUTF16(page) {
			r.codePage, r.faceKnown = page, false
		}
	case opDefaultFont:
		r.defaultFont, r.faceKnown = p.n, false
	case opLanguage:
		r.setLanguage(p.n)
	case opDatePart:
		r.date[k.arg] = int(p.n)
	case opMathText, opMathScript:
		r.mathRunWord(k, p)
	default:
		r.lookWord(k, p)
	}
}

func (r *reader) visible() bool {
	switch r.sink {
	case toStory, toMath:
		return r.hidden&^notInHTML == 0
	case toHTML:
		return r.hidden&notInHTML == 0
	}
	return r.sink == toValue
}

// currentFace returns the font that decodes the text.
func (r *reader) currentFace() font {
	face := r.statedFace()
	if r.font == defaultFont {
		face.symbols = cmp.Or(r.look.ofSpan.symbols, r.look.ofParagraph.symbols, face.symbols)
	}
	return face
}

// statedFace is currentFace without the styles.
func (r *reader) statedFace() font {
	if r.faceKnown && r.faceOf == r.character && r.destination != inFonts {
		return r.face
	}
	number := r.font
	if number == defaultFont {
		number = r.defaultFont
	}
	face := r.fonts[number]
	switch other := r.fonts[r.associated[r.script]-1]; {
	case r.destination == inFonts:
		face = font{codePage: r.newFont.codePage}
	case r.destination == inHTMLTag, r.destination > inInfo:
		face = font{}
	case r.script == eastAsian && isDoubleByte(other.codePage),
		r.script == rightToLeft && (other.codePage == windowsHebrew || other.codePage == windowsArabic):
		face = other
	case r.script == eastAsian && face.codePage == windowsLatin && isDoubleByte(r.codePage):
		face.codePage = r.codePage
	}
	if face.codePage == 0 || face.codePage == windowsLatin && r.codePage == utf8CodePage {
		face.codePage = r.codePage
	}
	r.face, r.faceOf, r.faceKnown = face, r.character, true
	return face
}

// useCodePage readies the decoder of a code page.
func (r *reader) useCodePage(page int32) {
	if r.page == page {
		return
	}
	r.page, r.multibyte, r.pageUnknown = page, nil, false
	if half := macPages[page]; half != nil {
		r.single = half
		return
	}
	e := charset.CodePage(int(page))
	if e == nil || isUTF16(page) {
		e, r.pageUnknown = charmap.Windows1252, true
	}
	r.single, _ = e.(byteDecoder)
	if r.single == nil {
		r.multibyte = e.NewDecoder()
	}
}

// addBytes adds text in the current font's code page.
func (r *reader) addBytes(p []byte) {
	skip := min(r.toSkip, len(p))
	p, r.toSkip = p[skip:], r.toSkip-skip
	if len(p) == 0 || !r.visible() {
		return
	}
	r.endSurrogate()
	face := r.currentFace()
	r.useCodePage(face.codePage)
	switch {
	case face.symbols != symbolfont.Ordinary && r.showsSymbols():
		for _, c := range p {
			r.text = utf8.AppendRune(r.text, r.symbolOf(face.symbols, rune(c)))
		}
	case len(r.raw) == 0 && runes.IsASCII(p):
		r.text = append(r.text, p...)
	case r.single == nil:
		r.raw = append(r.raw, p...)
	default:
		if r.pageUnknown && r.sink != toValue {
			r.out.Note(prose.UnknownCodePage(int(r.page)))
			r.pageUnknown = false
		}
		for _, c := range p {
			r.text = utf8.AppendRune(r.text, r.single.DecodeByte(c))
		}
	}
	if len(r.text)+len(r.raw) > bufferSize {
		r.decodeRaw(false)
		r.deliver()
	}
}

// symbolOf returns the character for a code. The unknown symbol of a label is a bullet, and no loss.
func (r *reader) symbolOf(font symbolfont.Font, code rune) rune {
	if r.sink != toValue && font.Lacks(code) {
		r.out.Note(symbolfont.LeftOut)
	}
	return font.Rune(code)
}

// showsSymbols reports whether the text is drawn in its font, unlike a name or
// an instruction.
func (r *reader) showsSymbols() bool {
	return r.sink != toValue || r.value == labelValue || r.value == instructionValue && r.story().fields.InFormula()
}

// addCharacter adds the character of a control word, unless it is a fallback.
func (r *reader) addCharacter(c rune) {
	if r.toSkip > 0 {
		r.toSkip--
	} else if r.visible() {
		r.addRune(c)
	}
}

// addUnicode handles \u, whose parameter is a signed UTF-16 unit.
func (r *reader) addUnicode(c rune) {
	r.toSkip = int(r.fallback)
	if !r.visible() {
		return
	}
	if c < 0 {
		c += 1 << 16
	}
	switch {
	case c == '\u2028', c == '\u2029': // as TextEdit and Pages break a line
		r.addRune('\n')
	case utf16.IsHigh(c):
		r.endSurrogate()
		r.pair.StartPair(c)
	case utf16.IsLow(c):
		r.addRune(r.pair.EndPair(c))
	case symbolfont.IsCode(c), c < utf8.RuneSelf && r.showsSymbols():
		r.addRune(r.symbolOf(r.currentFace().symbols, c))
	default:
		r.addRune(c)
	}
}

func (r *reader) addRune(c rune) {
	r.endSurrogate()
	r.decodeRaw(true)
	r.text = utf8.AppendRune(r.text, c)
	if len(r.text) > bufferSize {
		r.deliver()
	}
}

// endSurrogate gives up on a pair whose second half has not come.
func (r *reader) endSurrogate() {
	if r.pair.InPair() {
		r.decodeRaw(true)
		r.text, r.pair = utf8.AppendRune(r.text, utf8.RuneError), utf16.Decoder{}
	}
}

// decodeRaw decodes the bytes that wait, but for the start of a character if more may follow.
func (r *reader) decodeRaw(all bool) {
	if len(r.raw) == 0 {
		return
	}
	start := len(r.text)
	r.text = append(r.text, make([]byte, len(r.raw)*utf8.UTFMax)...)
	written, read, _ := r.multibyte.Transform(r.text[start:], r.raw, all)
	r.text = r.text[:start+written]
	if all {
		read = len(r.raw)
	}
	r.raw = r.raw[:copy(r.raw, r.raw[read:])]
}

// flush gives all text so far to the sink. It comes before every change of state.
func (r *reader) flush() {
	if len(r.text)+len(r.raw) > 0 {
		r.decodeRaw(true)
		r.deliver()
	}
}

func (r *reader) deliver() {
	switch r.sink {
	case toStory:
		r.write(tape.Text, r.text)
	case toValue:
		r.addValue(r.text)
	case toMath:
		r.mathText(r.text)
	case toHTML:
		r.html = append(r.html, r.text...)
	}
	r.text = r.text[:0]
	if r.destination != inInstruction && r.destination != inChoice {
		r.texts++
	}
}
