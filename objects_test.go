package docread_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

type (
	part    = extracttest.Part
	related = extracttest.RelatedPart
)

func compound(parts ...part) string { return string(extracttest.OLE(parts...)) }

// within moves streams into a storage.
func within(storage string, parts ...part) []part {
	var moved []part
	for _, p := range parts {
		moved = append(moved, part{Name: storage + "/" + p.Name, Body: p.Body})
	}
	return moved
}

func wordStreams(line string) []part {
	return extracttest.Word97{Body: []extracttest.Word97Run{{Text: line + "\r"}}}.Streams()
}

func docWith(pool ...[]part) string {
	return compound(append(wordStreams("Host"), within("ObjectPool", slices.Concat(pool...)...)...)...)
}

// docxWith embeds one object of a class, by the name of its part.
func docxWith(progID, name, content string) string {
	return string(extracttest.Word{
		Body:    `<w:p><w:r><w:t>Host</w:t><w:object><o:OLEObject ProgID="` + progID + `" r:id="o"/></w:object></w:r></w:p>`,
		Related: []related{{ID: "o", Kind: "oleObject", Target: "embeddings/" + name, Body: content}},
	}.Zip())
}

func rtfWith(source string) string { return string(extracttest.RTFFromSource("Host" + source)) }

func relationships(source string, kindsAndTargets ...string) part {
	var body strings.Builder
	for i := 0; i < len(kindsAndTargets); i += 2 {
		fmt.Fprintf(&body, `<Relationship Id="r%d" Type="/%s" Target="%s"/>`, i/2, kindsAndTargets[i], kindsAndTargets[i+1])
	}
	slash := strings.LastIndexByte(source, '/')
	return part{Name: source[:slash] + "/_rels" + source[slash:] + ".rels", Body: "<Relationships>" + body.String() + "</Relationships>"}
}

// bookWith puts a text file and a chart on the first of two sheets, which declare declares.
func bookWith(save func(extracttest.Workbook) []byte, extension string, declare func(sheet string) string) string {
	file := save(extracttest.Workbook{Sheets: []extracttest.Sheet{{Name: "A"}, {Name: "B", Rows: extracttest.Cells([]string{"Host"})}}})
	parts, name := extracttest.Unzip(file), "xl/worksheets/sheet1"+extension
	sheet := parts[slices.IndexFunc(parts, func(p part) bool { return p.Name == name })]
	return string(extracttest.WithParts(file, part{Name: name, Body: declare(sheet.Body)},
		relationships(name, "package", "../embeddings/a.txt", "oleObject", "../embeddings/chart.bin"),
		part{Name: "xl/embeddings/a.txt", Body: "Sam"}, part{Name: "xl/embeddings/chart.bin", Body: "no"}))
}

func declareInXLSX(sheet string) string {
	return strings.Replace(sheet, "</worksheet>", `<oleObjects><oleObject progId="MSGraph.Chart.8" r:id="r1"/></oleObjects></worksheet>`, 1)
}

func declareInXLSB(sheet string) string {
	wide := func(s string) string {
		return string(binary.LittleEndian.AppendUint32(nil, uint32(len(s)))) + strings.Join(strings.Split(s, ""), "\x00") + "\x00"
	}
	record := strings.Repeat("\x00", 14) + wide("MSGraph.Chart.8") + wide("r1")
	return "\xff\x04" + string(rune(len(record))) + record + sheet
}

type objectCase struct {
	name, body string
	section    int
	listed     string // without Attachments: each path and the end of its type
	read       string // with it: each path and its code
	want       string // the words with it
	note       string // a clause of the note either way
}

