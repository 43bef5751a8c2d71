package snapshot

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strings"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

var workbook = extracttest.Workbook{Sheets: []extracttest.Sheet{
	{Name: "Fares", Rows: [][]extracttest.Cell{
		{{Value: "Ticket | kind", Link: "https://example.com/fares"}, {}, {Value: "Łódź\nline"}, {Value: "'007"}},
		{{Value: "1234.5", Format: "$#,##0.00"}, {Value: "0.125", Format: "0.0%"}, {Value: "-3", Format: "0;(0)"}, {Value: "2.75", Format: "# ?/?"}},
		{{Value: "45810", Format: "d-mmm-yy"}, {Value: "45810.78125", Format: "m/d/yy h:mm"}, {Value: "0.5001", Format: "h:mm:ss"}, {Value: "1.25", Format: "[h]:mm"}},
		{{Value: "42", Formula: true}, {Value: "Sold out", Formula: true}, {Value: "FALSE"}, {Value: "#N/A", Formula: true}},
		{{Value: "0.30000000000000004"}, {Value: "123456", Format: "0.00E+00"}},
	}},
	{Name: "Empty"},
	{Name: "Hidden crew", Hidden: true, Rows: extracttest.Cells([]string{"", "Robin"})},
}}

func excelFixtures() []fixture {
	small := extracttest.XLSX([]string{"Sam", "6"})
	from1904 := extracttest.Workbook{Date1904: true, Sheets: []extracttest.Sheet{{Rows: [][]extracttest.Cell{{{Value: "44348", Format: "d-mmm-yy"}}}}}}
	const main = "spreadsheetml.sheet"
	return []fixture{
		{name: "xlsx-cells", file: workbook.XLSX()},
		{name: "xlsx-shapes", file: xlsxShapes()},
		{name: "xlsx-1904", file: from1904.XLSX()},
		variant("xlsx-as-xlsm", small, main, microsoftType+"excel.sheet.macroEnabled"),
		variant("xlsx-as-xltx", small, main, officeType+"spreadsheetml.template"),
		variant("xlsx-as-xltm", small, main, microsoftType+"excel.template.macroEnabled"),
		variant("xlsx-as-xlam", small, main, microsoftType+"excel.addin.macroEnabled"),
		{name: "xlsb-cells", file: workbook.XLSB()},
		{name: "xlsb-shapes", file: xlsbShapes()},
		{name: "xlsb-1904", file: from1904.XLSB()},
		{name: "xls-cells", file: workbook.XLS()},
		{name: "xls-from-sheet-3", file: workbook.XLS(), request: docread.Request{Section: 3}},
		{name: "xls-shapes", file: xlsShapes()},
		{name: "xls-1904", file: from1904.XLS()},
		{name: "xls-default-password", file: xlsObfuscated(defaultPasswordVerifier)},
		{name: "xls-encrypted", file: xlsObfuscated(0x1234)},
		{name: "xls-biff5", file: extracttest.OLE(part{Name: "Book", Body: biffBook(biff5, biff(biffCodePage, uint16s(1251)), "\x04Crew",
			biff(biffLabel, uint16s(0, 0, 0, 5)+"\xcf\xe0\xf0\xee\xec")+biffNumberIn(1, 6.5))})},
		{name: "xls-biff4", file: biffSingleSheet(biffBOF4, biff(biffLabel, uint16s(0, 0, 0, 3)+"Sam")+biffNumberIn(1, 4))},
		{name: "xls-biff3", file: biffSingleSheet(biffBOF3, biff(biffLabel, uint16s(0, 0, 0, 3)+"Sam")+biffNumberIn(1, 3))},
		{name: "xls-biff2", file: biffSingleSheet(biffBOF2, biff(biffLabel2, zeros(7)+"\x03Sam")+biff(biffInteger2, uint16s(0, 1)+zeros(3)+uint16s(2)))},
	}
}

func relationship(id, kind, target string) string {
	return `<Relationship Id="` + id + `" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/` + kind + `" Target="` + target + `"/>`
}

