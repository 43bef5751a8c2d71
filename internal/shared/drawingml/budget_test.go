package drawingml

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

const memory = 512 << 10

func numberedCopies(format string, n int) string {
	var s strings.Builder
	for i := range n {
		fmt.Fprintf(&s, format, i)
	}
	return s.String()
}

// readRelated reads a shape and then, some number of times, a chart or diagram that has a long link.
func readRelated(reference, body string, times int) text.Output {
	rels := el("a", el(`b Id="l" TargetMode="External" Target="https://example.com/`+strings.Repeat("a", 8000)+`"`))
	file := extracttest.WithParts(
		drawing(sp(p("Plan"))+strings.Repeat(el(reference), times), extracttest.RelatedPart{ID: "r", Kind: "chart", Target: "r.xml", Body: body}),
		extracttest.Part{Name: "word/_rels/r.xml.rels", Body: rels})
	return readtest.RenderWithin(memory, text.Options{}, reader.Of(file))
}

const toChart, toDiagram = `chart r:id="r"`, `relIds r:dm="r"`

func TestMemoryIsHeld(t *testing.T) {
	for _, c := range [][3]string{
		{"a chart's labels", toChart, el("chartSpace", el("ser", el("cat", numberedCopies("<v>%d</v>", 20_000))))},
		{"a diagram's points", toDiagram, el("m", strings.Repeat("<pt/>", 20_000))},
		{"a diagram's connections", toDiagram, el("m", "<pt/>", strings.Repeat("<cxn/>", 40_000))},
		{"a diagram's text", toDiagram, el("m", el("pt", el("t", p(strings.Repeat("a", memory)))))},
	} {
		if got := readRelated(c[1], c[2], 1); !strings.HasPrefix(got.Text, "Plan") || !errors.Is(got.Err, fault.ErrMemory) {
			t.Errorf("%s: got %.20q, %v", c[0], got.Text, got.Err)
		}
	}
}

func TestMemoryIsGivenBack(t *testing.T) {
	const times = 100
	for _, c := range [][3]string{
		{"charts", toChart, el("chartSpace", el("ser", el("cat", numberedCopies("<v>%0100d</v>", 100), el("v", "Sow"))), el(`userShapes r:id="l"`))},
		{"diagrams", toDiagram, el("m", numberedCopies(`<pt modelId="%d"/>`, 100), el("pt", el("t", p("Sow"))))},
	} {
		if got := readRelated(c[1], c[2], times); strings.Count(got.Text, "Sow") != times || got.Err != nil {
			t.Errorf("%s: got %d bytes, %v", c[0], len(got.Text), got.Err)
		}
	}
}

func TestALongRunInASymbolFontIsWhole(t *testing.T) {
	run := el("r", el("rPr", el(`latin typeface="Symbol"`)), el("t", strings.Repeat("a\uf0b1é", pieceSize)))
	got := readtest.Render(text.Options{}, reader.Of(drawing(sp(el("p", run)))))
	if strings.Count(got.Text, "α±") != pieceSize || len(got.Notes) > 0 {
		t.Errorf("got %.40q, %q", got.Text, got.Notes)
	}
}