func packageObjectCases() []objectCase {
	packed, book := extracttest.PackedFile(`C:\Users\alex\crew.txt`, "Sam"), string(extracttest.XLSX([]string{"Sam"}))
	xlsx, xlsb := bookWith(extracttest.Workbook.XLSX, ".xml", declareInXLSX), bookWith(extracttest.Workbook.XLSB, ".bin", declareInXLSB)
	slide := func(progID, name string) extracttest.PowerPointSlide {
		return extracttest.PowerPointSlide{
			Shapes:  `<p:graphicFrame><p:oleObj progId="` + progID + `" r:id="o"/></p:graphicFrame>`,
			Related: []related{{ID: "o", Kind: "package", Target: "../embeddings/" + name, Body: "Sam"}},
		}
	}
	show := string(extracttest.PowerPoint{Slides: []extracttest.PowerPointSlide{slide("", "z.txt"), slide("Equation.3", "e.bin"), slide("", "a.txt")}}.Zip())
	return []objectCase{
		{name: "a workbook in a document", body: docxWith("Excel.Sheet.12", "a.xlsx", book),
			listed: "a.xlsx sheet", read: "a.xlsx", want: "Host [Attachment: a.xlsx] Sheet1 Sam"},
		{name: "a flat package", body: string(extracttest.FlatOPC([]byte(docxWith("", "a.txt", "Sam")))),
			listed: "a.txt plain", read: "a.txt", want: "Host [Attachment: a.txt] Sam"},
		{name: "a packed file has its own name without its folders", body: docxWith("Package", "o.bin", compound(packed)),
			listed: "o.bin storage", read: "crew.txt", want: "Host [Attachment: crew.txt] Sam"},
		{name: "a wrapped package", body: docxWith("Excel.Sheet.12", "o.bin", compound(part{Name: "Package", Body: book})),
			listed: "o.bin sheet", read: "o.bin", want: "Host [Attachment: o.bin] Sheet1 Sam"},
		{name: "a wrapped PDF", body: docxWith("AcroExch.Document.DC", "o.bin", compound(part{Name: "CONTENTS", Body: string(extracttest.PDF("Sam"))})),
			listed: "o.bin pdf", read: "o.bin", want: "Host [Attachment: o.bin] Sam"},
		{name: "a stream among others is no wrapped file", body: docxWith("", "o.bin", compound(part{Name: "Contents", Body: "no"}, part{Name: "Quill", Body: "x"})),
			listed: "o.bin storage", read: "o.bin unsupported", want: "Host"},
		{name: "a damaged object has its own code", body: docxWith("", "a.xlsx", book[:40]), listed: "a.xlsx sheet", read: "a.xlsx archive_invalid", want: "Host"},
		{name: "an equation", body: docxWith("Equation.3", "o.bin", "no"), want: "Host", note: "equations"},
		{name: "a chart", body: docxWith("Excel.Chart.8", "a.xls", "no"), want: "Host", note: "charts"},
		{name: "a picture", body: docxWith("PBrush", "o.bin", "no"), want: "Host"},
		{name: "a chart's workbook", want: "Host", body: string(extracttest.WithParts(extracttest.DOCX("Host"),
			relationships("word/document.xml", "chart", "charts/c.xml"), part{Name: "word/charts/c.xml"},
			relationships("word/charts/c.xml", "package", "../embeddings/a.xlsx"), part{Name: "word/embeddings/a.xlsx", Body: book}))},
		{name: "each part once, from parts that lead to each other", listed: "a.txt plain", read: "a.txt", want: "Host [Attachment: a.txt] Sam",
			body: string(extracttest.WithParts(extracttest.DOCX("Host"),
				relationships("word/document.xml", "header", "h.xml"), part{Name: "word/h.xml"}, part{Name: "word/a.txt", Body: "Sam"},
				relationships("word/h.xml", "package", "a.txt", "oleObject", "a.txt", "header", "h.xml", "x", "document.xml")))},
		{name: "a sheet's objects", body: xlsx, listed: "a.txt plain", read: "a.txt", want: "A B Host [Attachment: a.txt] Sam", note: "charts"},
		{name: "those of an earlier sheet", body: xlsx, section: 2, listed: "a.txt plain", read: "a.txt", want: "B Host [Attachment: a.txt] Sam"},
		{name: "a binary sheet's objects", body: xlsb, listed: "a.txt plain", read: "a.txt", want: "A B Host [Attachment: a.txt] Sam", note: "charts"},
		{name: "those of an earlier binary sheet", body: xlsb, section: 2, listed: "a.txt plain", read: "a.txt", want: "B Host [Attachment: a.txt] Sam"},
		{name: "in the order of the slides", body: show, note: "equations",
			listed: "z.txt plain, a.txt plain", read: "z.txt, a.txt", want: "[Attachment: z.txt] Sam [Attachment: a.txt] Sam"},
		{name: "those of earlier slides", body: show, section: 3,
			listed: "z.txt plain, a.txt plain", read: "z.txt, a.txt", want: "[Attachment: z.txt] Sam [Attachment: a.txt] Sam"},
	}
}

