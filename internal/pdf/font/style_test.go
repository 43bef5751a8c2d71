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
		body := extracttest.PDFFromObjects(map[int]string{1: "<</Pages 2 0 R/F<<" + keys + ">>>>", 2: "<</Kids[]/Count 0>>"})
		doc, err := file.Open(body, "", budget.From(t.Context(), budget.DefaultMemory))
		if err != nil {
			t.Fatal(err)
		}
		f := Load(doc, doc.Catalog.Dict("F"))
		if got := [3]bool{f.Bold, f.Italic, f.FixedPitch}; got != want {
			t.Errorf("%s: got %v, want %v", keys, got, want)
		}
	}
}
