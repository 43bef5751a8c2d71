package pdf_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/pdf"
	"github.com/docread/docread/pdf/pdftest"
)

func TestConformance(t *testing.T) {
	if err := pdftest.TestExtractor(pdf.New(nil)); err != nil {
		t.Fatal(err)
	}
}

func allPageCases() []pageCase {
	return slices.Concat(layoutCases, fontCases, contentCases, documentCases, typesettingCases)
}

// A fakeFallback gives page n the text "fallback n", and records its calls.
type fakeFallback struct {
	docread.PDFTextExtractor
	total    int
	failOn   int
	code     docread.Code
	textless bool
	calls    [][2]int
	size     int // of the last body
}

func (*fakeFallback) Version() string { return "fake/2" }

func (f *fakeFallback) ExtractPages(_ context.Context, body []byte, req docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	f.size = len(body)
	f.calls = append(f.calls, [2]int{req.First, req.Last})
	for n := max(req.First, 1); n <= max(req.Last, 1); n++ {
		page := docread.PDFPage{Number: n, Total: f.total, Text: fmt.Sprint("fallback ", n), Code: f.code}
		if f.textless {
			page.Text = ""
		}
		if n == f.failOn {
			return docread.CodeResourceExceeded
		}
		if !yield(page) {
			break
		}
	}
	return nil
}

func TestFallback(t *testing.T) {
	good, lost := at(72, 700, "ours"), inG("<000100020003>Tj")
	pages := func(contents ...string) []byte { return extracttest.PDFFromObjects(manyPages(contents...)) }
	tests := []struct {
		name     string
		body     []byte
		fallback fakeFallback
		want     string
		calls    [][2]int
	}{
		{"readable pages, blanks and scans never reach it", extracttest.PDF("ours", ""), fakeFallback{total: 2}, "ours|[no_text_layer]", nil},
		{"nor does a file with a password", extracttest.PDFWithPassword("x", "ours"), fakeFallback{total: 1}, "encrypted", nil},
		{"a run of unmapped pages is one call", pages(lost, lost, good, lost), fakeFallback{total: 4}, "fallback 1|fallback 2|ours|fallback 4", [][2]int{{1, 2}, {4, 4}}},
		{"a damaged page goes to it", pages("(open"), fakeFallback{total: 1}, "fallback 1", [][2]int{{1, 1}}},
		{"a file without structure goes whole", []byte("%PDF-1.4"), fakeFallback{total: 1}, "fallback 1", [][2]int{{0, 0}}},
		{"its failure costs one page", pages(lost, lost, lost), fakeFallback{total: 3, failOn: 2}, "fallback 1|[text_unmapped]|fallback 3", [][2]int{{1, 3}, {3, 3}}},
		{"it cannot call a page with glyphs blank", pages(lost), fakeFallback{total: 1, textless: true, code: docread.CodeNoTextLayer}, "[text_unmapped]", [][2]int{{1, 1}}},
		{"its guesses are not taken", pages(good + "1 0 0 1 0 -50 cm " + lost), fakeFallback{total: 1, code: docread.CodeTextUnmapped}, "ours[text_unmapped]", [][2]int{{1, 1}}},
		{"its silence does not clear a code", pages(at(72, 720, "more than it has") + lost), fakeFallback{total: 1}, "more than it has[text_unmapped]", [][2]int{{1, 1}}},
		{"a page with a hidden layer is not given to it", file(lost, layerOff(objects{6: unmappedFont})), fakeFallback{total: 1}, "[text_unmapped]", nil},
		{"pages that it numbers otherwise are not taken", pages(lost), fakeFallback{total: 7}, "[text_unmapped]", [][2]int{{1, 1}}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := extract(context.Background(), pdf.New(&test.fallback), test.body, docread.PDFRequest{})
			if got != test.want || !slices.Equal(test.fallback.calls, test.calls) {
				t.Errorf("got %q after calls %v, want %q after %v", got, test.fallback.calls, test.want, test.calls)
			}
		})
	}
}

func TestVersionNamesTheFallback(t *testing.T) {
	if got, want := pdf.New(new(fakeFallback)).Version(), pdf.New(nil).Version()+"+fake/2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPageTextIsIndependentOfTheRequest(t *testing.T) {
	all := manyPages("/X Do", inG("<000100020003>Tj"), "", "/X Do"+at(72, 600, "last"))
	all[7] = form("", at(72, 700, "shared"))
	body := extracttest.PDFFromObjects(all)
	e := pdf.New(&fakeFallback{total: 4})
	for i, want := range strings.Split(extract(context.Background(), e, body, docread.PDFRequest{}), "|") {
		if got := extract(context.Background(), e, body, docread.PDFRequest{First: i + 1, Last: i + 1}); got != want {
			t.Errorf("page %d alone is %q, want %q", i+1, got, want)
		}
	}
}

func TestPooledBuffersLeakNothing(t *testing.T) {
	secret := deflate(strings.Repeat(at(72, 700, "secret"), 100))
	// This one opens with a copy from before its own start.
	const reachingBack = "\x78\x01\x03\x3e\x00\x00"
	for range 20 {
		read(file("", objects{4: stream("/Filter/FlateDecode", secret)}))
		if got := read(file("", objects{4: stream("/Filter/FlateDecode", reachingBack)})); got != "[malformed]" {
			t.Fatalf("got %q", got)
		}
	}
}

func BenchmarkExtractPages(b *testing.B) {
	var prose, drawing, ideographs strings.Builder
	for i := range 55 {
		fmt.Fprintf(&prose, "BT/F 10 Tf 72 %d Td[%s]TJ ET\n", 740-12*i, strings.Repeat("(W)80(ater)-280(the)-280(to)-20(matoes)-280", 5))
		ideographs.WriteString(unicodeAt(72, float64(740-12*i), strings.Repeat("日本語の文章です。", 5)))
		drawing.WriteString(strings.Repeat("10.25 20.5 m 30.75 40.125 50.5 60.25 70 80 c S\n", 40))
	}
	for _, c := range []struct{ name, content string }{{"prose", prose.String()}, {"ideographs", ideographs.String()}, {"drawing", drawing.String()}} {
		const pages = 20
		all := manyPages(make([]string, pages)...)
		all[6] = unicodeFont[6]
		for i := range pages {
			all[11+2*i] = stream("/Filter/FlateDecode", deflate(c.content))
		}
		body, e := packed(all, false), pdf.New(nil)
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(pages * len(c.content))) // of content, once inflated
			b.ReportAllocs()
			for b.Loop() {
				if err := e.ExtractPages(b.Context(), body, docread.PDFRequest{}, func(docread.PDFPage) bool { return true }); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
