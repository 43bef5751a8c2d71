package table

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSortByIsAStableSort(t *testing.T) {
	positions := []float32{-far, -700.25, -1e-40, float32(math.Copysign(0, -1)), 0, 1e-40, 0.5, 12, 700.25, far}
	random := rand.New(rand.NewPCG(1, 2))
	var keys []uint64
	for n := range 100 {
		got := make([]Box, n)
		for i := range got {
			got[i] = Box{X0: float32(i), Y0: positions[random.IntN(len(positions))]}
		}
		want := slices.Clone(got)
		slices.SortStableFunc(want, func(a, b Box) int { return cmp.Compare(a.Y0, b.Y0) })
		SortBy(got, &keys, func(b *Box) float32 { return b.Y0 })
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	for _, x := range positions {
		if got := positionOf(keyOf(x, math.MaxUint32)); got != x {
			t.Errorf("the key of %g has the position %g", x, got)
		}
	}
}
