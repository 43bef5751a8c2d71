package font

import (
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/file"
)

func TestStyle(t *testing.T) {
	for keys, want := range map[string][3]bool{ // bold, italic, fixed pitch
		"/BaseFont/Times-Roman":                               {},
		"/BaseFont/ABCDEF+TimesNewRomanPS-BoldItalicMT":       {true, true},
		"/BaseFont/NimbusRomNo9L-Medi":                        {true},
		"/BaseFont/Roboto-Medium":                             {},
		"/BaseFont/MinionPro-It":                              {false, true},
		"/BaseFont/CMBX12":                                    {true},
		"/BaseFont/CMITT10":                                   {false, true, true},
		"/BaseFont/ArialUnicodeMS":                            {},
		"/FontDescriptor<</FontWeight 700/ItalicAngle -12>>":  {true, true},
		"/FontDescriptor<</StemV 160>>":                       {true},
		"/FontDescriptor<</Flags 1>>/Widths[300 600]":         {},
		"/Widths[" + strings.Repeat("556 ", 10) + "]":         {},
		"/Widths[" + strings.Repeat("600 ", 30) + "]":         {false, false, true},
		"/DescendantFonts[<</W[1 90 1000]>>]/BaseFont/Mincho": {},
	} {
		f := load(t, keys)
		if got := [3]bool{f.Bold, f.Italic, f.FixedPitch}; got != want {
			t.Errorf("%s: got %v, want %v", keys, got, want)
		}
	}
}

func TestWidths(t *testing.T) {
	for _, c := range []struct {
		name, keys string
		want       [3]float32 // of A, B and C
	}{
		{"plain numbers", "/FirstChar 65/Widths[250 500.0 +750]", [3]float32{0.25, 0.5, 0.75}},
		{"a reference among them", "/FirstChar 65/Widths[250 3 0 R]", [3]float32{0.25, 0.5, 0}},
		{"a comment among them", "/FirstChar 65/Widths[250 %1\n500 750]", [3]float32{0.25, 0.5, 0.75}},
		{"more than there are codes", "/FirstChar 66/Widths[" + strings.Repeat("250 ", 300) + "]", [3]float32{0, 0.25, 0.25}},
		{"the descriptor's for other codes", "/FirstChar 66/Widths[250]/FontDescriptor<</MissingWidth 500>>", [3]float32{0.5, 0.25, 0.5}},
		{"a key with an escape", "/First#43har 65/W#69dths[250 500 750]", [3]float32{0.25, 0.5, 0.75}},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := load(t, c.keys)
			if got := [3]float32{f.Glyph('A').Width, f.Glyph('B').Width, f.Glyph('C').Width}; got != c.want {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}

// load returns the font that has some keys. Object 3 is the number 500.
func load(t *testing.T, keys string) *Font {
	t.Helper()
	body := extracttest.PDFFromObjects(map[int]string{1: "<</Pages 2 0 R/F<<" + keys + ">>>>", 2: "<</Kids[]/Count 0>>", 3: "500"})
	doc, err := file.Open(body, "", budget.From(t.Context(), budget.DefaultMemory))
	if err != nil {
		t.Fatal(err)
	}
	return Load(doc, doc.Catalog.Dict("F"))
}
