package ledongthuc_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/ledongthuc/pdf"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/pdf/ledongthuc"
	"github.com/docread/docread/pdf/pdftest"
)

func Example() {
	text, err := ledongthuc.New().ExtractText(context.Background(), extracttest.PDF("Dear Alex,\nthank you."), 1000)
	fmt.Printf("%q %v\n", text, err)
	// Output: "\nDear Alex,\nthank you.\n" <nil>
}

func TestConformance(t *testing.T) {
	if err := pdftest.TestExtractor(ledongthuc.New()); err != nil {
		t.Fatal(err)
	}
}

var letter = extracttest.PDF("Dear Alex,\nthe inter-\nnational café  is open.", "", "Ωμέγα", "Yours, Sam")

func TestTextIsTheLibrarysOwn(t *testing.T) {
	file, err := pdf.NewReader(bytes.NewReader(letter), int64(len(letter)))
	if err != nil {
		t.Fatal(err)
	}
	plain, err := file.GetPlainText()
	if err != nil {
		t.Fatal(err)
	}
	want, _ := io.ReadAll(plain)
	if got, err := ledongthuc.New().ExtractText(t.Context(), letter, 1000); got != string(want) || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// withContents returns a page for each content stream. Font F1 has an encoding
// that the library passes through as bytes.
func withContents(contents ...string) []byte {
	objects := map[int]string{1: "<</Type/Catalog/Pages 2 0 R>>"}
	var kids string
	for i, content := range contents {
		kids += fmt.Sprintf("%d 0 R ", 3+2*i)
		objects[3+2*i] = fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", 4+2*i)
		objects[4+2*i] = extracttest.PDFStream("", content)
	}
	objects[2] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d/Resources<</Font<</F1<</Subtype/Type1/Encoding/MacExpertEncoding>>>>>>>>", kids, len(contents))
	return extracttest.PDFFromObjects(objects)
}

func readPages(t *testing.T, body []byte) (pages []docread.PDFPage) {
	t.Helper()
	err := ledongthuc.New().ExtractPages(t.Context(), body, docread.PDFRequest{}, func(page docread.PDFPage) bool {
		pages = append(pages, page)
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func TestPages(t *testing.T) {
	for _, tt := range []struct {
		name string
		body []byte
		want []docread.PDFPage
	}{
		{"a page that the library fails on costs only itself", withContents("BT Tf ET", "BT (Sam) Tj ET"), []docread.PDFPage{
			{Number: 1, Total: 2, Code: docread.CodeMalformed},
			{Number: 2, Total: 2, Text: "\nSam"},
		}},
		{"bytes that are not UTF-8 are replaced", withContents(`BT /F1 12 Tf (caf\351) Tj ET`), []docread.PDFPage{
			{Number: 1, Total: 1, Text: "\ncaf\uFFFD"},
		}},
		{"an empty text object is no text", withContents("BT ET"), []docread.PDFPage{
			{Number: 1, Total: 1, Code: docread.CodeNoTextLayer},
		}},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := readPages(t, tt.body); !slices.Equal(got, tt.want) {
				t.Errorf("got %+v, want %+v", got, tt.want)
			}
		})
	}
}

func TestPasswords(t *testing.T) {
	body := extracttest.PDFWithPassword("secret", "Alex")
	for password, want := range map[string]string{"secret": "Alex", "other": "password is wrong", "owner": "encrypted"} {
		got, _ := docread.New(ledongthuc.New()).Extract(t.Context(), bytes.NewReader(body), docread.Request{Password: password})
		if !strings.Contains(got.Text+got.Note, want) {
			t.Errorf("with %q got %+v", password, got)
		}
	}
}
