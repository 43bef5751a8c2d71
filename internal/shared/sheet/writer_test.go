package sheet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/numfmt"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

const (
	memory = 256 << 10
	url    = "https://example.com/"
)

func writing(write func(w *Writer)) readtest.Read {
	return func(_ context.Context, out *text.Builder) error {
		write(NewWriter(out))
		return nil
	}
}

// onlyString makes s every shared string.
func onlyString(w *Writer, s string) {
	w.Strings.Next = func() ([]byte, error) { return []byte(s), nil }
}

// addStyle adds a style after the default one, and returns it.
func addStyle(w *Writer, code string) int {
	if w.Styles.Len() == 0 {
		w.Styles.Add(0, 0)
	}
	style := w.Styles.Len()
	w.Styles.Define(200+style, []byte(code))
	w.Styles.Add(200+style, 0)
	return style
}

func TestStringsLoadOnlyAsFarAsNeeded(t *testing.T) {
	nth := func(i int) []byte { return bytes.Repeat(fmt.Append(nil, i), i*i%7*(1+i%500/499*9000)) }
	loaded := 0
	s := NewWriter(text.NewBuilder(t.Context(), text.Options{})).Strings
	s.Next = func() ([]byte, error) {
		loaded++
		return nth(loaded - 1), nil
	}
	for _, i := range []int{3, 0, 1500, 499, 500, 999, 7} {
		before := loaded
		if got, err := s.get(i); err != nil || !bytes.Equal(got, nth(i)) || loaded != max(before, i+1) {
			t.Errorf("string %d: %d bytes, %v, %d loaded", i, len(got), err, loaded)
		}
	}
}

func TestWhatIsKeptIsHeld(t *testing.T) {
	const many = 1 << 15
	kibibyte := bytes.Repeat([]byte("0"), 1<<10)
	for _, c := range []struct {
		name   string
		rounds int
		keep   func(w *Writer, i int)
	}{
		{"shared strings", 1, func(w *Writer, _ int) {
			onlyString(w, "word")
			w.Shared(Place{}, 0, 1<<30)
		}},
		{"styles", many, func(w *Writer, _ int) { w.Styles.Add(0, 0) }},
		{"format codes", 300, func(w *Writer, i int) { w.Styles.Define(i, kibibyte) }},
		{"compiled formats", 20, func(w *Writer, _ int) { w.Format(addStyle(w, string(kibibyte))) }},
		{"a text within its format", 1, func(w *Writer, _ int) { w.Text(Place{}, addStyle(w, `@"!"`), make([]byte, memory)) }},
		{"merges", many, func(w *Writer, _ int) { w.Merges.Add(Place{}, Place{}) }},
		{"linked cells", many, func(w *Writer, i int) { w.Links.Add(Place{Row: int32(i)}, Place{}, url, nil) }},
		{"locations", 300, func(w *Writer, _ int) { w.Links.Add(Place{}, Place{}, url, kibibyte) }},
		{"copied targets", 300, func(w *Writer, _ int) { w.Links.AddCopy(Place{}, Place{}, kibibyte, nil) }},
	} {
		got := readtest.RenderWithin(memory, text.Options{}, writing(func(w *Writer) {
			w.Shown(Place{}, []byte("Alex"))
			w.EndTable()
			for i := range c.rounds {
				c.keep(w, i)
			}
			w.Float(Place{Row: 1}, 1, 7)
		}))
		if got.Text != "Alex" || !errors.Is(got.Err, fault.ErrMemory) {
			t.Errorf("%s: got %.40q, %v", c.name, got.Text, got.Err)
		}
	}
}

func TestWhatIsDroppedIsGivenBack(t *testing.T) {
	got := readtest.RenderWithin(memory, text.Options{}, writing(func(w *Writer) {
		index := NewIndex(w.budget)
		for range 200 {
			index.Add(nil)
		}
		_ = w.Sheets(&index, func(int) error {
			for row := range int32(100) {
				w.Styles.Define(200, []byte(`"the same number, defined again "0`))
				w.Merges.Add(Place{Row: row}, Place{row, 1})
				w.Links.AddCopy(Place{Row: row}, Place{}, []byte(url), []byte("top"))
			}
			return nil
		})
	}))
	if got.Err != nil || len(got.Sections) != 200 {
		t.Errorf("%d sheets, %v", len(got.Sections), got.Err)
	}
}

