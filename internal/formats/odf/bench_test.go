package odf_test

import (
	"strings"
	"testing"

	"github.com/docread/docread/text"
)

func BenchmarkRead(b *testing.B) {
	const markupBytes = 2 << 20
	fill := func(markup string) string { return strings.Repeat(markup, markupBytes/len(markup)) }
	prose := styled("p", "P1", "Alex and Sam walked to the harbour, ", styled("span", "T1", "where Robin waited"), " with the boat.")
	number := tag(`table:table-cell office:value-type="float" office:value="1234.5"`)(p("1,234.50"))
	for name, doc := range map[string]source{
		"odt": {Type: "text", Body: fill(heading(1, "Harbour") + prose + prose + sublist(item(prose)))},
		"ods": {Type: "spreadsheet", Body: sheet("S", fill(row(cell(p("Alex")), number, afternoon, cells(1000, ""))))},
		"odp": {Type: "presentation", Body: fill(page(placeholder("title", p("Harbour")), box(sublist(item(prose), item(prose)))))},
	} {
		file := doc.Zip()
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(doc.Body)))
			b.ReportAllocs()
			for b.Loop() {
				if got := render(text.Options{}, file); got.Err != nil {
					b.Fatal(got.Err)
				}
			}
		})
	}
}
