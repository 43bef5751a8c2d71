package odf_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/docread/docread/internal/testing/readtest"
)

// fuzz puts the fuzzer's markup into a sound package, as its styles and its body.
func fuzz(f *testing.F, kind string, samples []sample) {
	for _, s := range samples {
		f.Add(s.doc.Styles+s.doc.AutomaticStyles, s.doc.Body)
	}
	f.Fuzz(func(t *testing.T, styles, body string) {
		doc := source{Type: kind, Styles: styles, Body: body, Parts: []part{{Name: "Object 1/content.xml", Body: chart}}}
		readtest.Invariants(t, reading(doc.Zip()))
	})
}

func FuzzODT(f *testing.F) { fuzz(f, "text", slices.Concat(textSamples, textMeanings)) }
func FuzzODS(f *testing.F) { fuzz(f, "spreadsheet", slices.Concat(sheetSamples, sheetMeanings)) }
func FuzzODP(f *testing.F) { fuzz(f, "presentation", slices.Concat(slideSamples, slideMeanings)) }

// vocabulary holds start tags that the reader acts on.
var vocabulary = []string{
	"p", "h", `p style-name="Secret"`, `span style-name="Secret"`, `p style-name="Preformatted_20_Text"`, "span", `a href="x"`, `s c="3"`, "tab", "line-break",
	"list", `list style-name="L" continue-numbering="true"`, "list-item", `list-item start-value="2147483647"`, "list-header", `numbered-paragraph level="99"`,
	"table", "table-row", `table-row number-rows-repeated="2"`, "table-cell", `table-cell number-columns-repeated="2"`, "covered-table-cell", "shapes",
	`table-cell value-type="time" time-value="PT1999999H"`, "note", "note-body", "frame", `frame class="title"`, "text-box", "image", "desc", "g",
	"object", `object href="Object 1"`, "math", "mfrac", "msqrt", "mi", "page", "notes", "number",
}

// Mutating bytes seldom gives well-formed markup, so this nests elements at random.
func TestAnyNestingKeepsTheInvariants(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	wrappers := []func(...string) string{
		tag("p"), tag("list"),
		func(s ...string) string { return p(box(s...)) },
		func(s ...string) string { return p(note(s...)) },
		func(s ...string) string { return sheet("T", rows(2, cell(s...))) },
		func(s ...string) string { return sheet("T", row(cells(2, s[0]))) },
	}
	var markup func(depth int) string
	markup = func(depth int) string {
		content := "word "
		for range min(depth, 1+random.IntN(2)) {
			wrap := tag(vocabulary[random.IntN(len(vocabulary))])
			if random.IntN(2) == 0 {
				wrap = wrappers[random.IntN(len(wrappers))]
			}
			content += wrap(markup(depth - 1))
		}
		return content
	}
	styles := outline + numbered(digits, digits) + fmt.Sprintf(secret, "paragraph") + `<style style:name="Preformatted_20_Text" style:family="paragraph"/>`
	for range 40 {
		for _, doc := range []source{
			{Type: "text", Body: markup(8)},
			{Type: "spreadsheet", Body: sheet("S", row(cell(markup(8))))},
			{Type: "presentation", Body: page(box(markup(8)), placeholder("title", markup(4)))},
		} {
			doc.Styles, doc.Parts = styles, []part{{Name: "Object 1/content.xml", Body: chart}}
			readtest.Invariants(t, reading(doc.Zip()))
		}
	}
}