func TestLinksToWholeSheetsAreCapped(t *testing.T) {
	l := NewWriter(text.NewBuilder(t.Context(), text.Options{})).Links
	for row := range int32(1000) {
		l.Add(Place{Row: row}, Place{1 << 20, 1 << 14}, url, []byte("top"))
	}
	if len(l.targets) != maxLinkedCells || l.targets[Place{1, 1}] != url+"#top" {
		t.Errorf("%d cells, one to %q", len(l.targets), l.targets[Place{1, 1}])
	}
}

func looksDuring(write func(w *Writer)) int {
	ctx := readtest.Endless()
	write(NewWriter(text.NewBuilder(ctx, text.Options{})))
	return ctx.Looks
}

func TestALongStringThatShowsLittleCostsLittle(t *testing.T) {
	for name, c := range map[string]struct{ shared, code string }{
		"line feeds":                {strings.Repeat("\n", 32_000), ""},
		"soft hyphens in a word":    {"a" + strings.Repeat("\u00ad", 16_000) + "b", ""},
		"blanks after a word":       {"a" + strings.Repeat(" \u00a0", 10_000), ""},
		"blanks in a text's format": {strings.Repeat(" ", 32_000), `"Dear "@`},
	} {
		looks := looksDuring(func(w *Writer) {
			onlyString(w, c.shared)
			style := addStyle(w, c.code)
			for row := range int32(1000) {
				w.Shared(Place{Row: row}, style, 0)
			}
		})
		if looks > 40 {
			t.Errorf("%s: the work took %d looks at the context", name, looks)
		}
	}
}

func TestALongStringReadsTheSameEachTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"Alex", "|", "*", "_", "1.", "#", "<", "&", "\\", "!", "[", "é", "www.", url, " ", "\u00a0", "\n", "\r", "\t", "\x01"}
	fillers := []string{"\n", "\r\n", "\u00ad", "\ufeff", " ", "\u00a0", " \t"}
	for range 100 {
		var s string
		for range random.IntN(4) + 1 {
			for range random.IntN(5) {
				s += words[random.IntN(len(words))]
			}
			s += strings.Repeat(fillers[random.IntN(len(fillers))], random.IntN(2)*longString)
		}
		for _, style := range []text.Style{text.StylePlain, text.StyleMarkdown} {
			render := func(cell func(w *Writer, at Place, style int)) string {
				return readtest.Render(text.Options{Style: style}, writing(func(w *Writer) {
					onlyString(w, s)
					w.Links.Add(Place{Row: 2}, Place{2, 1}, url, nil)
					styles := []int{0, addStyle(w, `"("@")"`)}
					for row := range int32(6) {
						cell(w, Place{row, row % 3}, styles[row/4])
						cell(w, Place{row, 40}, styles[row/4])
						w.Shown(Place{row, 41}, []byte("Sam"))
					}
				})).Text
			}
			want := render(func(w *Writer, at Place, style int) { w.Text(at, style, []byte(s)) })
			if got := render(func(w *Writer, at Place, style int) { w.Shared(at, style, 0) }); got != want {
				t.Fatalf("%q:\ngot  %q\nwant %q", s, got, want)
			}
		}
	}
}

func TestACoveredCellIsNotCopied(t *testing.T) {
	got := readtest.RenderWithin(memory, text.Options{}, writing(func(w *Writer) {
		w.Merges.Add(Place{}, Place{Column: 1})
		w.Text(Place{Column: 1}, addStyle(w, `"Dear "@`), make([]byte, MaxText))
	}))
	if got.Text != "" || got.Err != nil {
		t.Errorf("got %q, %v", got.Text, got.Err)
	}
}

func TestALongFormatThatShowsNothingIsCharged(t *testing.T) {
	looks := looksDuring(func(w *Writer) {
		style := addStyle(w, strings.Repeat("#", numfmt.MaxCode))
		for range 1000 {
			w.Float(Place{}, style, 0)
		}
	})
	if looks < 5 {
		t.Errorf("%d looks at the context", looks)
	}
}
