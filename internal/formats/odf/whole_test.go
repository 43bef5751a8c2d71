package odf_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

func extract(t *testing.T, file []byte, req docread.Request) docread.Result {
	t.Helper()
	result, err := docread.New(nil).Extract(t.Context(), bytes.NewReader(file), req)
	if err != nil && result.Code == "" {
		t.Fatal(err)
	}
	return result
}

func TestMetadata(t *testing.T) {
	doc := source{
		Type: "spreadsheet", Body: sheet("A", words("Alex")) + sheet("B", words("Sam")),
		Meta: `<dc:title>Plan</dc:title><dc:subject>Soil</dc:subject><dc:creator>Sam</dc:creator><meta:initial-creator>Alex</meta:initial-creator>` +
			`<dc:language>en-GB</dc:language><meta:creation-date>2024-03-01T10:00:00.5</meta:creation-date><dc:date>soon</dc:date><meta:document-statistic meta:table-count="2"/>`,
	}
	want := docread.Metadata{Title: "Plan", Author: "Alex", Subject: "Soil", Language: "en-GB", Created: time.Date(2024, 3, 1, 10, 0, 0, 5e8, time.UTC), Sections: 2}
	for name, file := range map[string][]byte{"package": doc.Zip(), "flat": doc.Flat(), "encrypted": doc.WithPassword("pass", extracttest.ODFAES)} {
		if got := extract(t, file, docread.Request{Limit: 2, Password: "pass"}); got.Metadata != want {
			t.Errorf("%s: got %+v", name, got.Metadata)
		}
	}
	deck := with(extracttest.ODP([]string{"Alex"}, nil, []string{"Sam"}), "meta.xml", "<a><meta><")
	if got := extract(t, deck, docread.Request{Limit: 2}); got.Metadata != (docread.Metadata{Sections: 3}) || got.Code != "" {
		t.Errorf("slides with damaged properties: got %+v and %q", got.Metadata, got.Code)
	}
}

func object(element, path string) string {
	return frame(`<draw:` + element + ` xlink:href="./` + path + `"/>`)
}

// withObjects has a workbook, a file and a formula in its package.
func withObjects() source {
	doc := source{Type: "text", Body: p("Alex", object("object", "Book"), object("object", "Book"), object("object-ole", "File"), embedded) + p("Sam")}
	for _, inner := range extracttest.Unzip(extracttest.ODS([]string{"Robin"})) {
		doc.Parts = append(doc.Parts, part{Name: "Book/" + inner.Name, Body: inner.Body})
	}
	doc.Parts = append(doc.Parts, part{Name: "File", Body: string(extracttest.ODT("Minutes"))}, part{Name: "Object 1/content.xml", Body: "<math><mi>x</mi></math>"})
	return doc
}

func TestEmbeddedDocumentsAreAttachments(t *testing.T) {
	_, book, _ := strings.Cut(string(extracttest.ODF{Type: "spreadsheet", Body: sheet("A&lt;&quot;", words("Robin", "&amp;"))}.Flat()), "?>")
	encoded := base64.StdEncoding.EncodeToString(extracttest.ODT("Minutes"))
	flat := source{Type: "text", Body: p("Alex", frame(tag("draw:object")(book)),
		frame(tag("draw:object-ole")(tag("office:binary-data")(encoded[:10], "\n  ", encoded[10:]))), formula("<mi>x</mi>")) + p("Sam")}
	for name, file := range map[string][]byte{"package": withObjects().Zip(), "flat": flat.Flat(), "encrypted": withObjects().WithPassword("pass", extracttest.ODFBlowfish)} {
		listed := extract(t, file, docread.Request{Password: "pass"})
		if listed.Text != "Alex x\nSam" || len(listed.Attachments) != 2 || listed.Note == "" {
			t.Errorf("%s, unread: got %+v", name, listed)
		}
		got := extract(t, file, docread.Request{Password: "pass", Attachments: true})
		if len(got.Attachments) != 2 || !strings.HasPrefix(got.Text, listed.Text) {
			t.Fatalf("%s: got %+v", name, got)
		}
		for i, want := range []string{"Robin", "Minutes"} {
			if a := got.Attachments[i]; !strings.Contains(got.Text[a.Start:a.End], want) || a.Code != "" || a.Size == 0 {
				t.Errorf("%s: got %+v in %q", name, a, got.Text)
			}
		}
	}
}

