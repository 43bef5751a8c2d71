package font

import (
	"slices"
	"strings"

	"github.com/docread/docread/internal/pdf/glyphs"
)

// symbolPage is the high byte of the private characters of a Windows symbol font.
const symbolPage = 0xF0

// The glyphs of these fonts are pictures or pieces of drawings, whatever
// letters their codes and names suggest.
var ornamentalFonts = []string{
	"wingdings", "webdings", "fontawesome", "marvosym", "mt-extra", "mtextra",
	"xyatip", "xybtip", "xybsql", "xycirc", "xycmat", "xycmbt", "xydash", "xyline", "xyqc", "xyeuat", "xyeubt", "xyluat", "xylubt",
	"line10", "linew10", "lcircle",
}

var noSymbols = new(glyphs.Encoding)

func isOrnamental(name string) bool {
	return slices.ContainsFunc(ornamentalFonts, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
}

// symbolsOf returns the fixed encoding of a well-known symbol font, or nil.
func symbolsOf(name string) *glyphs.Encoding {
	family, _, _ := strings.Cut(name, ",")
	switch strings.TrimSuffix(family, "-regular") {
	case "symbol", "symbolmt", "standardsymbolsps", "standardsyml":
		return glyphs.Symbol()
	case "zapfdingbats", "zapfdingbatsitc", "itczapfdingbats", "dingbats", "d050000l":
		return glyphs.ZapfDingbats()
	case "wingdings":
		return glyphs.Wingdings()
	case "wingdings2", "wingdings 2":
		return glyphs.Wingdings2()
	}
	if isOrnamental(name) {
		return noSymbols
	}
	return nil
}
