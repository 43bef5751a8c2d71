package slide

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

type placed struct {
	text string
	box  Box
	role Role
}

func at(text string, x, y, width, height float64) placed {
	return placed{text: text, box: Box{x, y, x + width, y + height}}
}

func read(shapes []placed) string {
	return readtest.Render(text.Options{}, func(_ context.Context, out *text.Builder) error {
		s := New(out)
		for _, shape := range shapes {
			switch shape.text {
			case "(":
				s.StartGroup()
			case ")":
				s.EndGroup(shape.box)
			default:
				s.StartShape().String(shape.text)
				s.EndShape(shape.box, shape.role)
			}
		}
		s.Flush()
		return nil
	}).Text
}

func TestShapesAreReadByTheirPlaces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for name, shapes := range map[string][]placed{
		"title first and footer last": {{"a", Box{0, 80, 90, 90}, Title}, at("b", 0, 20, 90, 10), {"c", Box{0, 0, 90, 10}, Footer}},
		"boxes that overlap a little": {at("a", 5, 0, 90, 11), at("b", 0, 10, 90, 11), at("c", 3, 20, 90, 11)},
		"columns under their headings": {at("a", 0, 0, 90, 8), at("b", 0, 10, 40, 8), at("c", 0, 20, 40, 50),
			at("d", 50, 9, 40, 8), at("e", 50, 20, 40, 50), at("f", 0, 80, 90, 8)},
		"three columns":             {at("a", 0, 0, 25, 8), at("b", 0, 10, 25, 40), at("c", 30, 0, 25, 8), at("d", 30, 10, 25, 40), at("e", 60, 0, 25, 8), at("f", 60, 10, 25, 40)},
		"labels beside their texts": {at("a", 0, 0, 10, 8), at("b", 15, 0, 70, 8), at("c", 0, 10, 10, 8), at("d", 15, 10, 70, 8)},
		"rows that lie far apart":   {at("a", 0, 0, 40, 8), at("b", 42, 0, 40, 8), at("c", 0, 40, 40, 8), at("d", 42, 40, 40, 8)},
		"a frame around columns":    {at("a", 0, 0, 100, 100), at("b", 10, 31, 35, 40), at("c", 55, 30, 35, 40)},
		"right to left":             {at("א", 50, 0, 40, 50), at("ב", 0, 0, 40, 50)},
	} {
		var want []string
		for _, s := range shapes {
			want = append(want, s.text)
		}
		for range 10 {
			random.Shuffle(len(shapes), func(i, j int) { shapes[i], shapes[j] = shapes[j], shapes[i] })
			if got := read(shapes); got != strings.Join(want, "\n") {
				t.Errorf("%s: got %q", name, got)
			}
		}
	}
}

func TestWhatBelongsTogetherStaysTogether(t *testing.T) {
	for name, shapes := range map[string][]placed{
		"a shape without a box": {at("b", 0, 50, 9, 9), {text: "c"}, at("a", 0, 0, 9, 9)},
		"a group":               {{text: "("}, at("c", 0, 9, 1, 1), at("b", 0, 1, 1, 1), at(")", 0, 50, 9, 9), at("a", 0, 5, 9, 9)},
	} {
		if got := read(shapes); got != "a\nb\nc" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestManyShapesAreAllRead(t *testing.T) {
	var shapes []placed
	for i := range 3 * maxShapes {
		shapes = append(shapes, at("a", float64(i%7), float64(i%11), 3, 3))
	}
	if got := strings.Count(read(shapes), "a"); got != len(shapes) {
		t.Errorf("%d of %d shapes", got, len(shapes))
	}
}