func storageObjectCases() []objectCase {
	const inMSG = "__attach_version1.0_#00000000/__substg1.0_3701000D"
	packed := extracttest.PackedFile(`C:\Users\alex\паром.txt`, "Sam")
	cut := extracttest.PackedFile("a.txt", "Sam and Robin")
	cut.Body = cut.Body[:strings.Index(cut.Body, " and")]
	linked := part{Name: packed.Name, Body: "\x00\x00\x00\x00\x02\x00a\x00b\x00\x00\x00\x01\x00"}
	compObj := part{Name: "\x01CompObj", Body: strings.Repeat("\x00", 32) + "\xff\xff\xff\xff\x03\x00\x00\x00\x10\x00\x00\x00MSGraph.Chart.8\x00"}
	worksheet := part{Name: "Workbook", Body: "\x09\x00\x04\x00\x02\x00\x10\x00\x0a\x00\x00\x00"} // empty, of Excel 2
	wrappers := compound(packed)
	for range 4 {
		wrappers = compound(part{Name: "Package", Body: wrappers})
	}
	return []objectCase{
		{name: "a document and a file in a DOC", body: docWith(within("_1", wordStreams("Robin")...), within("_2", packed)),
			listed: "Object 1 msword, паром.txt plain", read: "Object 1, паром.txt", want: "Host [Attachment: Object 1] Robin [Attachment: паром.txt] Sam"},
		{name: "a packed file that is cut short", body: docWith(within("_1", cut)), listed: "a.txt plain", read: "a.txt malformed", want: "Host [Attachment: a.txt] Sam"},
		{name: "a name in a code page, and a caption for a label", listed: "Fährplan.txt plain", read: "Fährplan.txt", want: "Host [Attachment: Fährplan.txt] Sam",
			body: docWith(within("_1", part{Name: packed.Name, Body: "\x00\x00\x00\x00\x02\x00Open me\x00C:\\F\xe4hrplan.txt\x00\x00\x00\x03\x00\x00\x00\x00\x00\x03\x00\x00\x00Sam"}))},
		{name: "an equation by its stream", body: docWith(within("_1", part{Name: "Equation Native", Body: "no"})), want: "Host", note: "equations"},
		{name: "a chart by its class", body: docWith(within("_1", compObj, worksheet)), want: "Host", note: "charts"},
		{name: "a control", body: docWith(within("_1", part{Name: "\x03OCXNAME"}, part{Name: "contents", Body: "no"})), want: "Host", note: "controls"},
		{name: "a linked object", body: docWith(within("_1", part{Name: "\x03LinkInfo", Body: "no"})), want: "Host", note: "not in the file"},
		{name: "a packed link", body: docWith(within("_1", linked)), want: "Host", note: "not in the file"},
		{name: "a document in an XLS", body: compound(append(within("MBD0001", wordStreams("Robin")...), worksheet)...),
			listed: "Object 1 msword", read: "Object 1", want: "[Attachment: Object 1] Robin"},
		{name: "an object in MSG", body: string(extracttest.MSG(extracttest.Mail{Text: "Host"}, within(inMSG, packed)...)),
			listed: "паром.txt plain", read: "паром.txt", want: "Host [Attachment: паром.txt] Sam"},
		{name: "a wrapper in mail", body: string(extracttest.TNEF(extracttest.Mail{Text: "Host", Attachments: []part{{Name: "o", Body: compound(packed)}}})),
			listed: "o stream", read: "паром.txt", want: "Host [Attachment: паром.txt] Sam"},
		{name: "wrappers within wrappers count as levels", body: docxWith("", "o.bin", wrappers), listed: "o.bin storage", read: "o.bin resource_exceeded", want: "Host"},
	}
}

