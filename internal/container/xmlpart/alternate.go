package xmlpart

import (
	"bytes"

	"github.com/docread/docread/xmlguard"
)

// Choose advances from the start of an mc:AlternateContent (ECMA-376 part 3) to
// the one branch to read, and reports whether there is one: the first choice
// that requires only extensions by Office, or else the fallback.
func Choose(x *xmlguard.Scanner) bool {
	for depth := x.Depth(); x.NextChild(depth); {
		if string(x.Name()) == "Fallback" || understands(x.Attr("Requires")) {
			return true
		}
	}
	return false
}

func understands(prefixes []byte) bool {
	for prefix := range bytes.FieldsSeq(prefixes) {
		if !isOfficePrefix(prefix) {
			return false
		}
	}
	return true
}

// isOfficePrefix goes by the prefixes that Office and its imitators write, since
// the scanner resolves no namespace.
func isOfficePrefix(prefix []byte) bool {
	switch string(prefix) {
	case "w", "w10", "w14", "w15", "w16", "w16cex", "w16cid", "w16du", "w16sdtdh", "w16sdtfl", "w16se", "wne",
		"wp", "wp14", "wp15", "wpc", "wpg", "wpi", "wps",
		"a", "a13", "a14", "a15", "a16", "aink", "am3d", "asvg", "m", "o", "v",
		"c14", "c15", "c16", "c16r2", "c16r3", "cx", "cx1", "cx2", "cx3", "cx4", "cx5", "cx6", "cx7", "cx8",
		"p14", "p15", "p159", "p16", "p188", "psez", "pslz", "psuz",
		"x12ac", "x14", "x14ac", "x15", "x15ac", "x16", "x16r2", "xdr14", "sle15", "tsle":
		return true
	}
	return false
}
