package table

import (
	"testing"

	"github.com/docread/docread/internal/format/budget"
)

// A patience is a Worker that refuses after so much work.
type patience int

func (p *patience) Work(n int) bool {
	*p -= patience(n)
	return *p >= 0
}

func TestTheSearchEndsWithItsBudget(t *testing.T) {
	for _, c := range []struct {
		name   string
		memory int64
		work   patience
		want   int
	}{
		{"enough of both finds the table", 1 << 20, 1 << 20, 1},
		{"too little work finds none", 1 << 20, 20, 0},
		{"nor does too little memory", 100, 1 << 20, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			var page Page
			for i := range 9 {
				x, y := float32(100*(i%3)), float32(700-14*(i/3))
				page.Words = append(page.Words, Word{X0: x, X1: x + 30, Y: y, Size: 10, Traits: First | Figure})
			}
			memory := budget.New(t.Context(), budget.Limits{Memory: c.memory})
			if got := Find(page, memory, &c.work); len(got) != c.want || memory.Held() != 0 {
				t.Errorf("got %d tables with %d bytes still held, want %d", len(got), memory.Held(), c.want)
			}
		})
	}
}
