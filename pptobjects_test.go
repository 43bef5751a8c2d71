package docread_test

import (
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

func TestThePresentationsObjectsFollowItsSlides(t *testing.T) {
	type objects = []extracttest.PowerPoint97Object
	letter := string(extracttest.DOC("Dear Sam"))
	wrapped := string(extracttest.OLE(extracttest.Part{Name: "Package", Body: string(extracttest.DOCX("Dear Sam"))}))
	tests := []struct {
		name       string
		objects    objects
		path, note string
	}{
		{"a compressed one", objects{{ProgID: "Word.Document.8", Storage: letter}}, "Object 1.doc", ""},
		{"a stored one", objects{{ProgID: "Word.Document.8", Storage: letter, Uncompressed: true}}, "Object 1.doc", ""},
		{"one in a wrapper", objects{{ProgID: "Word.Document.12", Storage: wrapped}}, "Object 1.docx", ""},
		{"a chart is only noted", objects{{ProgID: "MSGraph.Chart.8", Storage: letter}, {Storage: letter}}, "Object 1", "charts"},
		{"an equation is only noted", objects{{ProgID: "Equation.3", Storage: letter}, {Storage: letter}}, "Object 1", "equations"},
	}
	for _, test := range tests {
		deck := extracttest.PowerPoint97{Slides: []extracttest.PowerPoint97Slide{{Title: "Plan"}}, Objects: test.objects}
		deck.Earlier = deck.Slides
		for _, file := range [][]byte{deck.Bytes(), extracttest.OLEWithPassword(deck.Streams(), officePassword)} {
			got := extract(reader, file, docread.Request{Attachments: true, Password: officePassword})
			if len(got.Attachments) != 1 || got.Attachments[0].Path != test.path || got.Code != "" || !strings.Contains(got.Note, test.note) ||
				!strings.HasPrefix(got.Text, "Plan") || !strings.HasSuffix(got.Text, "Dear Sam") {
				t.Errorf("%s: got %+v", test.name, got)
			}
			if got := extract(reader, file, docread.Request{Password: officePassword}); got.Text != "Plan" || !strings.Contains(got.Note, test.path) {
				t.Errorf("%s, unread: got %+v", test.name, got)
			}
		}
	}
}
