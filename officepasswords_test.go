package docread_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

const officePassword = "Zoë's 密码"

func TestAnOfficeFileWithItsPasswordReadsAsThePlainOne(t *testing.T) {
	lines := numbered("Robin", 300)
	word := extracttest.Word97{Body: []extracttest.Word97Run{{Text: strings.Join(lines, "\r") + "\r"}}}
	deck := extracttest.PowerPoint97{Slides: []extracttest.PowerPoint97Slide{{Title: "Plan", Notes: "Thank Sam"}, {Body: strings.Join(lines, "\r")}}}
	files := map[string][2][]byte{
		"DOC": {word.Bytes(), extracttest.OLEWithPassword(word.Streams(), officePassword)},
		"PPT": {deck.Bytes(), extracttest.OLEWithPassword(deck.Streams(), officePassword)},
	}
	for name, plain := range map[string][]byte{
		"DOCX": extracttest.DOCX(lines...), "XLSX": extracttest.XLSX(lines), "XLSB": extracttest.XLSB(lines), "PPTX": extracttest.PPTX(lines),
	} {
		files[name] = [2][]byte{plain, extracttest.OOXMLWithPassword(plain, officePassword)}
	}
	for name, file := range files {
		for _, style := range styles {
			req := docread.Request{Style: style, Password: officePassword}
			if got, want := extract(reader, file[1], req), extract(reader, file[0], req); !reflect.DeepEqual(got, want) || got.Text == "" {
				t.Errorf("%s, style %d: got %+.80v\nwant %+.80v", name, style, got, want)
			}
		}
		for _, password := range []string{"", "Robin's guess"} {
			got := extract(reader, file[1], docread.Request{Password: password})
			saysWrong := strings.Contains(got.Note, "password is wrong")
			if got.Code != docread.CodeEncrypted || got.Text != "" || saysWrong != (password != "") || strings.Contains(fmt.Sprint(got), "guess") {
				t.Errorf("%s, with %q: got %+v", name, password, got)
			}
		}
	}
}

func TestEachAttachmentIsOpenedByTheGivenPasswordOrItsDefault(t *testing.T) {
	deck := extracttest.PowerPoint97{Slides: []extracttest.PowerPoint97Slide{{Title: "Robin"}}}
	archive := extracttest.Zip(
		extracttest.Part{Name: "a.docx", Body: string(extracttest.OOXMLWithPassword(extracttest.DOCX("Alex"), officePassword))},
		extracttest.Part{Name: "b.xlsx", Body: string(extracttest.OOXMLWithPassword(extracttest.XLSX([]string{"Sam"}), "VelvetSweatshop"))},
		extracttest.Part{Name: "c.ppt", Body: string(extracttest.OLEWithPassword(deck.Streams(), "/01Hannes Ruescher/01"))},
		extracttest.Part{Name: "d.docx", Body: string(extracttest.OOXMLWithPassword(extracttest.DOCX("Alex"), "another"))},
	)
	got := extract(reader, archive, docread.Request{Attachments: true, Password: officePassword})
	if len(got.Attachments) != 4 || got.Attachments[3].Code != docread.CodeEncrypted {
		t.Fatalf("got %+v", got)
	}
	for i, want := range []string{"Alex", "Sam", "Robin"} {
		if a := got.Attachments[i]; a.Code != "" || !strings.Contains(got.Text[a.Start:a.End], want) {
			t.Errorf("got %+v in %q", a, got.Text)
		}
	}
}

func TestAnEncryptedPackageCannotHoldAnother(t *testing.T) {
	file := extracttest.OOXMLWithPassword(extracttest.OOXMLWithPassword(extracttest.DOCX("Alex"), officePassword), officePassword)
	if got := extract(reader, file, docread.Request{Password: officePassword}); got.Code != docread.CodeArchiveInvalid || got.Text != "" {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyWhatIsReadOfAPackageIsDecrypted(t *testing.T) {
	noise := make([]byte, 1<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it cannot fail
	file := extracttest.OOXMLWithPassword(extracttest.WithParts(extracttest.DOCX("Alex"), extracttest.Part{Name: "word/media/image1.bin", Body: string(noise)}), officePassword)
	small := reader.WithLimits(docread.Limits{MaxMemoryBytes: 1 << 19, MaxUncompressedBytes: 1 << 19})
	if got := extract(small, file, docread.Request{Password: officePassword}); got.Text != "Alex" || got.Code != "" {
		t.Errorf("got %+v", got)
	}
}