// withDrawing gives the sheet of the given file name a shape, a chart and a comment.
func withDrawing(archive []byte, sheet, content string) []byte {
	return extracttest.WithParts(archive,
		part{Name: "xl/worksheets/" + sheet, Body: content},
		part{Name: "xl/worksheets/_rels/" + sheet + ".rels", Body: element("Relationships",
			relationship("d", "drawing", "../drawing.xml"), relationship("c", "comments", "../comments.xml"))},
		part{Name: "xl/drawing.xml", Body: element("xdr:wsDr", lines(
			element("xdr:twoCellAnchor", "<xdr:from><xdr:col>3</xdr:col></xdr:from>", element("xdr:sp", element("xdr:txBody", aText("In a shape")))),
			element("xdr:twoCellAnchor", `<xdr:graphicFrame><c:chart r:id="chart"/></xdr:graphicFrame>`),
		))},
		part{Name: "xl/_rels/drawing.xml.rels", Body: element("Relationships", relationship("chart", "chart", "chart.xml"))},
		part{Name: "xl/chart.xml", Body: chartPart},
		part{Name: "xl/comments.xml", Body: `<comments><comment ref="A1"><text><t>OMITTED comment</t></text></comment></comments>`},
	)
}

func xlsxShapes() []byte {
	file := withDrawing(extracttest.XLSX(), "sheet1.xml", `<worksheet><sheetData>
<row r="1"><c t="inlineStr"><is><t>港</t><rPh><t>OMITTED guide</t></rPh></is></c><c t="inlineStr"><is><t>OMITTED merged</t></is></c><c><f>OMITTED()</f><v>42</v></c></row>
<row r="9"><c r="AZ9"><v>7</v></c></row>
</sheetData><mergeCells><mergeCell ref="A1:B1"/></mergeCells>
<headerFooter><oddHeader>OMITTED print header</oddHeader></headerFooter><drawing r:id="d"/></worksheet>`)
	file = edited(file, "xl/_rels/workbook.xml.rels", "</Relationships>", relationship("x", "externalLink", "externalLinks/externalLink1.xml")+"</Relationships>")
	return extracttest.WithParts(file, part{
		Name: "xl/externalLinks/externalLink1.xml",
		Body: `<externalLink><externalBook><sheetData><row><cell t="str"><v>OMITTED cache</v></cell></row></sheetData></externalBook></externalLink>`,
	})
}

func xlsbShapes() []byte {
	const brtRowHdr, brtCellSt, brtEndSheet, brtMergeCell, brtDrawing = 0, 6, 130, 176, 550 // [MS-XLSB] 2.3
	record := func(kind uint64, data string) string {
		return string(binary.AppendUvarint(binary.AppendUvarint(nil, kind), uint64(len(data)))) + data
	}
	cell := func(column int, text string) string {
		return record(brtCellSt, uint32s(column, 0, len(text))+utf16LE(text))
	}
	return withDrawing(extracttest.XLSB(), "sheet1.bin", record(brtRowHdr, zeros(17))+cell(0, "Route")+cell(1, "OMITTED merged")+cell(2, "Crew")+
		record(brtMergeCell, uint32s(0, 0, 0, 1))+record(brtDrawing, uint32s(1)+utf16LE("d"))+record(brtEndSheet, ""))
}

// The records of [MS-XLS] 2.3, and of the versions before it.
const (
	biffInteger2   = 0x0002
	biffLabel2     = 0x0004
	biffBOF2       = 0x0009
	biffEOF        = 0x000A
	biffHeader     = 0x0014
	biffFilePass   = 0x002F
	biffContinue   = 0x003C
	biffCodePage   = 0x0042
	biffObj        = 0x005D
	biffBoundSheet = 0x0085
	biffMergeCells = 0x00E5
	biffTxO        = 0x01B6
	biffNumber     = 0x0203
	biffLabel      = 0x0204
	biffBOF3       = 0x0209
	biffBOF4       = 0x0409
	biffBOF        = 0x0809
	biffSeriesText = 0x100D
	biffSIIndex    = 0x1065

	biff5, biff8                          = 0x0500, 0x0600
	biffGlobals, biffWorksheet, biffChart = 0x05, 0x10, 0x20
)

