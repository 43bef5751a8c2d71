package propset_test

import (
	"context"
	"encoding/binary"
	"strings"
	"testing"
	"time"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/registry"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

const summaryName, documentSummaryName = "\x05SummaryInformation", "\x05DocumentSummaryInformation"

func u32(values ...uint32) string {
	out, _ := binary.Append(nil, binary.LittleEndian, values)
	return string(out)
}

type property struct {
	id    uint32
	value string
}

func page(number uint32) property { return property{1, u32(2, number)} }

func narrow(id uint32, s string) property {
	return property{id, u32(0x1E, uint32(len(s)+1)) + s + "\x00"}
}

func moment(id uint32, t time.Time) property {
	ticks := uint64(t.Unix()+11_644_473_600) * 10_000_000
	return property{id, u32(0x40, uint32(ticks), uint32(ticks>>32))}
}

func stream(formatID uint32, properties ...property) string {
	var index, values string
	for _, p := range properties {
		index += u32(p.id, uint32(8+8*len(properties)+len(values)))
		values += p.value
	}
	return u32(0xFFFE, 0, 0, 0, 0, 0, 1, formatID, 0, 0, 0, 48, 0, uint32(len(properties))) + index + values
}

func summary(properties ...property) extracttest.Part {
	return extracttest.Part{Name: summaryName, Body: stream(0xF29F85E0, properties...)}
}

func document(parts ...extracttest.Part) []byte {
	return extracttest.OLE(append(extracttest.Word97{Body: []extracttest.Word97Run{{Text: "Ferry\r"}}}.Streams(), parts...)...)
}

func reading(file []byte, meta *format.Metadata) readtest.Read {
	return func(_ context.Context, out *text.Builder) error {
		env := registry.NewEnv(out)
		env.Meta = meta
		d := env.Open(env, format.FromBytes(env.Budget, file, 1<<30))
		if d.Read == nil {
			return d.Err
		}
		return d.Read(env)
	}
}

var noon = time.Date(2024, 3, 1, 12, 0, 0, 0, time.UTC)

var cases = []struct {
	name string
	part extracttest.Part
	want format.Metadata
}{
	{"every property", summary(narrow(2, "Tides"), narrow(3, "March"), narrow(4, "Alex"), moment(12, noon), moment(13, noon.Add(time.Hour))),
		format.Metadata{Title: "Tides", Subject: "March", Author: "Alex", Created: noon, Modified: noon.Add(time.Hour)}},
	{"a code page that comes last", summary(narrow(2, "\xcf\xe0\xf0\xee\xec"), page(1251)), format.Metadata{Title: "Паром"}},
	{"UTF-8, whose number is negative", summary(page(0xFFFFFDE9), narrow(2, "Fähre")), format.Metadata{Title: "Fähre"}},
	{"the Macintosh's code page", summary(page(10000), narrow(2, "F\x8ahre")), format.Metadata{Title: "Fähre"}},
	{"UTF-16 by the code page", summary(page(1200), narrow(4, "S\x00a\x00m\x00\x00")), format.Metadata{Author: "Sam"}},
	{"UTF-16 by the type", summary(page(1252), property{4, u32(0x1F, 4) + "S\x00a\x00m\x00\x00\x00"}), format.Metadata{Author: "Sam"}},
	{"no code page", summary(narrow(2, "Fähre")), format.Metadata{Title: "Fähre"}},
	{"a value after a thumbnail", summary(narrow(17, strings.Repeat("x", 9000)), narrow(4, "Robin")), format.Metadata{Author: "Robin"}},
	{"a long title is cut", summary(narrow(2, strings.Repeat("x", 9000))), format.Metadata{Title: strings.Repeat("x", 2*format.MaxProperty)}},
	{"a language by its number", summary(property{0x80000000, u32(0x13, 0x407)}), format.Metadata{Language: "de-DE"}},
	{"a language by its name", extracttest.Part{Name: documentSummaryName, Body: stream(0xD5CDD502, narrow(0x1C, "fr-CA"))}, format.Metadata{Language: "fr-CA"}},
	{"zero is no date", summary(property{12, u32(0x40, 0, 0)}), format.Metadata{}},
	{"a wrong type", summary(moment(2, noon), narrow(12, "2024")), format.Metadata{}},
	{"a length beyond the end", summary(narrow(4, "Sam"), property{2, u32(0x1E, 1<<31) + "Tides"}), format.Metadata{Author: "Sam"}},
	{"another set", extracttest.Part{Name: summaryName, Body: stream(7, narrow(2, "Tides"))}, format.Metadata{}},
	{"no set", extracttest.Part{Name: summaryName, Body: "\xfe\xff"}, format.Metadata{}},
}

func TestProperties(t *testing.T) {
	for _, c := range cases {
		var meta format.Metadata
		got := readtest.Render(text.Options{}, reading(document(c.part), &meta))
		if meta != c.want || got.Text != "Ferry" || got.Err != nil || len(got.Notes) > 0 {
			t.Errorf("%s: got %.200v and %+v", c.name, meta, got)
		}
	}
}

func TestEachFormatHasThemWithoutItsText(t *testing.T) {
	title := summary(narrow(2, "Tides"))
	for _, main := range []string{"WordDocument", "Workbook", "PowerPoint Document"} {
		var meta format.Metadata
		readtest.Render(text.Options{}, reading(extracttest.OLE(extracttest.Part{Name: main, Body: "x"}, title), &meta))
		if meta.Title != "Tides" {
			t.Errorf("%s: got %+v", main, meta)
		}
	}
}

func TestASetTakesNoSectorFromTheText(t *testing.T) {
	const startAt = 116
	entry := func(file []byte, name string) []byte {
		return file[strings.Index(string(file), strings.Join(strings.Split(name, ""), "\x00"))+startAt:][:8]
	}
	file := document(summary(narrow(2, "Tides")))
	copy(entry(file, summaryName), entry(file, "WordDocument"))
	if got := readtest.Render(text.Options{}, reading(file, new(format.Metadata))); got.Text != "Ferry" || got.Err != nil {
		t.Errorf("got %+v", got)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add(c.part.Body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		file := document(extracttest.Part{Name: summaryName, Body: body}, extracttest.Part{Name: documentSummaryName, Body: body})
		if got := readtest.Render(text.Options{}, reading(file, new(format.Metadata))); got.Text != "Ferry" || got.Err != nil || len(got.Notes) > 0 {
			t.Errorf("got %+v", got)
		}
	})
}
