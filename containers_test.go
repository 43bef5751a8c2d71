package docread_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

// tarOf returns a tar file in which each file holds its Linkname.
func tarOf(format tar.Format, headers ...tar.Header) string {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, h := range headers {
		var content string
		if h.Typeflag == 0 {
			content, h.Linkname = h.Linkname, ""
		}
		h.Format, h.Size = format, int64(len(content))
		if err := w.WriteHeader(&h); err != nil {
			panic(err)
		}
		_, _ = w.Write([]byte(content))
	}
	_ = w.Close()
	return out.String()
}

func gzipOf(name, content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	w.Name = name
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return out.String()
}

// zipOf returns a zip of pairs of a name and a content.
func zipOf(pairs ...string) string {
	var parts []extracttest.Part
	for i := 0; i < len(pairs); i += 2 {
		parts = append(parts, extracttest.Part{Name: pairs[i], Body: pairs[i+1]})
	}
	return string(extracttest.Zip(parts...))
}

func mimeOf(kind string, parts ...string) string {
	return "From: alex@example.com\nMIME-Version: 1.0\nContent-Type: multipart/" + kind + "; boundary=b\n\n--b\n" + strings.Join(parts, "\n--b\n") + "\n--b--\n"
}

type containerCase struct {
	name, file, body string
	attachments      bool
	want             string // with single spaces
	code             docread.Code
	note, mediaType  string // if they matter
}

