package pdf_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/pdf"
)

const smallMemory = 1 << 20

// numbered joins format with each number below n.
func numbered(format string, n int) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

// readWithin returns the text of each page, as part of a call that has the given memory.
func readWithin(t *testing.T, memory int64, e *pdf.Extractor, body []byte) (pages []string, err error) {
	t.Helper()
	call := budget.New(t.Context(), budget.Limits{Memory: memory, Unpacked: budget.Unlimited})
	err = e.ExtractPages(call.Shared(), body, docread.PDFRequest{}, func(page docread.PDFPage) bool {
		pages = append(pages, page.Text)
		return true
	})
	if left := memory - call.Room(); left != 0 {
		t.Errorf("%d bytes are still held", left)
	}
	return pages, err
}

func TestMemoryIsHeld(t *testing.T) {
	// The first page says "kept", and the second, object 12, has the content.
	second := func(content string, changes objects) []byte {
		all := manyPages(at(72, 700, "kept"), content)
		maps.Copy(all, changes)
		return extracttest.PDFFromObjects(all)
	}
	withFont := func(keys, data string) []byte {
		return second(inG("<0001>Tj"), objects{6: "<</Subtype/Type0/Encoding/Identity-H" + keys + ">>", 7: stream("", data)})
	}
	flat := stream("/Filter/FlateDecode", deflate(strings.Repeat(" ", 200_000)))
	tests := []fileCase{
		{"the page tree", file("", objects{2: "<</Kids[" + strings.Repeat("3 0 R ", 40_000) + "]>>"}), ""},
		{"the repair scan", []byte("%PDF-1.4\n" + numbered("%d00 0 obj null ", 2000)), ""},
		{"the free objects of a table", []byte("%PDF-1.4\nxref 1 300000 " + strings.Repeat("1 0 f ", 300_000) + "startxref 9"), ""},
		{"an object stream", packed(onePage("", objects{9: "(" + strings.Repeat("a", 600_000) + ")"}), false), ""},
		{"a dictionary", second("", objects{12: "<</Resources<<" + strings.Repeat("/A 1", 30_000) + ">>>>"}), "kept"},
		{"a decoded stream", second("", objects{13: stream("/Filter/FlateDecode", deflate(strings.Repeat(" ", 2<<20)))}), "kept"},
		{"joined streams", second("", objects{12: "<</Contents[" + strings.Repeat("13 0 R ", 10) + "]>>", 13: flat}), "kept"},
		{"operands", second(strings.Repeat("1 ", 60_000), nil), "kept"},
		{"an escaped string", second("<"+strings.Repeat(" ", 2<<20)+">Tj", nil), "kept"},
		{"names of fonts", second(numbered("/N%d 1 Tf ", 20_000), nil), "kept"},
		{"a CMap", withFont("/ToUnicode 7 0 R", "beginbfchar"+strings.Repeat("<01><41>", 60_000)), "kept"},
		{"widths", withFont("/DescendantFonts[<</W["+strings.Repeat("1 1 1 ", 80_000)+"]>>]", ""), "kept"},
		{"glyphs", second(at(72, 700, strings.Repeat("ab", 30_000)), nil), "kept"},
		{"their layout", second(numbered("BT/F 1 Tf 72 %d Td(a)Tj ET ", 12_000), nil), "kept"},
		{"replacement text", second(strings.Repeat("/Span/P BDC"+at(72, 700, "a")+"EMC ", 100), objects{8: "<</ActualText(" + strings.Repeat("a", 20_000) + ")>>"}), "kept"},
		{"a field's value", second("", objects{12: "<</Annots[<</Subtype/FreeText/Rect[0 0 9 9]/Contents(" + strings.Repeat("\n", 400_000) + ")>>]>>"}), "kept"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			pages, err := readWithin(t, smallMemory, pdf.New(nil), test.body)
			if !errors.Is(err, fault.ErrMemory) || !errors.Is(err, docread.CodeResourceExceeded) || append(pages, "")[0] != test.want {
				t.Errorf("got %.20q, %v; want %q and the limit on memory", pages, err, test.want)
			}
		})
	}
}

