package api_test

import (
	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/html"
	"github.com/docread/docread/odf"
	"github.com/docread/docread/ooxml"
	"github.com/docread/docread/pdf"
	"github.com/docread/docread/pdf/ledongthuc"
	"github.com/docread/docread/pdf/pdfium"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// A program may compare these structs or use them as keys. A new field that is a
// slice, a map or a function would break it, and api.txt would show a mere addition.
var (
	_ map[docread.Limits]bool
	_ map[docread.PDFPage]bool
	_ map[docread.PDFRequest]bool
	_ map[docread.Reader]bool
	_ map[docread.Request]bool
	_ map[extracttest.Cell]bool
	_ map[extracttest.Chapter]bool
	_ map[extracttest.Part]bool
	_ map[extracttest.RelatedPart]bool
	_ map[extracttest.Word97Font]bool
	_ map[extracttest.Word97Level]bool
	_ map[extracttest.Word97Style]bool
	_ map[html.Options]bool
	_ map[odf.Document]bool
	_ map[ooxml.Document]bool
	_ map[pdf.Extractor]bool
	_ map[ledongthuc.Extractor]bool
	_ map[pdfium.Config]bool
	_ map[text.Options]bool
	_ map[text.Section]bool
	_ map[zipguard.File]bool
	_ map[zipguard.Limits]bool
)