func archiveCases() []containerCase {
	const invalid, unsupported = docread.CodeArchiveInvalid, docread.CodeUnsupported
	const bzip2OfAlex = "\x42\x5a\x68\x31\x31\x41\x59\x26\x53\x59\x41\x78\x05\x22\x00\x00\x00\x05\x80\x20\x00\x02\x04\x00\x40\x20\x00\x21\x9a\x68\x33\x4d\x17\x3c\x5d\xc9\x14\xe1\x42\x41\x05\xe0\x14\x88"
	long, docx := strings.Repeat("deck/", 25)+"a.txt", extracttest.DOCX("Sam steers")
	crew := tar.Header{Name: "./crew.txt", Linkname: "Alex"}
	two := tarOf(tar.FormatUSTAR, crew, tar.Header{Name: "b.txt", Linkname: "Robin"})
	large := zipOf("a.txt", strings.Repeat("Alex ", 2000), "b.txt", strings.Repeat("Sam ", 3000))
	nested := zipOf("a.txt", "Alex", "b.docx", string(docx))
	flat := string(extracttest.FlatOPC(docx))
	return []containerCase{
		{name: "a tar", body: two, want: "crew.txt Alex b.txt Robin", mediaType: "application/x-tar"},
		{name: "a name with a prefix", body: tarOf(tar.FormatUSTAR, tar.Header{Name: long, Linkname: "Sam"}), want: long + " Sam"},
		{name: "a long name of GNU", body: tarOf(tar.FormatGNU, tar.Header{Name: long, Linkname: "Sam"}), want: long + " Sam"},
		{name: "a name of pax", body: tarOf(tar.FormatPAX, tar.Header{Name: "港.txt", Linkname: "Sam"}), want: "港.txt Sam"},
		{name: "links and devices are only named", want: "crew.txt Alex Other files l (link to crew.txt) d (device or pipe)", body: tarOf(tar.FormatGNU,
			tar.Header{Name: "l", Typeflag: tar.TypeSymlink, Linkname: "crew.txt"}, tar.Header{Name: "d", Typeflag: tar.TypeChar}, crew)},
		{name: "a sparse file is only listed", body: tarOf(tar.FormatGNU, tar.Header{Name: "disk", Typeflag: tar.TypeGNUSparse}, crew),
			want: "crew.txt Alex Other files disk (0 bytes)", note: "sparse files are not read"},
		{name: "joined tars", body: two + tarOf(tar.FormatGNU, crew), want: "crew.txt Alex b.txt Robin crew.txt Alex"},
		{name: "a tar cut short", body: two[:3*512+3], want: "crew.txt Alex b.txt Rob", code: invalid},
		{name: "a compressed tar is one archive", body: gzipOf("a.tar", two), want: "crew.txt Alex b.txt Robin", mediaType: "application/gzip"},
		{name: "gzip members join, under the stored name", file: "b.gz", body: gzipOf("a.txt", "Al") + gzipOf("", "") + gzipOf("", "ex") + "\x00\x00", want: "a.txt Alex"},
		{name: "bytes after gzip", file: "b.txt.gz", body: gzipOf("", "Alex") + "more", want: "b.txt Alex", note: "bytes after"},
		{name: "gzip cut short", body: strings.TrimSuffix(gzipOf("", "Alex"), "\x00"), want: "content Alex", code: invalid},
		{name: "a compressed document", body: gzipOf("a.docx", string(docx)), attachments: true, want: "a.docx Sam steers"},
		{name: "a compressed document is not opened unasked", body: gzipOf("a.docx", string(docx)), want: "Other files a.docx", note: "not opened: a.docx"},
		{name: "bzip2", file: "a.txt.bz2", body: bzip2OfAlex, want: "a.txt Alex", mediaType: "application/x-bzip2"},
		{name: "a name twice", body: zipOf("a.txt", "Alex", "a.txt", "Sam"), want: "a.txt Alex a.txt Sam", note: "more than once"},
		{name: "names in Shift_JIS", body: zipOf("\x89\xef\x8bc\x8e\x91\x97\xbf\x82\xcc\x95\\.txt", "a"), want: "会議資料の表.txt a", note: "guessed"},
		{name: "names in code page 866", body: zipOf("\x8e\xe2\xe7\xf1\xe2 \xa7\xa0 \xa3\xae\xa4.txt", "a"), want: "Отчёт за год.txt a", note: "guessed"},
		{name: "names in code page 437", body: zipOf("Gr\x94\xe1e f\x81r caf\x82.txt", "a"), want: "Größe für café.txt a", note: "guessed"},
		{name: "names in Latin-1", body: zipOf("caf\xe9 f\xfcr.txt", "a"), want: "café für.txt a", note: "guessed"},
		{name: "a zip cut short gives what is whole", body: large[:strings.LastIndex(large, "PK\x07\x08")-2], want: "a.txt" + strings.Repeat(" Alex", 2000), code: invalid},
		{name: "a cut zip is not the zip stored in it", body: nested[:strings.Index(nested, string(docx))+len(docx)+30],
			want: fmt.Sprintf("a.txt Alex Other files b.docx (%d bytes)", len(docx)), code: invalid},
		{name: "a package cut before its main part", body: zipOf("_rels/.rels", "<Relationships/>")[:70], code: invalid},
		{name: "bytes before a zip", body: "<b>Warning</b>: export.php\n" + string(docx), want: "Sam steers"},
		{name: "a zip in a mail is no late zip", body: mimeOf("mixed", "\nSee", "Content-Type: application/zip\n\n"+zipOf("a.txt", strings.Repeat("Alex ", 100))), want: "From: alex@example.com See"},
		{name: "flat OPC", file: "a.doc", body: flat, want: "Sam steers", mediaType: "application/x-flat-opc"},
		{name: "flat OPC of slides", body: string(extracttest.FlatOPC(formatNamed("pptx")("Sam steers"))), want: "Sam steers"},
		{name: "flat OPC of a workbook", body: string(extracttest.FlatOPC(formatNamed("xlsx")("Sam steers"))), want: "Sheet1 Sam steers"},
		{name: "flat OPC cut short", body: strings.TrimSuffix(flat, "package>"), want: "Sam steers", code: docread.CodeXMLInvalid},
		{name: "an end tag in a comment", body: strings.Replace(flat, "<w:body>", "<w:body><!--</pkg:xmlData>-->", 1), want: "Sam steers"},
		{name: "Word 2003 XML", file: "a.doc", want: "Sam", mediaType: "application/vnd.ms-wordml", body: `<?xml version="1.0"?><?mso-application progid="Word.Document"?>` +
			`<w:wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml"><w:body><w:p><w:r><w:t>Sam</w:t></w:r></w:p></w:body></w:wordDocument>`},
		{name: "Pages", file: "a.pages", body: zipOf("Index/Document.iwa", "a"), code: unsupported, mediaType: "application/vnd.apple.pages"},
		{name: "Visio", body: zipOf("_rels/.rels", "<a/>", "visio/document.xml", "<a/>"), code: unsupported, mediaType: "application/vnd.ms-visio.drawing"},
		{name: "XPS", body: zipOf("_rels/.rels", "<a/>", "FixedDocSeq.fdseq", "<a/>"), code: unsupported, mediaType: "application/vnd.ms-xpsdocument"},
		{name: "OpenOffice 1", body: zipOf("mimetype", "application/vnd.sun.xml.calc", "content.xml", "<a/>"), code: unsupported, mediaType: "application/vnd.sun.xml.calc"},
		{name: "a binary property list", body: "bplist00\xd1\x01\x02" + strings.Repeat("Alex ", 200), code: unsupported, mediaType: "application/x-bplist"},
		{name: "semicolons named as a workbook", file: "a.xls", body: "Name;Fare\nSam;1,5\n", want: "Name;Fare Sam;1,5", mediaType: "text/csv"},
	}
}

