package propset_test

import (
	"context"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/registry"
	"github.com/docread/docread/internal/testing/crypttest"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

var cipher = crypttest.RC4{Password: "ferry", KeyBits: 128}

// emptyWorkbook has the records BOF, FilePass and EOF, and no sheet.
func emptyWorkbook() string {
	filePass := "\x01\x00" + cipher.Header()
	return u32(0x0809|16<<16, 0x0600|5<<16, 0, 0, 0) + u32(0x2F|uint32(len(filePass))<<16) + filePass + u32(0x0A)
}

func TestEncryptedProperties(t *testing.T) {
	type part = extracttest.Part
	properties := summary(narrow(2, "Tides")).Body
	hidden := cipher.Summary("Other", "Sam", summaryName, properties)
	word := extracttest.Word97{Body: []extracttest.Word97Run{{Text: "Ferry\r"}}}
	deck := extracttest.PowerPoint97{Slides: []extracttest.PowerPoint97Slide{{Title: "Ferry"}}}
	inWord := func(content string) []byte {
		return extracttest.OLEWithPassword(append(word.Streams(), part{Name: "encryption", Body: content}), cipher.Password)
	}
	inExcel := func(content string) []byte {
		return extracttest.OLE(part{Name: "Workbook", Body: emptyWorkbook()}, part{Name: "encryption", Body: content})
	}
	for _, c := range []struct {
		name        string
		file        []byte
		title, note string
	}{
		{"of a document", inWord(hidden), "Tides", ""},
		{"of a presentation", extracttest.OLEWithPassword(append(deck.Streams(), part{Name: "EncryptedSummary", Body: hidden}), cipher.Password), "Tides", ""},
		{"of a workbook", inExcel(hidden), "Tides", ""},
		{"objects among them get a note", inExcel(cipher.Summary("MBD0001", "Sam", summaryName, properties)), "Tides", "encrypted embedded objects not opened"},
		{"damaged ones are missing", inWord(hidden[:len(hidden)-9]), "", ""},
	} {
		var meta format.Metadata
		got := readtest.Render(text.Options{}, func(_ context.Context, out *text.Builder) error {
			env := registry.NewEnv(out)
			env.Meta, env.Password = &meta, cipher.Password
			return env.Open(env, format.FromBytes(env.Budget, c.file, 1<<30)).Read(env)
		})
		if meta.Title != c.title || strings.Join(got.Notes, "") != c.note {
			t.Errorf("%s: got %+v and %q", c.name, meta, got.Notes)
		}
	}
}