func biff(kind int, data string) string { return uint16s(kind, len(data)) + data }

func biffString(text string) string { return uint16s(len(text)) + "\x00" + text }

func biffLabelAt(row, column int, text string) string {
	return biff(biffLabel, uint16s(row, column, 0)+biffString(text))
}

func biffNumberIn(column int, value float64) string {
	return biff(biffNumber, uint16s(0, column, 0)+string(binary.LittleEndian.AppendUint64(nil, math.Float64bits(value))))
}

func biffSubstream(version, kind int, records ...string) string {
	return biff(biffBOF, uint16s(version, kind)+zeros(12)) + strings.Join(records, "") + biff(biffEOF, "")
}

// biffBook lays out a workbook of one sheet, whose name is as the version stores it.
func biffBook(version int, globals, name, cells string) string {
	head := func(position int) string {
		return biffSubstream(version, biffGlobals, globals, biff(biffBoundSheet, uint32s(position)+zeros(2)+name))
	}
	return head(len(head(0))) + biffSubstream(version, biffWorksheet, cells)
}

func biffSingleSheet(bof int, cells string) []byte {
	return []byte(biff(bof, uint16s(0, biffWorksheet, 0)) + cells + biff(biffEOF, ""))
}

func xlsShapes() []byte {
	const textBox, comment = 0x06, 0x19
	const values, categories = 1, 2
	object := func(kind int, text string) string {
		return biff(biffObj, uint16s(0x15, 0x12, kind)+zeros(20)) + biff(biffTxO, zeros(10)+uint16s(len(text), 16)+zeros(4)) +
			biff(biffContinue, "\x00"+text) + biff(biffContinue, zeros(16))
	}
	chart := biffSubstream(biff8, biffChart, biff(biffSeriesText, zeros(2)+"\x09\x00Crossings"),
		biff(biffSIIndex, uint16s(values)), biffNumberIn(0, 9999),
		biff(biffSIIndex, uint16s(categories)), biffLabelAt(0, 0, "Spring"), biffLabelAt(1, 0, "Autumn"))
	sheet := biff(biffHeader, biffString("OMITTED print header")) + biffLabelAt(0, 0, "Route") + biffLabelAt(0, 1, "OMITTED merged") + biffLabelAt(0, 2, "Crew") +
		object(textBox, "In a shape") + object(comment, "OMITTED comment") + chart + biff(biffMergeCells, uint16s(1, 0, 0, 0, 1))
	return extracttest.OLE(part{Name: "Workbook", Body: biffBook(biff8, "", "\x04\x00Crew", sheet)})
}

const defaultPasswordKey, defaultPasswordVerifier = 0xB359, 0x9A0A

// xlsObfuscated hides a workbook under Excel's default password with the XOR
// method of [MS-OFFCRYPTO] 2.3.7. Another verifier claims another password.
func xlsObfuscated(verifier int) []byte {
	const padded = "VelvetSweatshop\xbb"
	key := uint16s(defaultPasswordKey)
	stream := []byte(biffBook(biff8, biff(biffFilePass, uint16s(0, defaultPasswordKey, verifier)), "\x04\x00Crew", biffLabelAt(0, 0, "Sam sails at six.")))
	for start := 0; start < len(stream); {
		kind, size := int(binary.LittleEndian.Uint16(stream[start:])), int(binary.LittleEndian.Uint16(stream[start+2:]))
		start += 4
		inTheClear := map[int]int{biffBOF: size, biffFilePass: size, biffBoundSheet: 4}[kind]
		for at := start + inTheClear; at < start+size; at++ {
			i := (at + size) % len(padded)
			stream[at] = bits.RotateLeft8(stream[at]^bits.RotateLeft8(padded[i]^key[i%2], 2), -3)
		}
		start += size
	}
	return extracttest.OLE(part{Name: "Workbook", Body: string(stream)})
}
