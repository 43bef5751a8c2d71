package snapshot

import (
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
		{name: "picture-png", file: []byte(png)},
		{name: "picture-jpeg-named-txt", file: []byte("\xff\xd8\xff\xe0\x00\x10JFIF\x00" + zeros(16)), request: named("a.txt")},
		{name: "unsupported-binary", file: []byte("\x00\x01\x02\x03\xfe\x00\x00\x9c\x00\x07\x80")},
		{name: "unsupported-sound", file: []byte("RIFF" + uint32s(36) + "WAVEfmt " + zeros(28))},
		{name: "unsupported-compound-file", file: extracttest.OLE(part{Name: "Contents", Body: "OMITTED"})},
	}
}
