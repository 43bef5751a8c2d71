package layout

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/layout/flow"
	"github.com/docread/docread/text"
)

var fuzzWords = []string{"Alex", "and", "12", "3.5", "•", "1.", "Table", "well-", "$", "a long line of running text that goes on", "שלום", "日本"}

// drawFuzzed takes four bytes for each word or shape, on a coarse grid so that things align.
func drawFuzzed(p *Page, data []byte) {
	for ; len(data) >= 4; data = data[4:] {
		kind, x, y, value := data[0], 10*float32(data[1]%32), 6*float32(data[2]%64), data[3]
		switch box := (Box{X0: x, Y0: y, X1: x + 10*float32(value%16), Y1: y + 6*float32(value/16)}); kind % 8 {
		case 0:
			p.Draw(Shape{Box: Box{X0: x, Y0: y, X1: x + 4*float32(value), Y1: y}})
		case 1:
			p.Draw(Shape{Box: Box{X0: x, Y0: y, X1: x, Y1: y + float32(value)}})
		case 2:
			p.Draw(Shape{Box: box, Kind: ShapeKind(kind / 8 % 4)})
		case 3:
			p.SetTag(Tag{Role: Role(value % 6), Level: 1, Block: int32(data[1] % 4), Row: int32(data[2] % 4), Table: int32(kind / 128)})
			p.Link(box, "https://example.com/")
		default:
			s := Stroke{X: float64(x + 2), Y: float64(y + 2), DX: 1, Size: float64(8 + 4*(kind/64)), Style: Style(kind / 8 % 8)}
			if value > 240 {
				s.DX, s.DY = 0, 1
			}
			p.Begin(s)
			for i, r := range []rune(fuzzWords[int(value)%len(fuzzWords)]) {
				p.Add(r, float64(4*i), float64(4*i+4))
			}
		}
	}
}

func FuzzPage(f *testing.F) {
	f.Add([]byte{4, 0, 20, 0, 4, 8, 20, 2, 4, 0, 18, 0, 4, 8, 18, 3, 4, 0, 16, 1, 4, 8, 16, 2})
	f.Add([]byte{0, 0, 22, 40, 0, 0, 20, 40, 0, 0, 16, 40, 1, 0, 16, 36, 1, 8, 16, 36, 4, 0, 20, 0, 4, 8, 20, 0, 4, 0, 18, 7, 4, 8, 18, 3})
	f.Add([]byte{196, 0, 40, 0, 4, 0, 30, 4, 4, 1, 30, 9, 4, 1, 28, 9, 131, 1, 1, 1, 4, 0, 20, 10, 4, 8, 20, 250})
	f.Fuzz(checkPage)
}

func TestRandomPages(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 150 {
		data := make([]byte, 4*random.IntN(80))
		for i := 0; i < len(data); i += 4 {
			copy(data[i:], []byte{byte(random.IntN(256)), byte(6 * random.IntN(4)), byte(2 * random.IntN(12)), byte(random.IntN(256))})
		}
		checkPage(t, data)
	}
}

// checkPage lays a page out with enough memory and with too little. The plain style must have the words of its text.
func checkPage(t *testing.T, data []byte) {
	read := func(memory int64) (Reading, error) {
		b := budget.New(t.Context(), budget.Limits{Memory: memory})
		p := NewPage([4]float64{0, 0, 400, 400}, b, b)
		defer p.Release()
		drawFuzzed(p, data)
		return p.Read(nil), b.Err()
	}
	whole, _ := read(budget.DefaultMemory)
	out := text.NewBuilder(t.Context(), text.Options{})
	flow.Play(whole.Structure, out)
	squeezed := func(s string) string { return strings.Join(strings.Fields(s), "") }
	if plain := out.Finish().Text; squeezed(plain) != squeezed(whole.Text) {
		t.Errorf("the plain style is %q, and the text %q", plain, whole.Text)
	}
	for memory := int64(1 << 9); memory < 1<<17; memory += memory / 4 {
		if tight, err := read(memory); tight != whole && !errors.Is(err, fault.ErrMemory) {
			t.Errorf("with %d bytes: got %q, %v; want %q", memory, tight.Text, err, whole.Text)
		}
	}
}
