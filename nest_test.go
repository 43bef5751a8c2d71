package docread_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

// nest is a mail with a zip, which has a damaged file and a DOCX that embeds a workbook.
func nest() []byte {
	book := extracttest.Workbook{Sheets: []extracttest.Sheet{
		{Name: "Fares", Rows: extracttest.Cells([]string{"Car", "19"})}, {Name: "Crew", Rows: extracttest.Cells(numbered("Robin", 30))},
	}}.XLSX()
	archive := extracttest.Zip(part{Name: "bad.rtf", Body: `{\rtf1 Cut`}, part{Name: "in/report.docx", Body: docxWith("Excel.Sheet.12", "fares.xlsx", string(book))})
	return extracttest.EML(extracttest.Mail{Subject: "Tides", From: "alex@example.com", Text: "See attached.", Attachments: []part{{Name: "all.zip", Body: string(archive)}}})
}

const innermost = "all.zip/in/report.docx/fares.xlsx"

func TestANestGivesPathsSectionsAndCodes(t *testing.T) {
	got := extract(reader, nest(), docread.Request{Attachments: true})
	obeysTheRules(t, got, len(got.Text))
	if read := describe(got.Attachments, codeOf); read != "all.zip, all.zip/bad.rtf malformed, all.zip/in/report.docx, "+innermost || got.Code != "" {
		t.Fatalf("got %q and %q", read, got.Code)
	}
	var sections []string
	for _, s := range got.Sections {
		sections = append(sections, fmt.Sprint(s.Path, " ", s.Kind, " ", s.Number, " ", s.Name))
	}
	want := "all.zip member 1 bad.rtf, all.zip member 2 in/report.docx, " + innermost + " sheet 1 Fares, " + innermost + " sheet 2 Crew"
	if all := strings.Join(sections, ", "); all != want {
		t.Errorf("got %s", all)
	}
	if book := got.Attachments[3]; !strings.Contains(got.Text[book.Start:book.End], "Car\t19") || book.End != len(got.Text) {
		t.Errorf("got %+v", book)
	}
	if got.Metadata.Title != "Tides" || got.Metadata.Sections != 0 || !strings.Contains(got.Note, "all.zip/bad.rtf: ") {
		t.Errorf("got %+v and %q", got.Metadata, got.Note)
	}
}

func TestANestEndsAtMaxDepth(t *testing.T) {
	got := extract(reader.WithLimits(docread.Limits{MaxDepth: 2}), nest(), docread.Request{Attachments: true})
	last := got.Attachments[len(got.Attachments)-1]
	if last.Path != innermost || last.Code != docread.CodeResourceExceeded || !strings.HasSuffix(got.Text, "Host") || !strings.Contains(got.Note, "nested more deeply") {
		t.Errorf("got %+v", got)
	}
}

func TestPiecesAndChunksOfANestJoin(t *testing.T) {
	body := nest()
	for _, style := range styles[:2] {
		req := docread.Request{Style: style, Attachments: true}
		whole := extract(reader, body, req)
		req.Limit = 100
		var chunks, pieces strings.Builder
		var last docread.Chunk
		for chunk, err := range reader.Chunks(background, bytes.NewReader(body), req) {
			if err != nil {
				t.Fatal(err)
			}
			chunks.WriteString(chunk.Text)
			last = chunk
		}
		for piece := (docread.Result{Truncated: true}); piece.Truncated; req.Offset = piece.Next {
			piece = extract(reader, body, req)
			obeysTheRules(t, piece, req.Limit)
			pieces.WriteString(piece.Text)
		}
		if chunks.String() != whole.Text || pieces.String() != whole.Text {
			t.Errorf("style %d: got %q and %q", style, &chunks, &pieces)
		}
		if cited := last.Sections[len(last.Sections)-1]; cited.Path != innermost || cited.Name != "Crew" {
			t.Errorf("style %d: the last chunk cites %+v", style, cited)
		}
	}
}

