package docread_test

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/testing/rules"
	"github.com/docread/docread/pdf"
)

var (
	background = context.Background()
	reader     = docread.New(pdf.New(nil))
	styles     = []docread.Style{docread.StylePlain, docread.StyleMarkdown, docread.StyleSource}
)

// A format builds a file that holds the given lines.
type format struct {
	name, mediaType, extractor string
	build                      func(lines ...string) []byte
}

const (
	office = "application/vnd.openxmlformats-officedocument."
	oasis  = "application/vnd.oasis.opendocument."
)

var formats = []format{
	{"txt", "text/plain", "builtin-text", joined("", "\n", "")},
	{"html", "text/html", "builtin-html", joined("<!DOCTYPE html><p>", "<p>", "")},
	{"docx", office + "wordprocessingml.document", "builtin-ooxml", extracttest.DOCX},
	{"xlsx", office + "spreadsheetml.sheet", "builtin-ooxml", grouped(extracttest.XLSX, 5)},
	{"pptx", office + "presentationml.presentation", "builtin-ooxml", grouped(extracttest.PPTX, 20)},
	{"odt", oasis + "text", "builtin-odf", extracttest.ODT},
	{"ods", oasis + "spreadsheet", "builtin-odf", grouped(extracttest.ODS, 5)},
	{"odp", oasis + "presentation", "builtin-odf", grouped(extracttest.ODP, 20)},
	{"fodt", oasis + "text-flat-xml", "builtin-odf", func(lines ...string) []byte {
		return extracttest.ODF{Type: "text", Body: string(joined("<text:p>", "</text:p><text:p>", "</text:p>")(lines...))}.Flat()
	}},
	{"zip", "application/zip", "builtin-zip", func(lines ...string) []byte {
		return extracttest.Zip(extracttest.Part{Name: "a.txt", Body: strings.Join(lines, "\n")})
	}},
	{"epub", "application/epub+zip", "builtin-epub", func(lines ...string) []byte {
		return extracttest.EPUB(extracttest.Chapter{Body: string(joined("<p>", "</p><p>", "</p>")(lines...))})
	}},
	{"xls", "application/vnd.ms-excel", "builtin-xls", grouped(extracttest.XLS, 5)},
	{"xlsb", "application/vnd.ms-excel.sheet.binary.macroenabled.12", "builtin-xlsb", grouped(extracttest.XLSB, 5)},
	{"doc", "application/msword", "builtin-doc", extracttest.DOC},
	{"ppt", "application/vnd.ms-powerpoint", "builtin-ppt", grouped(extracttest.PPT, 20)},
	{"rtf", "application/rtf", "builtin-rtf", extracttest.RTF},
	{"msg", "application/vnd.ms-outlook", "builtin-msg", func(lines ...string) []byte {
		return extracttest.MSG(extracttest.Mail{Subject: "Plan", Text: strings.Join(lines, "\n")})
	}},
	{"eml", "message/rfc822", "builtin-mail", joined("From: alex@example.com\nTo: sam@example.com\nSubject: Plan\nMIME-Version: 1.0\n\n", "\n", "")},
	{"pdf", "application/pdf", "pdf-go", grouped(func(pages ...[]string) []byte {
		var texts []string
		for _, lines := range pages {
			texts = append(texts, strings.Join(lines, "\n"))
		}
		return extracttest.PDF(texts...)
	}, 40)},
}

func joined(start, between, end string) func(...string) []byte {
	return func(lines ...string) []byte { return []byte(start + strings.Join(lines, between) + end) }
}

// grouped puts so many lines into each row, slide or page.
func grouped(build func(...[]string) []byte, size int) func(...string) []byte {
	return func(lines ...string) []byte { return build(slices.Collect(slices.Chunk(lines, size))...) }
}

func numbered(word string, n int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = fmt.Sprintf("%s takes ferry %d at seven", word, i)
	}
	return lines
}

// obeysTheRules fails the test unless r is a result that the package promises.
func obeysTheRules(t *testing.T, r docread.Result, limit int) {
	t.Helper()
	if err := rules.Check(reader, r, limit); err != nil {
		t.Fatal(err)
	}
}

func extract(r *docread.Reader, body []byte, req docread.Request) docread.Result {
	result, _ := r.Extract(background, bytes.NewReader(body), req)
	return result
}
