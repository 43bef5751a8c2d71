package network

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/model"
)

func TestKernelsMultiplyExactly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, value := range map[string]func() int8{
		"random":  func() int8 { return int8(random.IntN(255) - 127) },
		"sparse":  func() int8 { return int8(random.IntN(2) * -127) },
		"extreme": func() int8 { return -127 },
	} {
		for _, k := range []kernel{plain{}, fastest()} {
			d := new(Network).newDraft(128, 300)
			in, want, got := make([]int8, d.inputs), make([]int32, d.rows), make([]int32, d.rows+rowsAtOnce)
			for i := range in {
				in[i] = value()
			}
			for i := range d.weights {
				d.weights[i] = value() * int8(1-i/d.inputs%2*2)
				want[i/d.inputs] += int32(d.weights[i]) * int32(in[i%d.inputs])
			}
			m := d.finish(k)
			k.multiply(&m, in, got)
			if !slices.Equal(got[:d.rows], want) {
				t.Errorf("%s, %T: got %v, want %v", name, k, got[:6], want[:6])
			}
		}
	}
}

func TestTanhIsClose(t *testing.T) {
	for x := -9.0; x < 9; x += 0.01 {
		if got := float64(tanh(float32(x))); math.Abs(got-math.Tanh(x)) > 2e-4 || math.Abs(got) > 1 {
			t.Fatalf("tanh(%g) = %g", x, got)
		}
	}
}

// randomNetwork has the given cells in its column and then along the line.
func randomNetwork(random *rand.Rand, cells ...int) *model.Network {
	matrix := func(rows, inputs int) model.Matrix {
		m := model.Matrix{Rows: rows, Inputs: inputs, Scales: slices.Repeat([]float64{0.01}, rows)}
		for range rows * (inputs + 1) {
			m.Weights = append(m.Weights, byte(random.Uint32()))
		}
		return m
	}
	inputs := 16
	n := &model.Network{Height: 36, Convolution: matrix(inputs, 9)}
	for i, count := range cells {
		l := model.LSTM{Backward: i == 2}
		for gate := range l.Gates {
			l.Gates[gate] = matrix(count, inputs+count)
		}
		n.Line, inputs = append(n.Line, l), count
	}
	n.Column, n.Line, n.Output = n.Line[0], n.Line[1:], matrix(111, inputs)
	return n
}

func randomLine(random *rand.Rand, width int) []int8 {
	pixels := make([]int8, 36*width)
	for i := range pixels {
		pixels[i] = int8(random.IntN(255) - 127)
	}
	return pixels
}

// A random network is chaotic, so one wrong bit anywhere changes all that follows.
func TestEveryKernelAndPlatformGivesTheSameBits(t *testing.T) {
	const width, want = 301, 2690855760
	for _, k := range []kernel{plain{}, fastest()} {
		random := rand.New(rand.NewPCG(1, 2))
		runner := prepare(randomNetwork(random, 20, 33, 48, 70), k).Runner(budget.From(t.Context(), budget.DefaultMemory))
		var sum uint32
		for _, step := range runner.Run(randomLine(random, width), width) {
			sum = sum*31 + uint32(step[0].Class) + math.Float32bits(step[0].Probability)
		}
		if sum != want {
			t.Errorf("%T: got the checksum %d, want %d", k, sum, uint32(want))
		}
	}
}

// BenchmarkLine runs 1000 steps of a network of the English model's sizes.
func BenchmarkLine(b *testing.B) {
	const width = 1000 * model.Pool
	random := rand.New(rand.NewPCG(1, 2))
	runner := New(randomNetwork(random, 48, 96, 96, 192)).Runner(budget.From(b.Context(), budget.DefaultMemory))
	pixels := randomLine(random, width)
	for b.Loop() {
		runner.Run(pixels, width)
	}
}
