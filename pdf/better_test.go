package pdf

import (
	"testing"

	"github.com/docread/docread"
)

func TestBetter(t *testing.T) {
	const ours = "Dear Alex"
	for _, c := range []struct {
		name, theirs    string
		doubtful, taken bool
		code            docread.Code
	}{
		{"the missing words clear the code", "Dear Alex and Robin", false, true, ""},
		{"guessed ones do not", "Dear Alex and Robin", true, true, docread.CodeTextUnmapped},
		{"nor do those among private characters", "Dear Alex and Robin \uE000", false, true, docread.CodeTextUnmapped},
		{"private characters are no gain", "Dear Alex \uE001\uE002\uE003\uE004\uE005\uE006", false, false, docread.CodeTextUnmapped},
		{"nor are raw codes", `Dear Alex !"#$%&'()*+012345`, false, false, docread.CodeTextUnmapped},
		{"a longer text that lacks ours is no better", "Wkh txlfn eurzq ira", false, false, docread.CodeTextUnmapped},
	} {
		got := better(reading{docread.PDFPage{Text: ours, Code: docread.CodeTextUnmapped}, 8}, docread.PDFPage{Text: c.theirs}, c.doubtful)
		if (got.Text == c.theirs) != c.taken || got.Code != c.code {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}
