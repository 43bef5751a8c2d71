package text_test

import (
	"strings"
	"testing"

	"github.com/docread/docread/text"
)

func inner(b *text.Builder) {
	b.StartTable()
	row(b, "a", "b")
	row(b, "1", "2")
	b.EndTable()
}

func TestFrames(t *testing.T) {
	const table, flat = twoColumns + "| 1 | 2 |", "a b 1 2"
	for _, c := range []struct {
		name  string
		write func(*text.Builder)
		want  string
	}{
		{"one cell around a table gives way", func(b *text.Builder) {
			row(b, "Days")
			inner(b)
			b.String("Signed")
		}, "Days\n\n" + table + "\n\nSigned"},
		{"so does a column between spacers", func(b *text.Builder) {
			row(b, "", "Days", " ")
			row(b, "", "")
			inner(b)
			b.Cell()
		}, "Days\n\n" + table},
		{"and a frame within a frame", func(b *text.Builder) {
			row(b, "")
			b.StartTable()
			row(b, "")
			inner(b)
			b.EndTable()
		}, table},
		{"and one that is longer than the look-ahead", func(b *text.Builder) {
			row(b, "")
			inner(b)
			b.String(strings.Repeat("x", 100_000))
			row(b, "")
			inner(b)
		}, table + "\n\n" + strings.Repeat("x", 100_000) + "\n\n" + table},
		{"a frame's blocks and emphasis are kept", func(b *text.Builder) {
			row(b, "")
			b.Heading(1, "")
			b.String("Days")
			inner(b)
			runs("x¦ y", text.Bold, 0)(b)
		}, "# Days\n\n" + table + "\n\n**x** y"},
		{"text in a second column makes it a table", func(b *text.Builder) {
			row(b, "")
			inner(b)
			row(b, "x", "y")
		}, "| " + flat + " |  |\n| --- | --- |\n| x | y |"},
		{"one column without a table within stays a table", func(b *text.Builder) {
			row(b, "x")
			row(b, "y")
		}, "| x |\n| --- |\n| y |"},
	} {
		got := build(text.Options{Style: text.StyleMarkdown}, func(b *text.Builder) {
			b.StartTable()
			c.write(b)
			b.EndTable()
		}).Text
		if got != c.want {
			t.Errorf("%s: got %.200q", c.name, got)
		}
	}
}

func TestEmptyCellsKeepTheirColumnsOrAreNoted(t *testing.T) {
	for _, style := range []text.Style{text.StylePlain, text.StyleMarkdown} {
		for empty, notes := range map[int]int{48: 0, 254: 0, 1000: 1} {
			got := build(text.Options{Style: style}, func(b *text.Builder) {
				b.StartTable()
				row(b, "a")
				b.SkipCells(empty)
				b.Cell()
				b.String("b")
			})
			line, _, _ := strings.Cut(got.Text, "\n")
			if borders := strings.Count(line, "\t") + strings.Count(line, " | "); len(got.Notes) != notes || notes == 0 && borders != empty+1 {
				t.Errorf("%d empty cells in style %d: %d borders, notes %q", empty, style, borders, got.Notes)
			}
		}
	}
}