func rtfObjectCases() []objectCase {
	packed := extracttest.RTFObject("Package", extracttest.PackedFile(`C:\паром.txt`, "Sam"+strings.Repeat(" ", 20_000)).Body[4:])
	document := extracttest.RTFObject("Word.Document.8", string(extracttest.DOC("Robin")))
	return []objectCase{
		{name: "objects follow the text of RTF", body: rtfWith(document + " ends" + packed), listed: "Object 1.doc msword, паром.txt plain",
			read: "Object 1.doc, паром.txt", want: "Host ends [Attachment: Object 1.doc] Robin [Attachment: паром.txt] Sam"},
		{name: "digits in lines, and binary data", listed: "Object 1 stream", read: "Object 1", want: "Host ends [Attachment: Object 1] Sam}",
			body: rtfWith("{\\object{\\*\\objdata 0105000\r\n0 02000000 00000000 00000000 00000000 04000000 5361\\bin3 m}}}} ends")},
		{name: "another control word among the digits", listed: "Object 1 stream", read: "Object 1", want: "Host [Attachment: Object 1] Sam",
			body: rtfWith(`{\object{\*\objdata 01050000 02000000 00000000 00000000 00000000 03000000 53\f2 616D}}`)},
		{name: "data that is cut short", listed: "Object 1 stream", read: "Object 1 malformed", want: "Host [Attachment: Object 1] Sam",
			body: rtfWith(`{\object{\*\objdata 01050000 02000000 00000000 00000000 00000000 ffffff7f 53616D}}`)},
		{name: "a deleted object", body: rtfWith(`{\deleted` + document + `}`), want: "Host"},
		{name: "a chart in RTF", body: rtfWith(extracttest.RTFObject("MSGraph.Chart.8", "no")), want: "Host", note: "charts"},
		{name: "a link in RTF", body: rtfWith(`{\object{\*\objdata 01050000 01000000}}`), want: "Host", note: "not in the file"},
	}
}

func objectCases() []objectCase {
	return slices.Concat(packageObjectCases(), storageObjectCases(), rtfObjectCases())
}

func describe(attachments []docread.Attachment, detail func(docread.Attachment) string) string {
	var all []string
	for _, a := range attachments {
		all = append(all, strings.TrimSpace(a.Path+" "+detail(a)))
	}
	return strings.Join(all, ", ")
}

func codeOf(a docread.Attachment) string { return string(a.Code) }

func endOfType(a docread.Attachment) string {
	return a.MediaType[strings.LastIndexAny(a.MediaType, "/.-")+1:]
}

func words(s string) string { return strings.Join(strings.Fields(s), " ") }

func TestEmbeddedObjects(t *testing.T) {
	for _, c := range objectCases() {
		t.Run(c.name, func(t *testing.T) {
			req := docread.Request{Section: c.section}
			got := extract(reader, []byte(c.body), req)
			own, _, _ := strings.Cut(c.want, "[Attachment")
			if listed := describe(got.Attachments, endOfType); listed != c.listed || words(got.Text) != words(own) || got.Code != "" ||
				!strings.Contains(got.Note, c.note) || (got.Note == "") != (c.note+c.listed == "") {
				t.Errorf("unopened: got %q, %q, %q, %q", listed, got.Text, got.Code, got.Note)
			}
			req.Attachments = true
			got = extract(reader, []byte(c.body), req)
			if read := describe(got.Attachments, codeOf); read != c.read || words(got.Text) != c.want || got.Code != "" || !strings.Contains(got.Note, c.note) {
				t.Errorf("opened: got %q, %q, %q, %q", read, words(got.Text), got.Code, got.Note)
			}
			if streamed, _ := reader.Extract(background, iotest.HalfReader(strings.NewReader(c.body)), req); !reflect.DeepEqual(streamed, got) {
				t.Errorf("a stream gives %+v", streamed)
			}
		})
	}
}