func formatNamed(name string) func(...string) []byte {
	for _, f := range formats {
		if f.name == name {
			return f.build
		}
	}
	panic("no format " + name)
}

func mailCases() []containerCase {
	const from, envelope = "From: alex@example.com ", "From alex@example.com Fri Mar  1 14:30:00 2024\n"
	const file = "Content-Type: text/plain; charset=koi8-r; name=a.txt\nContent-Transfer-Encoding: quoted-printable\n\n=C4=C1"
	const quoted, headers = "a\n\n" + envelope + "To: Sam\n", "From: alex@example.com\nSubject: 1\n\n"
	const invitation = "Content-Type: text/calendar\n\nBEGIN:VEVENT\nDTSTART;TZID=\"W. Europe: Time\":20240301T143000\nDTEND;VALUE=DATE:20240302\n" +
		"LOCATION:Pier\\, no\n rth\nORGANIZER;CN=Sam Lee:mailto:sam@example.com\nDESCRIPTION:Come\nBEGIN:VALARM\nSUMMARY:no\nEND:VALARM\nEND:VEVENT"
	letter := extracttest.Mail{Subject: "Tides", From: "alex@example.com", RTF: extracttest.RTFFromSource("See"),
		Attachments: []extracttest.Part{{Name: "a.docx", Body: string(extracttest.DOCX("Sam steers"))}}}
	read, tnef := "Subject: Tides "+from+"See [Attachment: a.docx] Sam steers", string(extracttest.TNEF(letter))
	wrapped := extracttest.EML(extracttest.Mail{From: "alex@example.com", Text: "a", Attachments: []extracttest.Part{{Name: "winmail.dat", Body: tnef}}})
	embedded := "__attach_version1.0_#00000000/__substg1.0_"
	return []containerCase{
		{name: "an attachment follows all of the body", body: mimeOf("mixed", "\nbefore", file, "\nafter"), attachments: true, want: from + "before after [Attachment: a.txt] да"},
		{name: "uuencode", body: mimeOf("mixed", "Content-Type: text/plain; name=a.txt\nContent-Transfer-Encoding: x-uuencode\n\nbegin 644 a.txt\n$06QE>\n`\nend"),
			attachments: true, want: from + "[Attachment: a.txt] Alex"},
		{name: "a digest", body: mimeOf("digest", "\nSubject: Plans\n\nRow"), attachments: true, want: from + "[Attachment: Plans] Subject: Plans Row"},
		{name: "a picture in the body is no attachment", body: mimeOf("related", "\nSee", "Content-Type: image/png; name=a.png\nContent-ID: <1>\n\nno"), want: from + "See"},
		{name: "an invitation", body: mimeOf("alternative", "\nCome", invitation),
			want: from + "Come Start: 2024-03-01 14:30:00 (W. Europe: Time) End: 2024-03-01 Location: Pier, north Organizer: Sam Lee <sam@example.com>"},
		{name: "a charset that is not supported", body: mimeOf("mixed", "Content-Type: text/plain; charset=iso-2022-kr\n\na"), want: from + "a", note: "iso-2022-kr is not supported"},
		{name: "such a charset in a field", file: "a.eml", body: "Subject: =?x-mac-thai?q?a?=\n\n", want: "Subject: a", note: "x-mac-thai is not supported"},
		{name: "bare separators", body: "From \n" + headers + "a\nFrom \nSubject: 2\n\nb", want: "Subject: 1 " + from + "a Subject: 2 b"},
		{name: "a list archive's separator", body: envelope + headers + "a\nFrom sam at example.com  Fri Mar  1 14:30:00 CET 2024\nSubject: 2\n\nb", want: "Subject: 1 " + from + "a Subject: 2 b"},
		{name: "escaped and plain From lines", body: envelope + headers + ">From a\n>>From b\n\nFrom here\nNote: c", want: "Subject: 1 " + from + "From a >From b From here Note: c"},
		{name: "a length protects a body", body: envelope + fmt.Sprintf("Content-Length: %d\n", len(quoted)) + headers + quoted + "\n" + envelope + "Subject: 2\n\n",
			want: "Subject: 1 " + from + "a From alex@example.com Fri Mar 1 14:30:00 2024 To: Sam Subject: 2"},
		{name: "a wrong length is ignored", body: envelope + "Content-Length: 20\n" + headers + quoted + "\nb", want: "Subject: 1 " + from + "a To: Sam b"},
		{name: "emlx", file: "1.emlx", body: fmt.Sprintf("%d  \n%sa<?xml?>\n<plist/>", len(headers)+1, headers), want: "Subject: 1 " + from + "a"},
		{name: "an attachment of MSG", body: string(extracttest.MSG(letter)), attachments: true, want: read},
		{name: "a message in MSG", attachments: true, want: "a [Attachment: Plans] Row", body: string(extracttest.MSG(extracttest.Mail{Text: "a"},
			extracttest.Part{Name: embedded + "3001001E", Body: "Plans"}, extracttest.Part{Name: embedded + "3701000D/__substg1.0_1000001E", Body: "Row"}))},
		{name: "an appointment", want: "Location: Pier a", body: string(extracttest.MSG(extracttest.Mail{Text: "a"},
			extracttest.Part{Name: "__substg1.0_001A001F", Body: strings.Join(strings.Split("IPM.Appointment", ""), "\x00") + "\x00"},
			extracttest.Part{Name: "__nameid_version1.0/__substg1.0_00020102", Body: "\x02\x20\x06\x00\x00\x00\x00\x00\xc0\x00\x00\x00\x00\x00\x00\x46"},
			extracttest.Part{Name: "__nameid_version1.0/__substg1.0_00030102", Body: "\x08\x82\x00\x00\x06\x00\x05\x00"},
			extracttest.Part{Name: "__substg1.0_8005001E", Body: "Pier"}))},
		{name: "TNEF", body: tnef, attachments: true, want: read, mediaType: "application/vnd.ms-tnef"},
		{name: "TNEF cut short", body: tnef[:len(tnef)-1], attachments: true, want: read, code: docread.CodeMalformed},
		{name: "TNEF in a mail", body: string(wrapped), attachments: true, want: from + "a [Attachment: winmail.dat] Subject: Tides " + from + "See [Attachment: winmail.dat/a.docx] Sam steers"},
	}
}

