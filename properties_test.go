package docread_test

import (
	"strings"
	"testing"
	"time"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

func withCoreProperties(file []byte, properties string) []byte {
	return extracttest.WithParts(file, part{Name: "docProps/core.xml", Body: `<cp:coreProperties xmlns:cp="c" xmlns:dc="d">` + properties + "</cp:coreProperties>"})
}

func TestEveryPackageHasItsMetadataUnderASmallLimit(t *testing.T) {
	const properties = "<dc:title>Tides &amp; fares</dc:title><dc:creator>Alex</dc:creator><cp:lastModifiedBy>Sam</cp:lastModifiedBy><dc:subject>March</dc:subject>" +
		"<dc:language>de-CH</dc:language><dc:created>2024-03-01T12:00:00Z</dc:created><dc:modified>2024-03-01T13:00:00</dc:modified>"
	noon, row := time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC), []string{"Robin", "steers"}
	want := docread.Metadata{Title: "Tides & fares", Author: "Alex", Subject: "March", Language: "de-CH", Created: noon, Modified: noon.Add(time.Hour)}
	docx := withCoreProperties(extracttest.DOCX(row...), properties)
	for name, body := range map[string][]byte{
		"DOCX": docx, "flat": extracttest.FlatOPC(docx), "PPTX": withCoreProperties(extracttest.PPTX(row), properties),
		"XLSX": withCoreProperties(extracttest.XLSX(row), properties), "XLSB": withCoreProperties(extracttest.XLSB(row), properties),
	} {
		got := extract(reader, body, docread.Request{Limit: 1}).Metadata
		got.Sections = 0
		if got != want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestOddMetadataOfPackages(t *testing.T) {
	inLanguage := func(tag string) []byte {
		return extracttest.Word{
			Body:   "<w:p><w:r><w:t>Robin</w:t></w:r></w:p>",
			Styles: `<w:docDefaults><w:rPrDefault><w:rPr><w:lang w:val="` + tag + `"/></w:rPr></w:rPrDefault></w:docDefaults>`,
		}.Zip()
	}
	docx, show := extracttest.DOCX("Robin"), extracttest.Unzip(extracttest.PPTX([]string{"Robin"}))
	for i := range show {
		show[i].Body = strings.Replace(show[i].Body, "</p:presentation>", `<p:defaultTextStyle><a:defPPr><a:defRPr lang="it-IT"/></a:defPPr></p:defaultTextStyle></p:presentation>`, 1)
	}
	for _, c := range []struct {
		name string
		body []byte
		want docread.Metadata
	}{
		{"a document's default language", inLanguage("fr-FR"), docread.Metadata{Language: "fr-FR"}},
		{"a language by its number", inLanguage("0407"), docread.Metadata{Language: "de-DE"}},
		{"a presentation's default language", extracttest.Zip(show...), docread.Metadata{Language: "it-IT", Sections: 1}},
		{"the properties' language comes first", withCoreProperties(inLanguage("fr-FR"), "<dc:language>nl</dc:language>"), docread.Metadata{Language: "nl"}},
		{"damage ends the properties", withCoreProperties(docx, "<dc:creator>Alex</dc:creator><dc:title>Ti&e;</dc:title>"), docread.Metadata{Author: "Alex"}},
		{"a date that is none", withCoreProperties(docx, "<dc:created>soon</dc:created>"), docread.Metadata{}},
		{"a document type", extracttest.WithDoctype(withCoreProperties(docx, ""), "docProps/core.xml", "<!DOCTYPE d>"), docread.Metadata{}},
		{"a part beyond the limits", extracttest.WithDeclaredSize(withCoreProperties(docx, ""), "docProps/core.xml", 1<<31), docread.Metadata{}},
	} {
		if got := extract(reader, c.body, docread.Request{}); got.Metadata != c.want || got.Text != "Robin" || got.Code != "" || got.Note != "" {
			t.Errorf("%s: got %+v", c.name, got)
		}
	}
}
