package sheet_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/formats/xls"
	"github.com/docread/docread/internal/formats/xlsb"
	"github.com/docread/docread/internal/formats/xlsx"
	"github.com/docread/docread/internal/testing/oletest"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/internal/testing/sheettest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

type (
	workbook = extracttest.Workbook
	sheets   = []extracttest.Sheet
	rows     = [][]extracttest.Cell
)

var formats = map[string]func(workbook) (read readtest.Read, size int){
	"xlsx": func(w workbook) (readtest.Read, int) { return zipped(w.XLSX(), "xl/workbook.xml", xlsx.Read) },
	"xlsb": func(w workbook) (readtest.Read, int) { return zipped(w.XLSB(), "xl/workbook.bin", xlsb.Read) },
	"xls": func(w workbook) (readtest.Read, int) {
		file := w.XLS()
		return func(_ context.Context, out *text.Builder) error {
			storage, err := oletest.Open(out, file, readtest.ZipLimits)
			if err != nil {
				return err
			}
			return xls.Read(readtest.Env(out), storage)
		}, len(file)
	},
}

func zipped(file []byte, main string, read func(*format.Env, *opc.Package, *zipguard.File) error) (_ readtest.Read, size int) {
	for _, part := range extracttest.Unzip(file) {
		size += len(part.Body)
	}
	return sheettest.Format{Main: main, Read: read}.Reading(file), size
}

func one(r rows) workbook { return workbook{Sheets: sheets{{Name: "Data", Rows: r}}} }

var (
	long      = strings.Repeat("Łódź 😀 ", 3000) + "end"
	threeTabs = workbook{Sheets: sheets{
		{Name: "Open", Rows: extracttest.Cells([]string{"Alex", "1"})},
		{Name: "Empty"},
		{Name: "Café & more", Hidden: true, Rows: extracttest.Cells([]string{"Sam", "Alex"})},
	}}
	linked = one(rows{{{Value: "Name"}, {Value: "a|b"}}, {}, {{Value: "Robin"}, {Value: "home", Link: "https://example.com/robin"}}})
)

var cases = []struct {
	name    string
	book    workbook
	options text.Options
	want    string
}{
	{name: "sheets come in order, hidden ones too", book: threeTabs, want: "Open\nAlex\t1\n\nEmpty\n\nCafé & more\nSam\tAlex"},
	{name: "a sheet reads the same when started at", book: threeTabs, options: text.Options{Section: 3}, want: "Café & more\nSam\tAlex"},
	{
		name: "empty cells keep their column and empty rows go",
		book: one(extracttest.Cells([]string{"", "a", "", "", "b"}, nil, []string{"c"})),
		want: "Data\n\ta\t\t\tb\nc",
	},
	{
		name: "every kind of value",
		book: one(extracttest.Cells([]string{"-7", "12.34", "0.5", "8.1999999999999993", "4006381333", "TRUE", "FALSE", "#N/A", "'007", "a\r\nb", "_x0041_"})),
		want: "Data\n-7\t12.34\t0.5\t8.2\t4006381333\tTRUE\tFALSE\t#N/A\t007\ta b\t_x0041_",
	},
	{
		name: "a formula shows its result",
		book: one(rows{{{Value: "42", Formula: true}, {Value: "HARBOUR DEPOT", Formula: true}, {Value: "#DIV/0!", Formula: true}, {Value: "TRUE", Formula: true}}}),
		want: "Data\n42\tHARBOUR DEPOT\t#DIV/0!\tTRUE",
	},
	{
		name: "cells read as displayed",
		book: one(rows{{
			{Value: "0.125", Format: "0.0%"}, {Value: "2480.5", Format: `"$"#,##0.00`}, {Value: "45352.604166666664", Format: "m/d/yy h:mm"},
			{Value: "9", Format: ";;;"}, {Value: "Sam", Format: `"Dear "@`},
		}}),
		want: "Data\n12.5%\t$2,480.50\t2024-03-01 14:30\t\tDear Sam",
	},
	{
		name: "dates from 1904",
		book: workbook{Date1904: true, Sheets: sheets{{Rows: rows{{{Value: "43890", Format: "d-mmm-yy"}}}}}},
		want: "Sheet1\n2024-03-01",
	},
	{
		name: "long text spans records",
		book: one(rows{{{Value: long}, {Value: "next"}, {Value: long, Formula: true}}}),
		want: "Data\n" + long + "\tnext\t" + long,
	},
	{name: "plain text has no link targets", book: linked, want: "Data\nName\ta|b\nRobin\thome"},
	{
		name: "Markdown has a table and links", book: linked, options: text.Options{Style: text.StyleMarkdown},
		want: "[Sheet 1]\n\n## Data\n\n| Name | a\\|b |\n| --- | --- |\n| Robin | [home](https://example.com/robin) |",
	},
}

