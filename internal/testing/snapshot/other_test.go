package snapshot

import (
	"archive/tar"
	"bytes"
	"compress/gzip"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

func otherFixtures() []fixture {
	png := "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08" + zeros(8)
	archive := extracttest.Zip(
		part{Name: "notes/crew.txt", Body: "Alex and *Sam*\n"},
		part{Name: "ferry.png", Body: png},
		part{Name: "fares.csv", Body: "Ticket,Price\nCar,19\n"},
		part{Name: "page.html", Body: "<h1>Sailings</h1><p>Every hour"},
		part{Name: "letter.rtf", Body: `{\rtf1 Dear Robin\par}`},
		part{Name: "mail.eml", Body: "From: alex@example.com\nTo: sam@example.com\nSubject: Tides\n\nHigh at six.\n"},
		part{Name: "report.pdf", Body: "%PDF-1.7\nOMITTED member"},
	)
	return []fixture{
		{name: "zip", file: archive},
		{name: "zip-from-member-3", file: archive, request: docread.Request{Section: 3}},
		{name: "zip-cut-by-limit", file: archive, request: docread.Request{Limit: 40}},
		{name: "zip-encrypted-member", file: extracttest.WithEncryptionFlag(extracttest.Zip(part{Name: "a.txt", Body: "OMITTED"}, part{Name: "b.txt", Body: "Sam"}), "a.txt")},
		{name: "zip-damaged", file: archive[:len(archive)-30]},
		{name: "tar", file: tarOf("notes/crew.txt", "Alex and Sam\n")},
		{name: "tar-gzip", file: gzipOf(tarOf("fares.csv", "Ticket,Price\nCar,19\n"))},
		{name: "bzip2", file: []byte("\x42\x5a\x68\x31\x31\x41\x59\x26\x53\x59\x41\x78\x05\x22\x00\x00\x00\x05\x80\x20\x00\x02\x04\x00\x40\x20\x00\x21\x9a\x68\x33\x4d\x17\x3c\x5d\xc9\x14\xe1\x42\x41\x05\xe0\x14\x88"), request: named("crew.txt.bz2")},
		{name: "tnef", request: docread.Request{Attachments: true}, file: extracttest.TNEF(extracttest.Mail{
			Subject: "Tides", From: "Alex <alex@example.com>", Text: "High at six.", Attachments: []part{{Name: "crew.txt", Body: "Sam"}},
		})},
		{name: "excel-2003-xml", request: named("fares.xls"), file: []byte(`<?xml version="1.0"?>` +
			`<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Worksheet Name="Fares"><Table>` +
			`<Row><Cell><Data Type="String">Ticket</Data></Cell><Cell><Data Type="String">Price</Data></Cell></Row>` +
			`<Row><Cell><Data Type="String">Car</Data></Cell><Cell><Data Type="Number">19</Data></Cell></Row></Table></Worksheet></Workbook>`)},
		{name: "rtf-objects", request: docread.Request{Attachments: true}, file: extracttest.RTFFromSource("See the crew." +
			extracttest.RTFObject("Package", extracttest.PackedFile(`C:\OMITTED\crew.txt`, "Alex and Sam").Body[4:]))},
		{name: "picture-png", file: []byte(png)},
		{name: "picture-jpeg-named-txt", file: []byte("\xff\xd8\xff\xe0\x00\x10JFIF\x00" + zeros(16)), request: named("a.txt")},
		{name: "unsupported-binary", file: []byte("\x00\x01\x02\x03\xfe\x00\x00\x9c\x00\x07\x80")},
		{name: "unsupported-sound", file: []byte("RIFF" + uint32s(36) + "WAVEfmt " + zeros(28))},
		{name: "unsupported-compound-file", file: extracttest.OLE(part{Name: "Contents", Body: "OMITTED"})},
	}
}

func tarOf(name, content string) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	_ = w.WriteHeader(&tar.Header{Name: name, Size: int64(len(content))})
	_, _ = w.Write([]byte(content))
	_ = w.Close()
	return out.Bytes()
}

func gzipOf(content []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(content)
	_ = w.Close()
	return out.Bytes()
}
