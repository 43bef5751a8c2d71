package ppt_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

const memory, ample = 1 << 20, 512 << 20

func readWithin(file []byte) text.Output {
	return readtest.RenderWithin(memory, text.Options{Style: text.StyleMarkdown}, format.Within(ample, file))
}

// second returns a presentation in which a slide follows one with a title.
func second(s slide) []byte { return deck{Slides: []slide{{Title: "Plan"}, s}}.Bytes() }

// withDocument returns a presentation whose document record holds the given records.
func withDocument(records string) []byte {
	document := container(0x3E8, records)
	return extracttest.OLE(extracttest.Part{Name: "PowerPoint Document", Body: document})
}

func TestMemoryIsHeld(t *testing.T) {
	const n = 50_000
	formatted := func(records string) []byte { return second(slide{Shapes: shapes{{Text: "a", TextRecords: records}}}) }
	tableShape := container(0xF004, uint16s(1<<4, 0xF122)+uint32s(6)+uint16s(0x39F)+uint32s(1))
	table := container(0xF003, tableShape+strings.Repeat(container(0xF004, ""), n))
	var links strings.Builder
	for id := range n / 2 {
		links.WriteString(container(0xFD7, atom(0xFD3, uint32s(id))+uint16s(1<<4, 0xFBA)+uint32s(2)+"a\x00"))
	}
	tests := []struct {
		name  string
		file  []byte
		start string
	}{
		{"a slide", second(slide{Records: atom(1, strings.Repeat("x", memory))}), "Plan"},
		{"fields", formatted(strings.Repeat(atom(0xFD8, ""), n)), "Plan"},
		{"runs", formatted(styled(strings.Repeat(uint32s(0)+uint16s(0)+uint32s(0), n))), "Plan"},
		{"cells", second(slide{Records: container(0x40C, container(0xF002, table))}), "Plan"},
		{"the list of slides", withDocument(container(0xFF0, strings.Repeat(atom(0x3F3, ""), n))), ""},
		{"outline texts", withDocument(container(0xFF0, atom(0x3F3, "")+strings.Repeat(atom(0xF9F, ""), n))), ""},
		{"links", withDocument(container(0x409, links.String())), ""},
		{"the persist directory", extracttest.OLE(extracttest.Part{Name: "PowerPoint Document", Body: atom(0x1772, uint32s(1<<20|1_000_000, 0))}), ""},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := readWithin(test.file); !errors.Is(got.Err, fault.ErrMemory) || !strings.Contains(got.Text, test.start) {
				t.Errorf("got %.40q, %v", got.Text, got.Err)
			}
		})
	}
}

func TestMemoryIsGivenBack(t *testing.T) {
	var growing deck
	for i := range 20 {
		growing.Slides = append(growing.Slides, slide{Title: "Plan", Records: atom(1, strings.Repeat("x", 100_000+i*10_000))})
	}
	list := container(0xFF0, strings.Repeat(atom(0x3F3, ""), 2000))
	for name, file := range map[string][]byte{
		"many slides":               talk(1000),
		"ever larger slides":        growing.Bytes(),
		"lists that replace others": withDocument(strings.Repeat(list, 50) + container(0xFF0, "")),
	} {
		got, want := readWithin(file), render(file, text.StyleMarkdown)
		if got.Text != want.Text || !errors.Is(got.Err, want.Err) {
			t.Errorf("%s: got %d of %d bytes, %v", name, len(got.Text), len(want.Text), got.Err)
		}
	}
}

func TestRepeatedFootersCountAsUnpacked(t *testing.T) {
	const n = 1000
	var fields strings.Builder
	for i := range n {
		fields.WriteString(atom(0xFFA, uint32s(i)))
	}
	d := oneSlide(shape{Text: strings.Repeat("*", n), TextRecords: fields.String()})
	d.Footer = strings.Repeat("\n", 2000)
	if got := readtest.Render(text.Options{}, format.Within(1<<20, d.Bytes())); !errors.Is(got.Err, zipguard.ErrSize) {
		t.Errorf("got %v", got.Err)
	}
}

func TestNumberingIsReadOnlyAsFarAsRunsNameIt(t *testing.T) {
	file := oneSlide(shape{
		Text: "a", TextRecords: styled(paragraphs(2, 0, 1), characters(2, 0, 0)),
		Numbering: numbering(3, 4) + strings.Repeat(uint32s(0, 0, 0), 60_000),
	}).Bytes()
	if got := readWithin(file); !strings.HasSuffix(got.Text, "4. a") || got.Err != nil {
		t.Errorf("got %q, %v", got.Text, got.Err)
	}
}

func TestSortingIsCharged(t *testing.T) {
	looks := func(step int) int {
		const n = 1 << 15
		var fields strings.Builder
		for i := range n {
			fields.WriteString(atom(0xFD8, uint32s(i*step%n)))
		}
		file := oneSlide(shape{Text: strings.Repeat("*", n), TextRecords: fields.String()}).Bytes()
		ctx := readtest.Endless()
		b := budget.From(ctx, budget.DefaultMemory)
		if err := format.Within(ample, file)(ctx, text.NewBuilder(b.Context(), text.Options{})); err != nil {
			t.Fatal(err)
		}
		return ctx.Looks
	}
	if sorted, shuffled := looks(1), looks(7919); shuffled < sorted+20 {
		t.Errorf("%d looks at the context for sorted fields, and %d for shuffled ones", sorted, shuffled)
	}
}