func unlocking(file []byte, password string) readtest.Read {
	return func(ctx context.Context, out *text.Builder) error {
		d, err := open(ctx, file)
		if err != nil {
			return err
		}
		env := readtest.Env(out)
		env.Password = password
		return d.Read(env)
	}
}

var ciphers = []extracttest.ODFCipher{extracttest.ODFBlowfish, extracttest.ODFAES, extracttest.ODFWholePackage}

func TestPasswords(t *testing.T) {
	doc := source{Type: "text", Styles: numbered(digits), Body: styled("list", "L", item(p("Alex")))}
	for _, how := range ciphers {
		file := doc.WithPassword("pässword", how)
		for password, want := range map[string]error{"pässword": nil, "password": fault.ErrWrongPassword, "": fault.ErrEncrypted} {
			got := readtest.Render(text.Options{}, unlocking(file, password))
			if !errors.Is(got.Err, want) || (got.Text == "1. Alex") != (want == nil) {
				t.Errorf("cipher %d with %q: got %q, %v", how, password, got.Text, got.Err)
			}
		}
		if got := extract(t, file, docread.Request{Password: "pässword", Style: docread.StyleSource}); got.Code != docread.CodeEncrypted {
			t.Errorf("cipher %d in the source style: got %+v", how, got)
		}
	}
	if got := readtest.Render(text.Options{}, unlocking(doc.Zip(), "needless")); got.Text != "1. Alex" {
		t.Errorf("a needless password: got %q, %v", got.Text, got.Err)
	}
}

func TestKeysAreBounded(t *testing.T) {
	doc := source{Type: "text", Body: p("Alex")}
	aes, whole := doc.WithPassword("pass", extracttest.ODFAES), doc.WithPassword("pass", extracttest.ODFWholePackage)
	for _, tt := range []struct {
		name string
		file []byte
		err  error
	}{
		{"too many rounds", edited(aes, manifest, `count="16"`, `count="2000000000"`), fault.ErrResource},
		{"too many passes", edited(whole, manifest, `iterations="1"`, `iterations="2000000000"`), fault.ErrResource},
		{"more memory than the call has", edited(whole, manifest, `memory="64"`, `memory="65536"`), fault.ErrMemory},
		{"no lanes", edited(whole, manifest, `lanes="4"`, `lanes="0"`), fault.ErrEncrypted},
		{"an unknown cipher", edited(aes, manifest, "aes256-cbc", "rot13"), fault.ErrEncrypted},
		{"a size that lies", edited(whole, manifest, `size="`, `size="1`), fault.ErrMalformed},
	} {
		if got := readtest.RenderWithin(smallLimit, text.Options{}, unlocking(tt.file, "pass")); !errors.Is(got.Err, tt.err) {
			t.Errorf("%s: got %v", tt.name, got.Err)
		}
	}
	ctx := readtest.EndingAt(50)
	slow := unlocking(edited(aes, manifest, `count="16"`, `count="9000000"`), "pass")
	if err := slow(ctx, text.NewBuilder(ctx, text.Options{})); !errors.Is(err, context.Canceled) {
		t.Errorf("a context that ends among the rounds: got %v", err)
	}
}

func FuzzManifest(f *testing.F) {
	var files [][]byte
	for i, how := range ciphers {
		files = append(files, source{Type: "text", Body: p("Alex")}.WithPassword("pass", how))
		parts := extracttest.Unzip(files[i])
		f.Add(uint8(i), parts[len(parts)-1].Body)
	}
	f.Fuzz(func(t *testing.T, which uint8, markup string) {
		readtest.Invariants(t, unlocking(with(files[int(which)%len(files)], manifest, markup), "pass"))
	})
}
