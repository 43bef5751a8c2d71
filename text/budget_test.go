package text_test

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

func TestEveryEventLeadsToALookAtTheContext(t *testing.T) {
	const many, few = 100_000, 20
	lineFeeds, hyphens := bytes.Repeat([]byte("\n"), 32_000), strings.Repeat("\u00ad", 16_000)
	for _, c := range []struct {
		name  string
		times int
		event func(*text.Builder)
	}{
		{"empty text", many, func(b *text.Builder) { b.Text(nil) }},
		{"an empty string", many, func(b *text.Builder) { b.String("") }},
		{"empty words", many, func(b *text.Builder) { b.Words(nil) }},
		{"empty verbatim text", many, func(b *text.Builder) { b.Verbatim(nil) }},
		{"line feeds", few, func(b *text.Builder) { b.Text(lineFeeds) }},
		{"white space", few, func(b *text.Builder) { b.Words(lineFeeds) }},
		{"soft hyphens", few, func(b *text.Builder) { b.String(hyphens) }},
		{"a link without text", few, func(b *text.Builder) { b.StartLink(hyphens) }},
		{"a picture without words", few, func(b *text.Builder) { b.Image(hyphens, "") }},
		{"an empty note", few, func(b *text.Builder) { b.Note(hyphens) }},
		{"a space", many, (*text.Builder).Space},
		{"a tab", many, (*text.Builder).Tab},
		{"a line break", many, (*text.Builder).LineBreak},
		{"a paragraph", many, (*text.Builder).Paragraph},
		{"a further paragraph", many, (*text.Builder).Continue},
		{"a code span", many, (*text.Builder).StartCode},
		{"a table", many, (*text.Builder).StartTable},
		{"a row", many, (*text.Builder).Row},
		{"a cell", many, (*text.Builder).Cell},
		{"no cells", many, func(b *text.Builder) { b.SkipCells(0) }},
		{"an item", many, func(b *text.Builder) { b.Item(0, "") }},
		{"a section", many, func(b *text.Builder) { b.Section(text.KindPage, 1, "") }},
		{"a section's name", many, func(b *text.Builder) { b.NameSection("") }},
		{"asking whether it is full", many, func(b *text.Builder) { b.Full() }},
	} {
		t.Run(c.name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			b := text.NewBuilder(ctx, text.Options{})
			b.String("kept")
			cancel()
			for range c.times {
				c.event(b)
			}
			b.String("late")
			if got := b.Finish(); got.Text != "kept" || !errors.Is(got.Err, context.Canceled) {
				t.Errorf("got %q and %v", got.Text, got.Err)
			}
		})
	}
}

func TestAStoppedBudgetEndsTheText(t *testing.T) {
	for _, c := range []struct {
		name  string
		limit int
		want  string
		err   error
	}{
		{"before the limit, it is the error", 0, "Alex", fault.ErrMemory},
		{"after the limit, it costs nothing that was asked for", 2, "Al", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := readtest.RenderWithin(100, text.Options{Limit: c.limit}, func(_ context.Context, out *text.Builder) error {
				out.String("Alex")
				budget.Of(out).Hold(101)
				out.String("Sam")
				out.Lost("a header", fault.ErrMemory)
				if !out.Full() || !out.Done() || out.Section(text.KindPage, 2, "") {
					t.Error("the Builder goes on")
				}
				return nil
			})
			if got.Text != c.want || !errors.Is(got.Err, c.err) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestTheListOfSectionsIsHeld(t *testing.T) {
	got := readtest.RenderWithin(64<<10, text.Options{}, func(_ context.Context, out *text.Builder) error {
		for number := 1; out.Section(text.KindPage, number, ""); number++ {
			out.String("a")
		}
		return nil
	})
	if n := len(got.Sections); n < 100 || n > 1000 || n != strings.Count(got.Text, "a") || !errors.Is(got.Err, fault.ErrMemory) {
		t.Errorf("got %d sections and %v", n, got.Err)
	}
}
