package xlsb

import (
	"encoding/binary"
	"errors"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/internal/testing/sheettest"
	"github.com/docread/docread/text"
)

// The tests of package sheet hold this format to the text of the others.

const sheetPart = "xl/worksheets/sheet1.bin"

var base = extracttest.WithParts(
	extracttest.Workbook{Sheets: []extracttest.Sheet{
		{Name: "A", Rows: [][]extracttest.Cell{{{Value: "Alex", Link: "https://example.com/"}, {Value: "0.5", Format: "0%"}, {Value: "Sam", Formula: true}}}},
		{Name: "B", Rows: extracttest.Cells([]string{"2"})},
	}}.XLSB(),
	extracttest.Part{Name: "xl/worksheets/_rels/sheet1.bin.rels", Body: `<Relationships><Relationship Id="d" Type="/drawing" Target="../d.xml"/>` +
		`<Relationship Id="rId1" Type="/hyperlink" Target="https://example.com/" TargetMode="External"/></Relationships>`},
	extracttest.Part{Name: "xl/d.xml", Body: `<wsDr><sp><txBody><p><r><t>Check stock</t></r></p></txBody></sp></wsDr>`},
)

var reading = sheettest.Format{Main: "xl/workbook.bin", Read: Read}

func record(kind uint64, data string) string {
	return string(binary.AppendUvarint(binary.AppendUvarint(nil, kind), uint64(len(data)))) + data
}

func u32(n uint32) string { return string(le.AppendUint32(nil, n)) }

func wide(s string) string {
	return u32(uint32(len(s))) + strings.Join(strings.Split(s, ""), "\x00") + "\x00"
}

func TestRecords(t *testing.T) {
	row, end := record(brtRowHdr, u32(0)), record(brtEndSheet, "")
	seven := record(brtCellRk, u32(0)+u32(0)+u32(7<<2|2))
	longest := strings.Repeat("a", 32767)
	for _, c := range []struct {
		name, sheet, want string
		err               error
	}{
		{"short cells follow the last", row + seven + record(brtShortBlank, u32(0)) + record(brtShortIsst, u32(0)+u32(0)) + end, "\n7\t\tAlex", nil},
		{"text in the cell", row + record(brtCellSt, u32(0)+u32(0)+wide("Sam")) + record(brtCellRString, u32(1)+u32(0)+"\x01"+wide("Robin")+u32(0)) + end, "\nSam\tRobin", nil},
		{"the longest text", row + record(brtFmlaString, u32(0)+u32(0)+wide(longest)+strings.Repeat("f", 16000)) + end, "\n" + longest, nil},
		{"a large unknown record is passed over", row + record(1000, strings.Repeat("x", 3*maxRecord)) + seven + end, "\n7", nil},
		{"shapes follow the cells", row + seven + record(brtDrawing, wide("d")) + end, "\n7\nCheck stock", nil},
		{"merged cells hide what they cover", row + seven + record(brtShortIsst, u32(0)+u32(0)) + record(brtMergeCell, u32(0)+u32(0)+u32(0)+u32(1)) + end, "\n7", nil},
		{"a sheet without its end", row + seven, "\n7", fault.ErrMalformed},
		{"a record cut short", row + seven + seven[:9], "\n7", fault.ErrMalformed},
		{"a cell without its value", row + seven + record(brtCellReal, u32(1)+u32(0)) + end, "\n7", fault.ErrMalformed},
		{"a string longer than its record", row + record(brtCellSt, u32(0)+u32(0)+u32(1<<31)) + end, "", fault.ErrMalformed},
		{"a size without end", row + "\x02\xff\xff\xff\xff\xff", "", fault.ErrMalformed},
	} {
		got := readtest.Render(text.Options{}, reading.Reading(extracttest.WithParts(base, extracttest.Part{Name: sheetPart, Body: c.sheet})))
		if want := "A" + c.want + "\n\nB\n2"; got.Text != want || !errors.Is(got.Err, c.err) {
			t.Errorf("%s: got %.80q, %v; want %.80q, %v", c.name, got.Text, got.Err, want, c.err)
		}
	}
}

func TestRunsHaveFonts(t *testing.T) {
	font := func(script uint32) string {
		return record(brtFont, u32(0)+u32(400|script<<16)+strings.Repeat("\x00", fontNameAt-8)+wide("Arial"))
	}
	sheet := record(brtRowHdr, u32(0)) + record(brtCellRString, u32(0)+u32(0)+"\x01"+wide("106 m")+u32(2)+u32(2|1<<16)+u32(3)) + record(brtEndSheet, "")
	file := extracttest.WithParts(base, extracttest.Part{Name: sheetPart, Body: sheet}, extracttest.Part{Name: "xl/styles.bin", Body: font(0) + font(1)})
	if got := readtest.Render(text.Options{}, reading.Reading(file)); got.Text != "A\n10⁶ m\n\nB\n2" || got.Err != nil {
		t.Errorf("got %q, %v", got.Text, got.Err)
	}
}

func TestACellsTextIsHeld(t *testing.T) {
	cell := func(s string) string { return record(brtCellSt-brtCellBlank+brtShortBlank, u32(0)+wide(s)) }
	sheet := record(brtRowHdr, u32(0)) + cell("Alex") + cell("Sam") + cell(strings.Repeat("a", 32767))
	got := readtest.RenderWithin(128<<10, text.Options{}, reading.Reading(extracttest.WithParts(base, extracttest.Part{Name: sheetPart, Body: sheet})))
	if got.Text != "A\nAlex\tSam" || !errors.Is(got.Err, fault.ErrMemory) {
		t.Errorf("got %.40q, %v", got.Text, got.Err)
	}
}

func FuzzRead(f *testing.F) { reading.Fuzz(f, base) }