func TestContainers(t *testing.T) {
	for _, c := range append(archiveCases(), mailCases()...) {
		t.Run(c.name, func(t *testing.T) {
			req := docread.Request{Name: c.file, Attachments: c.attachments}
			got := extract(reader, []byte(c.body), req)
			if words := strings.Join(strings.Fields(got.Text), " "); words != c.want || got.Code != c.code || !strings.Contains(got.Note, c.note) ||
				c.note == "" && c.code == "" && got.Note != "" && len(got.Attachments) == 0 || c.mediaType != "" && got.MediaType != c.mediaType {
				t.Errorf("got %.300q, %q, %q, %s", words, got.Code, got.Note, got.MediaType)
			}
			if streamed, _ := reader.Extract(background, iotest.HalfReader(strings.NewReader(c.body)), req); !reflect.DeepEqual(streamed, got) {
				t.Errorf("a stream gives %+v", streamed)
			}
			if n := len(got.Sections); n > 1 {
				req.Section = got.Sections[n-1].Number
				if last := extract(reader, []byte(c.body), req); last.Text != got.Text[got.Sections[n-1].Start:] {
					t.Errorf("the last section reads %q", last.Text)
				}
			}
		})
	}
}

func TestMailTellsOfItselfAndItsAttachments(t *testing.T) {
	letter := extracttest.Mail{Subject: "Tides", From: "Alex <alex@example.com>", HTML: "<title>no</title>See the table.",
		Attachments: []extracttest.Part{{Name: "a.bin", Body: strings.Repeat("\x00\xff", 500)}}}
	for name, body := range map[string][]byte{"EML": extracttest.EML(letter), "MSG": extracttest.MSG(letter), "TNEF": extracttest.TNEF(letter)} {
		if got := extract(reader, body, docread.Request{Limit: 1}).Metadata; got.Title != "Tides" || got.Subject != "Tides" || got.Author != letter.From {
			t.Errorf("%s: got %+v", name, got)
		}
		if got := extract(reader, body, docread.Request{}).Attachments; len(got) != 1 || got[0].Size != 1000 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func FuzzContainer(f *testing.F) {
	for i, c := range append(archiveCases(), mailCases()...) {
		f.Add([]byte(c.body), uint8(i))
	}
	f.Fuzz(func(t *testing.T, body []byte, choice uint8) {
		req := fuzzRequest(choice)
		req.Attachments = true
		checkFile(t, body, req)
	})
}
