package tape

import (
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/text"
)

func everyEvent(s Sink) {
	s.Heading(2, "1.1")
	s.String("Scope")
	s.Item(1, "a)")
	s.StartLink("https://example.com")
	s.Text([]byte("Alex"))
	s.StartLink("")
	s.Space()
	s.StartCode()
	s.String("Sam")
	s.EndCode()
	s.Continue()
	s.Image("A map", "map.png")
	s.Tab()
	s.Words([]byte("a \n z"))
	s.LineBreak()
	s.String("b")
	s.StartCodeBlock("go")
	s.String("c")
	s.Paragraph()
	s.StartTable()
	s.Row()
	s.SkipCells(2)
	s.Cell()
	s.String("Robin")
	s.EndTable()
	s.String("d")
}

func TestFlushGivesTheSameText(t *testing.T) {
	for name, repeats := range map[string]int{"held": 1, "spilled": maxHeld / 300} {
		options := text.Options{Style: text.StyleMarkdown}
		direct, delayed := text.NewBuilder(t.Context(), options), text.NewBuilder(t.Context(), options)
		tape := New(delayed)
		for range repeats {
			everyEvent(direct)
			everyEvent(&tape)
		}
		if tape.Spilled() != (name == "spilled") || tape.events.Len() > maxHeld {
			t.Errorf("%s: spilled is %v with %d bytes", name, tape.Spilled(), tape.events.Len())
		}
		tape.Flush()
		if got, want := delayed.Finish().Text, direct.Finish().Text; got != want || !strings.Contains(got, "Robin") || !tape.Empty() {
			t.Errorf("%s: got %.300q, want %.300q", name, got, want)
		}
	}
}

func TestFlushOnceComparesOnlyTheText(t *testing.T) {
	out := text.NewBuilder(t.Context(), text.Options{})
	held, seen := New(out), Distinct{}
	for _, pieces := range [][]string{{"Example Ltd"}, {"Example", "Ltd "}, {"Example", "Ltd 2"}, {" "}} {
		held.Item(0, pieces[0][:1])
		for _, piece := range pieces {
			held.StartLink("https://example.com/" + piece)
			held.String(piece)
			held.Tab()
		}
		held.FlushOnce(&seen)
	}
	if got, want := out.Finish().Text, "E Example Ltd\nE Example\tLtd 2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAReservedEventTakesItsNumberLater(t *testing.T) {
	r := NewRecorder(budget.From(t.Context(), budget.DefaultMemory))
	r.Add(Text, 0, []byte("Alex"))
	position := r.Reserve(Cell)
	r.Mark(Row)
	r.SetNumber(position, 1000)
	events := r.Events()
	events.Next()
	if cell, row := events.Next(), events.Next(); cell.Kind != Cell || cell.Number != maxOneByte || row.Kind != Row || len(events) > 0 {
		t.Errorf("got %+v, then %+v", cell, row)
	}
}
