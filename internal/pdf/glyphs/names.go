package glyphs

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/docread/docread/internal/shared/utf16"
)

// maxNameBytes is the longest glyph name that PDF allows.
const maxNameBytes = 127

// Text returns what a glyph name stands for, by the rules of the Adobe Glyph
// List Specification and the habits of TeX. A known name may have no text.
func Text(name string) (text string, ok bool) {
	text, ok = adobeNames()[name]
	if ok || len(name) > maxNameBytes {
		return text, ok
	}
	name, _, _ = strings.Cut(name, ".")
	for component := range strings.SplitSeq(name, "_") {
		part, ok := componentText(component)
		if !ok {
			return "", false
		}
		text += part
	}
	return text, true
}

// Dingbat returns what a glyph name of ZapfDingbats stands for.
func Dingbat(name string) (text string, ok bool) {
	text, ok = dingbatNames()[name]
	return text, ok
}

// TeX's extension fonts name each size of a symbol.
var sizeSuffixes = []string{"big", "Big", "bigg", "Bigg", "text", "display", "wide", "wider", "widest", "small"}

var texNames = map[string]string{
	"hat": "\u02C6", "contintegral": "∮", "vextendsingle": "|", "vextenddouble": "‖", "radicalbt": "√",
	"radicaltp": "", "radicalvertex": "", "arrowhookleft": "", "arrowhookright": "", "arrowvertexdbl": "‖",
	"bracehtipdownleft": "", "bracehtipdownright": "", "bracehtipupleft": "", "bracehtipupright": "",
	"arrowtp": "↑", "arrowbt": "↓", "arrowdbltp": "⇑", "arrowdblbt": "⇓", "tie": "\u2040", "suppress": "\u0337",
	"nonmarkingreturn": "", "axisshort": "", "arrowaxisleft": "←", "arrowaxisright": "→",
}

func componentText(name string) (string, bool) {
	if text, ok := listed(name); ok {
		return text, true
	}
	if digits, ok := strings.CutPrefix(name, "uni"); ok && digits != "" && len(digits)%4 == 0 {
		var units []byte
		for ; ok && digits != ""; digits = digits[4:] {
			var r rune
			r, ok = hexRune(digits[:4])
			units = append(units, byte(r), byte(r>>8))
		}
		if ok {
			return string(utf16.Append(nil, units)), true
		}
	}
	if digits, ok := strings.CutPrefix(name, "u"); ok && len(digits) >= 4 && len(digits) <= 6 {
		if r, ok := hexRune(digits); ok && utf8.ValidRune(r) {
			return string(r), true
		}
	}
	for _, suffix := range sizeSuffixes {
		if base, ok := strings.CutSuffix(name, suffix); ok {
			if text, ok := listed(base); ok {
				return text, true
			}
		}
	}
	return "", false
}

func listed(name string) (text string, ok bool) {
	text, ok = adobeNames()[name]
	if !ok {
		text, ok = texNames[name]
	}
	return text, ok
}

// The Thai fonts of Windows keep shifted forms of these characters in the private use area.
const firstThaiForm = 0xF700

var thaiForms = [...]rune{
	0xE10, 0xE34, 0xE35, 0xE36, 0xE37, 0xE48, 0xE49, 0xE4A, 0xE4B, 0xE4C, 0xE48, 0xE49, 0xE4A, 0xE4B,
	0xE4C, 0xE0D, 0xE31, 0xE4D, 0xE47, 0xE48, 0xE49, 0xE4A, 0xE4B, 0xE4C, 0xE38, 0xE39, 0xE3A,
}

// Plain reports whether Normalize leaves r as it is, as it does most letters.
func Plain(r rune) bool {
	return r > ' ' && r < 0x7F || r > 0xA0 && r < 0x1680 || r > 0x3000 && r < 0xD800
}

// NormalizedGrowth is how many times longer Normalize can make a text, as it does U+FDFA.
const NormalizedGrowth = 11

// Normalize gives a glyph's text the form that people search for: ligatures and
// presentation forms become letters, and each kind of space the plain one. A
// control character, which no glyph shows, becomes U+FFFD.
func Normalize(text string) string {
	var out strings.Builder
	for _, r := range text {
		switch {
		case Plain(r):
			out.WriteRune(r)
		case r == ' ', r == '\t', r == '\n', r == '\r', unicode.Is(unicode.Z, r):
			out.WriteByte(' ')
		case unicode.IsControl(r), r == 0xFFFE, r == 0xFFFF:
			out.WriteRune(utf8.RuneError)
		case r == 0xFEFF, r == 0x200B, unicode.Is(unicode.Bidi_Control, r):
		case r >= firstRadical && int(r-firstRadical) < len(radicals):
			out.WriteRune(radicals[r-firstRadical])
		case r >= 0xFB00 && r <= 0xFDFF, r >= 0xFE70 && r <= 0xFEFC, r >= 0x2F00 && r <= 0x2FDF:
			out.WriteString(strings.TrimPrefix(norm.NFKC.String(string(r)), " "))
		case r >= firstThaiForm && int(r-firstThaiForm) < len(thaiForms):
			out.WriteRune(thaiForms[r-firstThaiForm])
		case r >= 0xF6BE && r <= 0xF8FE:
			// Adobe once kept small capitals and the like in this private range.
			ordinary, _ := Text(fmt.Sprintf("uni%04X", r))
			out.WriteString(ordinary)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