func TestEveryFormatReadsAlike(t *testing.T) {
	for format, save := range formats {
		for _, c := range cases {
			t.Run(format+"/"+c.name, func(t *testing.T) {
				read, _ := save(c.book)
				if got := readtest.Render(c.options, read); got.Text != c.want || got.Err != nil || got.Notes != nil {
					t.Errorf("got %.300q, %v, %q; want %.300q", got.Text, got.Err, got.Notes, c.want)
				}
				readtest.Invariants(t, read)
			})
		}
	}
}

func TestCutNamesTheSheets(t *testing.T) {
	for format, save := range formats {
		read, _ := save(threeTabs)
		got := readtest.Render(text.Options{Limit: 7}, read)
		want := "[the rest of sheets 1 to 3 of 3 left out; continue at offset 7] [{sheet 1 Open 0 7 }]"
		if fmt.Sprint(got.Notes, got.Sections) != want || got.Err != nil {
			t.Errorf("%s: got %v %v, %v", format, got.Notes, got.Sections, got.Err)
		}
	}
}

// ledger is a seeded sheet of names, dates and amounts.
func ledger(count int) workbook {
	random := rand.New(rand.NewPCG(1, 2))
	all := make(rows, count)
	for i := range all {
		all[i] = []extracttest.Cell{
			{Value: fmt.Sprint("Order ", i)},
			{Value: []string{"Alex", "Sam", "Robin", ""}[random.IntN(4)]},
			{Value: fmt.Sprint(45000 + random.IntN(900)), Format: "d-mmm-yy"},
			{Value: fmt.Sprint(float64(random.IntN(1e6)-5e5) / 100), Format: "#,##0.00;(#,##0.00)"},
			{Value: fmt.Sprint(random.NormFloat64()), Formula: true},
		}
	}
	return one(all)
}

func TestManyCellsReadAlike(t *testing.T) {
	const count = 8000
	book, texts := ledger(count), map[string]bool{}
	for format, save := range formats {
		read, _ := save(book)
		got := readtest.Render(text.Options{}, read)
		if got.Err != nil || !strings.Contains(got.Text, fmt.Sprintf("\nOrder %d\t", count-1)) {
			t.Errorf("%s lacks its last row: %v", format, got.Err)
		}
		texts[got.Text] = true
	}
	if len(texts) != 1 {
		t.Errorf("%d different texts", len(texts))
	}
}

func TestALongWorkbookReadsInLittleMemory(t *testing.T) {
	const count = 200
	var book workbook
	for i := range count {
		var linked rows
		for range 20 {
			linked = append(linked, []extracttest.Cell{{Value: "Robin", Link: "https://example.com/robin"}, {Value: "7", Format: "0.00"}})
		}
		book.Sheets = append(book.Sheets, extracttest.Sheet{Name: fmt.Sprint("Week ", i), Rows: linked})
	}
	for format, save := range formats {
		read, _ := save(book)
		got := readtest.RenderWithin(512<<10, text.Options{Style: text.StyleMarkdown}, read)
		if n := strings.Count(got.Text, "[Robin]("); n != 20*count || got.Err != nil {
			t.Errorf("%s: %d links, %v", format, n, got.Err)
		}
	}
}

// Wherever the memory runs out, the reading ends without a panic and without other text.
func TestTheTextDoesNotDependOnTheMemoryLimit(t *testing.T) {
	book := workbook{Sheets: append(ledger(20).Sheets, extracttest.Sheet{Name: "Links", Rows: linked.Sheets[0].Rows})}
	for format, save := range formats {
		read, _ := save(book)
		whole := readtest.Render(text.Options{}, read)
		for memory := int64(0); ; memory += 64 {
			got := readtest.RenderWithin(memory, text.Options{}, read)
			if got.Err == nil && got.Text == whole.Text {
				break
			}
			if !errors.Is(got.Err, fault.ErrMemory) || !strings.HasPrefix(whole.Text, got.Text) {
				t.Fatalf("%s within %d bytes: got %q, %v", format, memory, got.Text, got.Err)
			}
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, count := range []int{20, 20000} {
		for _, format := range []string{"xlsx", "xlsb", "xls"} {
			b.Run(fmt.Sprintf("%s/%d rows", format, count), func(b *testing.B) {
				read, size := formats[format](ledger(count))
				b.SetBytes(int64(size))
				b.ReportAllocs()
				for b.Loop() {
					readtest.Render(text.Options{}, read)
				}
			})
		}
	}
}
