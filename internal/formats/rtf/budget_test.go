package rtf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

// each returns n copies of content, in which a verb stands for the copy's number.
func each(n int, content string) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, content, i)
	}
	return all.String()
}

func renderWithin(limit int64, content string) text.Output {
	return readtest.RenderWithin(limit, text.Options{Style: text.StyleMarkdown}, readerOf(extracttest.RTFFromSource(content)))
}

func TestMemoryIsHeld(t *testing.T) {
	const limit = 128 << 10
	words, long := strings.Repeat("word ", limit/4), strings.Repeat("x", 4000)
	for name, content := range map[string]string{
		"a note":               `{\footnote ` + words + `}`,
		"many notes":           each(limit/8, `{\footnote note %d}`),
		"headers":              each(limit/8, `{\header %d}`),
		"a text box":           `{\shptxt ` + words + `}`,
		"a link in paragraphs": `{\footnote{\field{\fldinst HYPERLINK ` + long + `}{\fldrslt ` + strings.Repeat(`a\par `, 100) + `}}}`,
		"the spans of cells":   `{\footnote\cellx1\cellx2\cellx3\cellx4` + strings.Repeat(`\cell\cell\cell\cell\row`, 3000) + `}`,
		"fonts":                `{\fonttbl` + each(5000, `\f%d;`) + `}`,
		"styles":               `{\stylesheet` + each(5000, `{\s%d;}`) + `}`,
		"character styles":     `{\stylesheet` + each(10_000, `{\cs%d;}`) + `}`,
		"lists":                `{\listtable` + each(2000, `{\list\listid%d}`) + `}`,
		"list overrides":       lists + `{\listoverridetable` + each(2000, `{\listoverride\listid7\ls%d}`) + `}`,
		"groups":               strings.Repeat("{", maxDepth-2) + strings.Repeat("}", maxDepth-2),
		"the codes of fields":  strings.Repeat(`{\field{\fldinst `+long, 40) + strings.Repeat("}}", 40),
		"the entries of lists": `{\field{\formfield` + strings.Repeat(`{\ffl `+long+`}`, 40) + `}}`,
		"an equation":          `{\mmath{\mr ` + words + `}}`,
	} {
		if got := renderWithin(limit, `Alex\par`+content); got.Text != "Alex" || !errors.Is(got.Err, fault.ErrMemory) || len(got.Notes) > 1 {
			t.Errorf("%s: got %.40q, %v, %q", name, got.Text, got.Err, got.Notes)
		}
	}
}

func TestMemoryIsGivenBack(t *testing.T) {
	long := strings.Repeat("x", 500)
	part := fonts + `{\header Club ` + long + `}{\field{\fldinst HYPERLINK https://example.com/` + long + `}{\fldrslt site}}` +
		`{\field{\fldinst{\formfield\fftype2{\ffl ` + long + `}}}}{\shptxt ` + long + `}{\mmath{\mr ` + long + `}}\par` +
		extracttest.RTFTable([]string{"a", long})
	if got := renderWithin(128<<10, strings.Repeat(part, 500)); strings.Count(got.Text, "[site]") != 500 || got.Err != nil {
		t.Errorf("got %d bytes and %v", len(got.Text), got.Err)
	}
}

func TestNothingIsHeldAfterReading(t *testing.T) {
	out := text.NewBuilder(t.Context(), text.Options{})
	err := readerOf(extracttest.RTFFromSource(fonts+styles+lists+`a{\footnote b}`))(t.Context(), out)
	if held := budget.Of(out).Held(); held != 0 || err != nil {
		t.Errorf("got %d bytes and %v", held, err)
	}
}

// TestAnyRefusalEndsTheText refuses each allocation of a document in turn.
func TestAnyRefusalEndsTheText(t *testing.T) {
	for _, c := range slices.Concat(plainReadings, markdownReadings) {
		whole := renderWithin(budget.DefaultMemory, c.content)
		for limit := int64(0); ; limit += 48 {
			got := renderWithin(limit, c.content)
			if !errors.Is(got.Err, fault.ErrMemory) {
				if got.Text != whole.Text || got.Err != nil {
					t.Errorf("%s, within %d bytes: got %q, %v", c.name, limit, got.Text, got.Err)
				}
				break
			}
		}
	}
}

func TestLabelsThatDoNotShowAreCharged(t *testing.T) {
	looks := func(template string) int {
		document := extracttest.RTFFromSource(`{\pn\pnlvlbody\pncard\pnstart7000{\pntxtb ` + template + `}}` + strings.Repeat(`\par`, 3000))
		ctx := readtest.Endless()
		if err := readerOf(document)(ctx, text.NewBuilder(ctx, text.Options{})); err != nil {
			t.Fatal(err)
		}
		return ctx.Looks
	}
	if short, long := looks(""), looks(strings.Repeat("%1", 30)); long < short+10 {
		t.Errorf("%d looks for long labels, %d for short ones", long, short)
	}
}
