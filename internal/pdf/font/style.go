package font

import (
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/docread/docread/internal/pdf/file"
)

// Flags of a font descriptor (ISO 32000-2, table 121).
const (
	flagFixedPitch  = 1 << 0
	flagSymbolic    = 1 << 2
	flagNonsymbolic = 1 << 5
	flagItalic      = 1 << 6
	flagForceBold   = 1 << 18
)

const (
	minBoldWeight = 600
	// Text faces have stems of up to about 110, and producers that guess give 80 or less.
	// Beyond maxBoldStem the number is not in thousandths of an em.
	minBoldStem, maxBoldStem = 135, 250
	minSlant                 = 4 // degrees
	// The digits and a few signs are equally wide in any font.
	minEqualWidths = 20
)

// The parts of names, in lower case, that tell a style.
var (
	boldParts    = []string{"bold", "black", "heavy", "demi", "-medi"}
	regularParts = []string{"regular", "roman", "book", "light", "thin", "medium", "blackletter", "blackadder", "academi"}
	italicParts  = []string{"ital", "obli", "kursiv", "slant", "inclined"}
	uprightParts = []string{"digital", "capital", "hospital", "orbital"}
	fixedParts   = []string{"mono", "courier", "consol", "menlo", "monaco", "typewriter", "code", "fixed", "nimbusmon", "lettergothic"}
	variedParts  = []string{"monotype", "unicode", "barcode", "code2000", "encode", "monoton"}
)

// Abbreviations: TeX's Computer Modern and its relatives, and the style after a hyphen or point.
// Each is matched from its start, which is many times quicker than a search.
var abbreviated = sync.OnceValue(func() (patterns struct{ bold, italic, fixed *regexp.Regexp }) {
	patterns.bold = regexp.MustCompile(`^((cm(b|bx|bxsl|bxti|ssbx|ssdc|mib|bsy)|(sf|ec|tc)(bx|bi|bl|rb|sx|so|xc))\d+|[-.](bd|blk|hv|sb|smbd|xbd)(cn|it|ob)*|\.bi?|lin(libertine|biolinum)[to]?[bz]i?)$`)
	patterns.italic = regexp.MustCompile(`^((cm(ti|sl|bxsl|bxti|ssi|itt|sltt)|(sf|ec|tc)(ti|sl|bi|bl|si|so|it|st))\d+|-[a-z]*it(mt)?|\.b?i|lin(libertine|biolinum)[to]?[bz]?i)$`)
	patterns.fixed = regexp.MustCompile(`^((cm(tt|itt|sltt|tcsc|tex)|(sf|ec|tc)(tt|it|st|tc))\d+$|(t1)?t?xb?tt)`)
	return patterns
})

// A pitch is what the widths of a font say of it.
type pitch struct {
	width  float64
	count  int
	varied bool
}

// add counts glyphs of a width, in ems.
func (p *pitch) add(width float64, glyphs int) {
	const tolerance = 0.003
	if width == 0 {
		return
	}
	if p.count == 0 {
		p.width = width
	}
	p.varied = p.varied || math.Abs(width-p.width) > tolerance*math.Abs(width)
	p.count += glyphs
}

func (f *Font) nameHas(parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(f.name, part) })
}

// readStyle sets Bold, Italic and FixedPitch.
func (f *Font) readStyle(descriptor file.Dict, widths pitch) {
	const maxLetterWidth = 0.8 // ideographs and symbols are all about one em wide
	flags, short := descriptor.Get("Flags").Int(0), abbreviated()
	ending := f.name[max(strings.LastIndexAny(f.name, "-."), 0):]
	f.Bold = f.isBold(descriptor, flags) || short.bold.MatchString(ending)
	f.Italic = flags&flagItalic != 0 || math.Abs(descriptor.Get("ItalicAngle").Float(0)) >= minSlant ||
		f.nameHas(italicParts) && !f.nameHas(uprightParts) || short.italic.MatchString(ending)
	even := !widths.varied && widths.count > 0 && widths.width/f.Em < maxLetterWidth
	f.FixedPitch = f.nameHas(fixedParts) && !f.nameHas(variedParts) || short.fixed.MatchString(f.name) ||
		even && (flags&flagFixedPitch != 0 || widths.count >= minEqualWidths)
}

// isBold trusts the name first, since producers make up the numbers of a descriptor.
func (f *Font) isBold(descriptor file.Dict, flags int) bool {
	switch {
	case strings.Contains(f.name, "bold"):
		return true
	case f.nameHas(regularParts):
		return false
	case f.nameHas(boldParts), flags&flagForceBold != 0:
		return true
	case descriptor.Has("FontWeight"):
		return descriptor.Get("FontWeight").Int(0) >= minBoldWeight
	}
	stem := descriptor.Get("StemV").Int(0)
	return stem >= minBoldStem && stem <= maxBoldStem && f.symbols == nil
}
