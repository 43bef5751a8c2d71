package numfmt

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRoundingByArithmeticAgreesWithSpelling(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	certainOnes := 0
	for range 20_000 {
		power := math.Pow10(random.IntN(24) - 9)
		half := (float64(random.Int64N(9e14)+1e14) + 0.5) / 1e14 * power
		short := float64(random.IntN(100_000)+1) / 1e4 * power
		for _, near := range []float64{half, short, power, power * (1 + 9*random.Float64())} {
			v := math.Float64frombits(math.Float64bits(near) + random.Uint64N(9) - 4)
			got, certain := roundedFloat(v)
			if !certain {
				continue
			}
			certainOnes++
			if got, want := got.appendGeneral(nil), spelledFloat(v).appendGeneral(nil); string(got) != string(want) {
				t.Fatalf("%v: got %s, want %s", v, got, want)
			}
		}
	}
	if certainOnes < 40_000 {
		t.Errorf("only %d were rounded by arithmetic", certainOnes)
	}
}