func TestAWrappedFileHasItsOwnSizeAndCountsOnce(t *testing.T) {
	const size = 100_000
	packed := extracttest.PackedFile("a.txt", strings.Repeat("a", size))
	for name, body := range map[string]string{"DOC": docWith(within("_1", packed)), "RTF": rtfWith(extracttest.RTFObject("Package", packed.Body[4:]))} {
		for _, open := range []bool{false, true} {
			got := extract(reader.WithLimits(docread.Limits{MaxUncompressedBytes: size * 5 / 4}), []byte(body), docread.Request{Attachments: open})
			if got.Code != "" || len(got.Attachments) != 1 || got.Attachments[0].Size != size {
				t.Errorf("%s: got %q and %+v", name, got.Code, got.Attachments)
			}
		}
		got := extract(reader.WithLimits(docread.Limits{MaxUncompressedBytes: size / 2}), []byte(body), docread.Request{Attachments: true})
		if got.Code != docread.CodeArchiveSizeExceeded {
			t.Errorf("%s: got %q over the limit", name, got.Code)
		}
	}
}

func TestAnObjectInRTFIsHeldOnlyToBeRead(t *testing.T) {
	body := []byte(rtfWith(extracttest.RTFObject("", strings.Repeat("a", 2<<20))))
	small := reader.WithLimits(docread.Limits{MaxMemoryBytes: 1 << 20})
	for open, want := range map[bool]docread.Code{false: "", true: docread.CodeResourceExceeded} {
		if got := extract(small, body, docread.Request{Attachments: open}); got.Code != want {
			t.Errorf("opened %v: got %q", open, got.Code)
		}
	}
}

// entries returns the directory's records that have a name.
func entries(file []byte, name string) (records [][]byte) {
	const recordSize = 128
	for record := range slices.Chunk(file, recordSize) {
		if bytes.HasPrefix(record, []byte(strings.Join(strings.Split(name, ""), "\x00")+"\x00\x00")) {
			records = append(records, record)
		}
	}
	return records
}

func TestStoragesThatShareOrHoldThemselves(t *testing.T) {
	const childAt, startAt = 76, 116
	pool := [][]part{within("_0", part{Name: "Package", Body: strings.Repeat("Sam ", 5000)})}
	for i := range 500 {
		pool = append(pool, within(fmt.Sprint("_", i+1), part{Name: "Package", Body: "x"}))
	}
	shared := []byte(docWith(pool...))
	records := entries(shared, "Package")
	for _, record := range records {
		copy(record[startAt:], records[0][startAt:])
	}
	got := extract(reader, shared, docread.Request{Attachments: true})
	if strings.Count(got.Text, "Sam") != 5000 || len(got.Attachments) != 501 || got.Attachments[500].Code != docread.CodeMalformed || got.Code != "" {
		t.Errorf("shared sectors: got %d bytes, %d attachments, %q", len(got.Text), len(got.Attachments), got.Code)
	}

	looped := []byte(docWith(within("_1", append(wordStreams("Robin"), part{Name: "ObjectPool/"})...)))
	pools := entries(looped, "ObjectPool")
	copy(pools[1][childAt:][:4], pools[0][childAt:])
	if got := extract(reader, looped, docread.Request{Attachments: true}); words(got.Text) != "Host [Attachment: Object 1] Robin" {
		t.Errorf("a loop: got %+v", got)
	}
}

func TestALockedFileListsNoObject(t *testing.T) {
	const encryptedAt = 11
	streams := wordStreams("Host")
	main := []byte(streams[0].Body)
	main[encryptedAt] |= 1
	streams[0].Body = string(main)
	body := compound(append(streams, within("ObjectPool/_1", extracttest.PackedFile("a.txt", "Sam"))...)...)
	if got := extract(reader, []byte(body), docread.Request{Attachments: true}); got.Code != docread.CodeEncrypted || got.Attachments != nil {
		t.Errorf("got %+v", got)
	}
}

// FuzzObject mutates what wraps a file, in a storage, in RTF, and as a whole file.
func FuzzObject(f *testing.F) {
	f.Add(extracttest.PackedFile(`C:\паром.txt`, "Sam").Body, "\x01\x00\xfe\xff")
	for _, c := range objectCases() {
		f.Add(c.body, "")
	}
	f.Fuzz(func(t *testing.T, native, compObj string) {
		storage := within("_1", part{Name: "\x01Ole10Native", Body: native}, part{Name: "\x01CompObj", Body: compObj})
		for _, body := range []string{native, docWith(storage), rtfWith(extracttest.RTFObject("Package", native[min(4, len(native)):]))} {
			checkFile(t, []byte(body), docread.Request{Attachments: len(compObj)%2 == 0})
		}
	})
}