func TestOnePasswordIsTriedOnAttachments(t *testing.T) {
	letter := extracttest.ODF{Type: "text", Body: "<text:p>Robin</text:p>"}.WithPassword("ferry", 0)
	body := extracttest.EML(extracttest.Mail{From: "alex@example.com", Attachments: []part{
		{Name: "a.docx", Body: docxWith("", "o.bin", compound(extracttest.PackedFile("b.pdf", string(extracttest.PDFWithPassword("ferry", "Sam")))))},
		{Name: "c.odt", Body: string(letter)},
		{Name: "d.pdf", Body: string(extracttest.PDFWithPassword("other", "Hidden"))},
	}})
	got := extract(reader, body, docread.Request{Attachments: true, Password: "ferry"})
	if read := describe(got.Attachments, codeOf); read != "a.docx, a.docx/b.pdf, c.odt, d.pdf encrypted" || got.Code != "" ||
		!strings.Contains(got.Text, "Sam") || !strings.Contains(got.Text, "Robin") || strings.Contains(fmt.Sprint(got), "ferry") {
		t.Errorf("got %+v", got)
	}
}

func TestAMemberThatIsNotOpenedHasTheTypeOfItsName(t *testing.T) {
	body := extracttest.Zip(part{Name: "a.docx", Body: string(extracttest.DOCX("Fares"))}, part{Name: "b.doc", Body: string(extracttest.DOC("Tides"))})
	unread, read := extract(reader, body, docread.Request{}).Attachments, extract(reader, body, docread.Request{Attachments: true}).Attachments
	for i, want := range read {
		if unread[i].MediaType != want.MediaType || unread[i].Extractor != want.Extractor {
			t.Errorf("got %+v, not %+v", unread[i], want)
		}
	}
}

func TestAnEmptyAttachmentIsNotCalledUnopened(t *testing.T) {
	body := extracttest.EML(extracttest.Mail{Text: "See attached.", Attachments: []part{{Name: "empty.txt"}}})
	if got := extract(reader, body, docread.Request{Attachments: true}); got.Note != "" || len(got.Attachments) != 1 || got.Attachments[0].Code != "" {
		t.Errorf("got %+v", got)
	}
}

func TestALimitThatRunsOutAmongAttachmentsTruncates(t *testing.T) {
	archive := extracttest.Zip(part{Name: "a.txt", Body: strings.Repeat("Robin ", 1000)}, part{Name: "b.txt", Body: "Sam"})
	body := extracttest.EML(extracttest.Mail{From: "alex@example.com", Attachments: []part{{Name: "all.zip", Body: string(archive)}}})
	for code, limits := range map[docread.Code]docread.Limits{
		docread.CodeArchiveEntriesExceeded: {MaxArchiveEntries: 2},
		docread.CodeArchiveSizeExceeded:    {MaxUncompressedBytes: 2000},
	} {
		if got := extract(reader.WithLimits(limits), body, docread.Request{Attachments: true}); got.Code != code || !got.Truncated || got.Next != 0 {
			t.Errorf("got %+v", got)
		}
	}
}

func TestTheNoteSaysWhyAZipMemberCannotBeUnpacked(t *testing.T) {
	const bzip2 = 12
	archive := extracttest.Zip(part{Name: "a.txt", Body: "Alex"})
	for _, c := range []struct {
		body []byte
		code docread.Code
		note string
	}{
		{extracttest.WithEncryptionFlag(archive, "a.txt"), docread.CodeEncrypted, "even with a password"},
		{extracttest.WithMethod(archive, "a.txt", bzip2), docread.CodeArchiveInvalid, "other than deflate"},
	} {
		if got := extract(reader, c.body, docread.Request{Password: "ferry"}); got.Code != c.code || got.Attachments[0].Code != c.code || !strings.Contains(got.Note, c.note) {
			t.Errorf("got %+v", got)
		}
		mail := extracttest.EML(extracttest.Mail{From: "alex@example.com", Attachments: []part{{Name: "all.zip", Body: string(c.body)}}})
		if got := extract(reader, mail, docread.Request{Attachments: true}); got.Code != "" || got.Attachments[0].Code != c.code || !strings.Contains(got.Note, c.note) {
			t.Errorf("in a mail: got %+v", got)
		}
	}
}
