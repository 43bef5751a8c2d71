package ooxml

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// read returns no media type for a file that is not recognised.
func read(t *testing.T, file []byte, style text.Style) (mediaType string, output text.Output) {
	t.Helper()
	archive, err := zipguard.Open(t.Context(), bytes.NewReader(file), int64(len(file)), readtest.ZipLimits)
	if err != nil {
		t.Fatal(err)
	}
	document, ok := Open(archive)
	if !ok {
		return "", text.Output{}
	}
	out := text.NewBuilder(t.Context(), text.Options{Style: style})
	err = document.Read(readtest.Env(out))
	if output = out.Finish(); err != nil {
		output.Err = err
	}
	return document.MediaType(), output
}

// replaced returns file with pairs of strings replaced in the names and the content of its parts.
func replaced(file []byte, pairs ...string) []byte {
	parts, replacer := extracttest.Unzip(file), strings.NewReplacer(pairs...)
	for i, part := range parts {
		parts[i] = extracttest.Part{Name: replacer.Replace(part.Name), Body: replacer.Replace(part.Body)}
	}
	return extracttest.Zip(parts...)
}

func without(file []byte, names ...string) []byte {
	return extracttest.Zip(slices.DeleteFunc(extracttest.Unzip(file), func(p extracttest.Part) bool { return slices.Contains(names, p.Name) })...)
}

func TestOpen(t *testing.T) {
	const (
		docx, xlsx, pptx = office + "wordprocessingml.document", office + "spreadsheetml.sheet", office + "presentationml.presentation"
		rels, main       = "_rels/.rels", "word/document.xml"
	)
	document, workbook, show := extracttest.DOCX("Sam"), extracttest.XLSX([]string{"Sam"}), extracttest.PPTX([]string{"Sam"})
	strict := []string{
		"schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument",
		"schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml",
		"schemas.openxmlformats.org/presentationml/2006", "purl.oclc.org/ooxml/presentationml",
	}
	for _, c := range []struct {
		name      string
		file      []byte
		mediaType string
		hasText   bool
		err       error
	}{
		{"a workbook", workbook, xlsx, true, nil},
		{"a binary workbook", extracttest.XLSB([]string{"Sam"}), ms + "excel.sheet.binary.macroenabled.12", true, nil},
		{"a Strict document", replaced(document, strict...), docx, true, nil},
		{"a Strict presentation", replaced(show, strict...), pptx, true, nil},
		{"a template with macros", replaced(document, docx+".main", ms+"word.template.macroEnabledTemplate.main"), ms + "word.template.macroenabled.12", true, nil},
		{"a show", replaced(show, "presentation.main", "slideshow.main"), office + "presentationml.slideshow", true, nil},
		{"a main part of another name", replaced(document, "document.xml", "document2.xml"), docx, true, nil},
		{"found by its type alone", without(replaced(document, "document.xml", "a.xml"), rels), docx, true, nil},
		{"found by its root alone", without(replaced(document, "document.xml", "a.xml"), opc.ContentTypesName), docx, true, nil},
		{"found by its name alone", without(show, rels, opc.ContentTypesName), pptx, true, nil},
		{"a damaged index costs no text", replaced(document, "<Types", "<!DOCTYPE a><Types"), docx, true, xmlguard.ErrDoctype},
		{"no main part", without(document, main), docx, false, zipguard.ErrInvalid},
		{"no main part and no type for it", without(replaced(show, "presentation.main", "other"), "ppt/presentation.xml"), pptx, false, zipguard.ErrInvalid},
		{"another kind of package", replaced(document, "word/", "visio/", "wordprocessingml", "drawing", "w:document", "VisioDocument"), "", false, nil},
		{"a plain zip with a document in it", extracttest.Zip(extracttest.Part{Name: "word/a.docx", Body: string(document)}), "", false, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			mediaType, got := read(t, c.file, text.StylePlain)
			if mediaType != c.mediaType || strings.HasSuffix(got.Text, "Sam") != c.hasText || !errors.Is(got.Err, c.err) {
				t.Errorf("got %q and %+v", mediaType, got)
			}
		})
	}
}
