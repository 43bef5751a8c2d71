package spell

import (
	"encoding/binary"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/model"
	"github.com/docread/docread/ocr/internal/modeltest"
	"github.com/docread/docread/ocr/internal/network"
)

const alphabet = " ato1.<>_" // the classes; < and > together are one character, and _ is the blank

// newSpeller knows the one word "at".
func newSpeller(t *testing.T) *Speller {
	const toT, atEnd = 1 | 1<<3 | 1<<6, 2 | 5<<3 // a character in three bits, flags, and a node
	list := binary.LittleEndian.AppendUint64([]byte{42, 0, 7, 0, 0, 0, 2, 0, 0, 0}, toT)
	m, err := model.Parse(modeltest.Bars("a", binary.LittleEndian.AppendUint64(list, atEnd)...))
	if err != nil {
		t.Fatal(err)
	}
	m.Blank, m.Output.Rows = len(alphabet)-1, len(alphabet)
	for class := 2; class < 6; class++ {
		m.Characters = append(m.Characters, model.Character{Text: alphabet[class : class+1], Classes: model.Classes{uint16(class + 1)}})
	}
	m.Characters = append(m.Characters, model.Character{Text: "한", Classes: model.Classes{7, 8}})
	return New(m)
}

func TestLine(t *testing.T) {
	for _, test := range []struct {
		name, first, second string
		odds                float32
		want                string
	}{
		{"a blank parts a doubled letter", "tto_oo_ _a", "__________", 0, "too|a"},
		{"several classes make one character", "<_><>", "_____", 0, "한한"},
		{"a listed word wins a close call", "ot.", "at.", 0.8, "at."},
		{"an unlisted word wins a clear one", "ot", "at", 0.01, "ot"},
		{"a faint space parts listed words", "at_at", "__ __", 0.8, "at|at"},
		{"a digit is never corrected", "a1", "at", 0.9, "a1"},
	} {
		steps := make([]network.Step, len(test.first))
		for i := range steps {
			steps[i][0] = network.Choice{Class: int32(strings.IndexByte(alphabet, test.first[i])), Probability: 0.5}
			steps[i][1] = network.Choice{Class: int32(strings.IndexByte(alphabet, test.second[i])), Probability: 0.5 * test.odds}
		}
		var got []string
		for _, w := range newSpeller(t).Line(budget.From(t.Context(), budget.DefaultMemory), steps) {
			got = append(got, w.Text)
		}
		if strings.Join(got, "|") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}
