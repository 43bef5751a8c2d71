package sheet

import (
	"context"
	"strings"
	"testing"

	"github.com/docread/docread/internal/shared/blocks"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

// laidOut takes rows between slashes and cells between commas. It gives blocks
// between " + ", with the rows of a table in brackets.
func laidOut(sheet string) string {
	got := readtest.Render(text.Options{Style: text.StyleMarkdown}, func(_ context.Context, out *text.Builder) error {
		tables := NewTables(out)
		for r, cells := range strings.Split(sheet, "/") {
			for c, cell := range strings.Split(cells, ",") {
				if cell != "" {
					tables.Cell(Place{int32(r), int32(c)}, blocks.KindOfText([]byte(cell))).String(cell)
				}
			}
		}
		tables.End()
		return nil
	})
	blocks := strings.Split(got.Text, "\n\n")
	for i, block := range blocks {
		if !strings.HasPrefix(block, "|") {
			continue
		}
		var rows []string
		for line := range strings.Lines(block) {
			if !strings.Contains(line, "---") {
				rows = append(rows, strings.TrimRight(strings.NewReplacer(" ", "", "\n", "", "|", ",").Replace(line[1:]), ","))
			}
		}
		blocks[i] = "[" + strings.Join(rows, "/") + "]"
	}
	return strings.Join(blocks, " + ")
}

func TestTitlesAndBlocks(t *testing.T) {
	for _, c := range []struct{ name, sheet, want string }{
		{"a title above an empty row", "Crops//Field,Tons/East,4", "Crops + [Field,Tons/East,4]"},
		{"titles right above the header", "Crops/May/Field,2023,2024/East,4,5", "Crops + May + [Field,2023,2024/East,4,5]"},
		{"a sign can name a column", "Crops/#,Field,%/1,East,4", "Crops + [#,Field,%/1,East,4]"},
		{"a centred title", ",Crops//Field,Tons,Price/East,4,5", "Crops + [Field,Tons,Price/East,4,5]"},
		{"a lone header stays above its values", ",Tons//East,4/West,5", "[,Tons/East,4/West,5]"},
		{"a group's header stays in its column", "Crops//,Spring/Field,May,June", "Crops + [,Spring/Field,May,June]"},
		{"one column is a table", "Name/Alex//Sam", "[Name/Alex/Sam]"},
		{"an empty row within a table", "Name,Age/Alex,4//Sam,5/Robin,6", "[Name,Age/Alex,4/Sam,5/Robin,6]"},
		{"an empty row below the header", "Name,Team//Alex,Blue/Sam,Red", "[Name,Team/Alex,Blue/Sam,Red]"},
		{"an empty row among texts", "Name,Team/Alex,Blue//Sam,Red/Robin,Red", "[Name,Team/Alex,Blue/Sam,Red/Robin,Red]"},
		{"a label within a table", "Name,Age/Alex,4//Guests/Sam,5", "[Name,Age/Alex,4/Guests/Sam,5]"},
		{"a remark for a number", "Name,Age/Alex,4//Sam,unknown/Robin,6", "[Name,Age/Alex,4/Sam,unknown/Robin,6]"},
		{"an amount like a year", "Name,Pay/Alex,4//Sam,2000/Robin,6", "[Name,Pay/Alex,4/Sam,2000/Robin,6]"},
		{"a second table", "Name,Age/Alex,4//Town,Size/Rome,6", "[Name,Age/Alex,4] + [Town,Size/Rome,6]"},
		{"a second table with a title", "Name,Age/Alex,4//Towns/Town,Size/Rome,6", "[Name,Age/Alex,4] + Towns + [Town,Size/Rome,6]"},
		{"numbers below texts", "Name,Team/Alex,Red//Town,Size/Rome,6", "[Name,Team/Alex,Red] + [Town,Size/Rome,6]"},
		{"a wider table", "By,Sam//A,B,C,D/E,F,G,H", "[By,Sam] + [A,B,C,D/E,F,G,H]"},
		{"more titles than are held", strings.Repeat("A/", 13) + "B,C", "[" + strings.Repeat("A/", 13) + "B,C]"},
	} {
		if got := laidOut(c.sheet); got != c.want {
			t.Errorf("%s: got %.200q, want %.200q", c.name, got, c.want)
		}
	}
}

func TestARowThatIsTooLongToHoldKeepsItsPlace(t *testing.T) {
	long := strings.Repeat("A", 1<<20+1)
	got := readtest.Render(text.Options{}, func(_ context.Context, out *text.Builder) error {
		tables := NewTables(out)
		tables.Cell(Place{0, 1}, blocks.Label).String("Top")
		tables.Cell(Place{1, 0}, blocks.Label).String(long)
		tables.Cell(Place{1, 1}, blocks.Label).String("End")
		tables.End()
		return nil
	})
	if got.Text != "\tTop\n"+long+"\tEnd" {
		t.Errorf("got %.20q, %d bytes", got.Text, len(got.Text))
	}
}