func TestLongFilesFitInLittleMemory(t *testing.T) {
	const count = 300
	long := func(content string, change func(all objects, page int)) objects {
		all := manyPages(slices.Repeat([]string{content}, count)...)
		for i := 0; change != nil && i < count; i++ {
			change(all, 10+2*i)
		}
		return all
	}
	withKeys := func(keys string) func(objects, int) {
		return func(all objects, page int) { all[page] = strings.TrimSuffix(all[page], ">>") + keys + ">>" }
	}
	line := at(72, 700, strings.Repeat("Alex and Sam ", 400))
	inObjectStreams := long(line, func(all objects, page int) {
		withKeys(fmt.Sprintf("/Resources %d 0 R", 1000+page))(all, page)
		all[page+2000] = stream("/Type/ObjStm/N 1/First 7/Filter/FlateDecode",
			deflate(fmt.Sprintf("%d 0 <</Font<</F 5 0 R>>>>", 1000+page)+strings.Repeat(" ", 10_000)))
	})
	tests := []struct {
		name string
		all  objects
	}{
		{"a font on each page", long(line, withKeys("/Resources<</Font<</F"+helvetica+">>>>"))},
		{"a large dictionary on each page", long(line, withKeys(numbered("/K%d 1", 300)))},
		{"a field on each page", long("", withKeys("/Annots[<</Subtype/Widget/FT/Tx/Rect[0 0 9 9]/V("+strings.Repeat("a", 5000)+")>>]"))},
		{"an object stream for each page", inObjectStreams},
		{"pages that wait for the fallback", long(at(72, 700, strings.Repeat("Robin ", 700))+"(", nil)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			body, e := extracttest.PDFFromObjects(test.all), pdf.New(&fakeFallback{total: count})
			want, _ := readWithin(t, budget.DefaultMemory, e, body)
			if got, err := readWithin(t, smallMemory, e, body); err != nil || len(got) != count || got[count-1] == "" || !slices.Equal(got, want) {
				t.Errorf("got %d pages, %v; want the same %d as with more memory", len(got), err, count)
			}
		})
	}
}

func TestPageThatLacksMemoryIsLeftOut(t *testing.T) {
	body := file(at(72, 700, "part")+at(72, -99, strings.Repeat("ab", 100_000)), nil)
	req := docread.PDFRequest{Limits: docread.Limits{MaxMemoryBytes: smallMemory}}
	if got, want := extract(t.Context(), pdf.New(nil), body, req), "resource_exceeded"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLargeDictionaryIsSplitOnce(t *testing.T) {
	// Splitting it for each annotation would use up the allowance of work.
	changes := objects{3: page("/Annots[" + strings.Repeat("9 0 R ", 1000) + "]"), 9: "<</A[" + strings.Repeat(" ", 1<<20) + "]>>"}
	if got := read(file(at(72, 700, "kept"), changes)); got != "kept" {
		t.Errorf("got %q", got)
	}
}

func TestSpaceAfterANumberIsCharged(t *testing.T) {
	changes := objects{3: page("/Annots[" + strings.Repeat("9 0 R ", 1000) + "]"), 9: "1" + strings.Repeat(" ", 1<<20)}
	if got := read(file(at(72, 700, "kept"), changes)); got != "kept|resource_exceeded" {
		t.Errorf("got %q", got)
	}
}

func TestShortStreamAfterALongOneNeedsNoCopy(t *testing.T) {
	long := stream("/Filter/FlateDecode", deflate(strings.Repeat(" ", 5<<20)+at(72, 700, "kept")))
	body := file("", objects{3: strings.Replace(page(""), "/Contents 4 0 R", "/Contents[20 0 R 21 0 R 22 0 R]", 1), 20: stream("", "q"), 21: long, 22: stream("", "Q")})
	if pages, err := readWithin(t, 16<<20, pdf.New(nil), body); err != nil || !slices.Equal(pages, []string{"kept"}) {
		t.Errorf("got %q, %v", pages, err)
	}
}

// A converter stands for a fallback that turns a PDF into a Word file and reads that.
type converter struct{ fakeFallback }

func (*converter) ExtractPages(ctx context.Context, _ []byte, _ docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	result := docread.New(nil).Read(ctx, "", "", extracttest.DOCX("converted"), 100)
	yield(docread.PDFPage{Number: 1, Total: 1, Text: result.Text, Code: result.Code})
	return nil
}

func TestFallbackMayOpenArchives(t *testing.T) {
	result := docread.New(pdf.New(&converter{})).Read(t.Context(), "", "", []byte("%PDF-1.4\n"), 100)
	if !strings.Contains(result.Text, "converted") || result.Code != "" {
		t.Errorf("got %q, %q", result.Text, result.Code)
	}
}

// A hungry fallback needs more memory than the call has.
type hungry struct{ fakeFallback }

func (*hungry) ExtractPages(ctx context.Context, _ []byte, _ docread.PDFRequest, _ func(docread.PDFPage) bool) error {
	b := budget.From(ctx, budget.Unlimited)
	b.Hold(budget.DefaultMemory + 1)
	return b.Err()
}

func TestAFallbackThatLacksMemoryEndsTheText(t *testing.T) {
	body := file(at(72, 700, "Alex")+"(open", nil)
	got := docread.New(pdf.New(&hungry{})).Read(t.Context(), "", "", body, 100)
	if got.Text != "" || got.Code != docread.CodeResourceExceeded {
		t.Errorf("got %+v", got)
	}
}
