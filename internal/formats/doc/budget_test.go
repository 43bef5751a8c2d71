package doc_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

// Some tables of the FIB.
const (
	styles, footnoteReferences, footnoteTexts, headerStories, fonts = 1, 2, 3, 11, 15
	pieces, drawings, listDefinitions                               = 33, 50, 73
)

// withTables returns the document with data at the end of its table stream, as each of some tables.
func withTables(d word, data string, tables ...int) []byte {
	const pairsAt, pairSize = 154, 8
	streams := d.Streams()
	main, offset := []byte(streams[0].Body), len(streams[1].Body)
	for _, table := range tables {
		copy(main[pairsAt+table*pairSize:], uint16s(offset, offset>>16, len(data), len(data)>>16))
	}
	streams[0].Body, streams[1].Body = string(main), streams[1].Body+data
	return extracttest.OLE(streams...)
}

func record(kind int, body string) string { return uint16s(0, kind, len(body), len(body)>>16) + body }

// drawing returns an OfficeArtContent with shapes.
func drawing(shapes string) string {
	return record(0xF000, "") + "\x00" + record(0xF002, record(0xF003, shapes))
}

func zeros(n int) string { return strings.Repeat("\x00", n) }

var (
	boxed    = word{Body: runs{{Text: "Alex\r"}, anchor(shape{Text: plain("box\r")}), {Text: "\r"}}}
	noted    = word{Body: runs{{Text: "Alex\r"}, footnote("note"), {Text: "\r"}}, Headers: []runs{plain("Club\r")}}
	itemized = word{Body: runs{{Text: "Alex\r"}, {Text: "item\r", Paragraph: listed(1, 0)}}, Lists: []extracttest.Word97List{numbered}}
)

func TestMemoryIsHeld(t *testing.T) {
	const limit = 512 << 10
	textShape := record(0xF004, record(0xF00D, uint16s(0, 1)))
	for _, c := range []struct {
		name string
		file []byte
		text string
	}{
		{"a table", withTables(noted, zeros(limit), footnoteTexts), "Alex"},
		{"the numbers of notes", withTables(noted, zeros(limit*3/4), footnoteReferences), ""},
		{"fonts", withTables(noted, zeros(20_000), fonts), ""},
		{"the properties of pieces", withTables(noted, strings.Repeat("\x01\x00\x00", 30_000), pieces), ""},
		{"shapes", withTables(boxed, drawing(strings.Repeat(textShape, 6000)), drawings), "Alex"},
		{"the shapes of a group", withTables(boxed, drawing(record(0xF003, strings.Repeat(textShape, 10_000))), drawings), "Alex"},
		{"lists", withTables(itemized, uint16s(5000)+zeros(5000*28), listDefinitions), "Alex"},
	} {
		got := readtest.RenderWithin(limit, text.Options{}, format.Within(1<<30, c.file))
		if got.Text != c.text || !errors.Is(got.Err, fault.ErrMemory) {
			t.Errorf("%s: got %q, %v", c.name, got.Text, got.Err)
		}
	}
}

func TestOverlappingTablesShareTheirMemory(t *testing.T) {
	const size = 256 << 10
	file := withTables(noted, zeros(size), styles, footnoteTexts, headerStories, drawings)
	got := readtest.RenderWithin(5*size/2, text.Options{}, format.Within(5*size/2, file))
	if got.Text != "Alex" || got.Err != nil {
		t.Errorf("got %q, %v", got.Text, got.Err)
	}
}

func TestMemoryIsGivenBack(t *testing.T) {
	linked := runs{field("HYPERLINK https://example.com/"+strings.Repeat("x", 200), "site"), {Text: "\r"}}
	part := append(runs{{Text: "\x02", Character: special, Footnote: linked}}, linked...)
	file := word{Body: slices.Repeat(part, 1000)}.Bytes()
	got := readtest.RenderWithin(64<<10, text.Options{Style: text.StyleMarkdown}, format.Within(1<<30, file))
	if strings.Count(got.Text, "[site]") != 2000 || got.Err != nil {
		t.Errorf("got %d bytes and %v", len(got.Text), got.Err)
	}
}

// TestAnyRefusalEndsTheText refuses each allocation of a document in turn.
func TestAnyRefusalEndsTheText(t *testing.T) {
	for _, e := range examples {
		read := format.Within(1<<30, e.file.Bytes())
		whole, got := readtest.Render(text.Options{}, read), text.Output{Err: fault.ErrMemory}
		for limit := int64(0); errors.Is(got.Err, fault.ErrMemory); limit += 56 {
			got = readtest.RenderWithin(limit, text.Options{}, read)
		}
		if got.Text != whole.Text || !errors.Is(got.Err, whole.Err) {
			t.Errorf("%s: got %q, %v", e.name, got.Text, got.Err)
		}
	}
}

func TestLoopsOverATableWatchTheContext(t *testing.T) {
	const rounds = 400_000
	looks := func(file []byte) int {
		ctx := readtest.Endless()
		out := text.NewBuilder(ctx, text.Options{})
		_ = format.Within(1<<30, file)(ctx, out) // the tables are damaged
		return ctx.Looks
	}
	for _, c := range []struct {
		name  string
		in    word
		table int
		data  string
	}{
		{"properties of pieces", noted, pieces, strings.Repeat("\x01\x00\x00", rounds)},
		{"drawings", boxed, drawings, zeros(9 * rounds)},
		{"shapes", boxed, drawings, drawing(zeros(8 * rounds))},
		{"references to notes", noted, footnoteReferences, zeros(6 * rounds)},
	} {
		file := withTables(c.in, c.data, c.table)
		if got := looks(file) - looks(c.in.Bytes()); got < rounds/10_000 {
			t.Errorf("%s: %d further looks", c.name, got)
		}
	}
}
