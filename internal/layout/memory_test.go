package layout

import (
	"context"
	"errors"
	"testing"

	"github.com/docread/docread/internal/format/budget"
)

func TestEndOfTheContext(t *testing.T) {
	tests := []struct {
		name   string
		glyphs int
		want   error
	}{
		{"a small page is still laid out", quickGlyphs, nil},
		{"a large one is given up", 4 * quickGlyphs, context.Canceled},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			b := budget.New(ctx, budget.Limits{Memory: budget.DefaultMemory})
			p := NewPage([4]float64{0, 0, 1e6, 1e6}, b, b)
			defer p.Release()
			p.Begin(Stroke{DX: 1, Size: 1})
			for i := range test.glyphs {
				p.Add('a', float64(i), float64(i+1))
			}
			cancel()
			if text := p.Read(nil).Text; (text == "") != (test.want != nil) || !errors.Is(b.Err(), test.want) {
				t.Errorf("got %d bytes, %v; want %v", len(text), b.Err(), test.want)
			}
		})
	}
}

func TestAPageGivesItsMemoryBack(t *testing.T) {
	for range 3 { // a later page may have the buffers of an earlier one
		b := budget.New(t.Context(), budget.Limits{Memory: budget.DefaultMemory})
		p := NewPage([4]float64{0, 0, 400, 400}, b, b)
		drawFuzzed(p, []byte{4, 0, 20, 0, 4, 8, 20, 2})
		p.Read(nil)
		p.Release()
		if held := budget.DefaultMemory - b.Room(); held != 0 {
			t.Errorf("%d bytes are still held", held)
		}
	}
}

func TestLinesUnderEachOtherAreNotSearchedForTables(t *testing.T) {
	b := budget.New(t.Context(), budget.Limits{Memory: budget.DefaultMemory})
	p := NewPage([4]float64{0, 0, 400, 400}, b, b)
	defer p.Release()
	drawFuzzed(p, []byte{4, 0, 20, 0, 4, 0, 18, 0, 4, 0, 16, 0, 4, 0, 14, 0})
	if text := p.Read(nil).Text; text != "Alex\nAlex\nAlex\nAlex" || len(p.words) > 0 {
		t.Errorf("got %q, and a search among %d words", text, len(p.words))
	}
}

func TestAPooledBufferIsHeldOrDropped(t *testing.T) {
	const size = 1000
	for memory, want := range map[int64]int{pooledShare * size: size, pooledShare*size - 1: 0} {
		b, buffer := budget.New(t.Context(), budget.Limits{Memory: memory}), make([]byte, 0, size)
		adopt(b, &buffer)
		if cap(buffer) != want || b.Held() != int64(want) {
			t.Errorf("with %d bytes: kept %d and held %d, want %d", memory, cap(buffer), b.Held(), want)
		}
	}
}

func TestSortEndsWithTheBudget(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	values, comparisons := make([]int, 4*quickGlyphs), 0
	sortWithin(budget.New(ctx, budget.Limits{}), values, func(a, b int) int {
		comparisons++
		return a - b
	})
	if comparisons > quickGlyphs {
		t.Errorf("%d comparisons", comparisons)
	}
}
