package network

import "math"

// A kernel does the network's arithmetic. All kernels give the same bits: sums
// are integers, and each step in floating point is rounded on its own. That is
// the reason for the conversions to float32 here, which forbid a fused multiply-add.
type kernel interface {
	// pack puts weights, a row of m.inputs after another, into the order in which multiply reads them.
	pack(m *matrix, weights []int8)
	// multiply sets each of m.rows sums to the row's bias plus its products with in.
	multiply(m *matrix, in []int8, sums []int32)
	// pool takes places runs of len(out) sums, and puts out the tanh of the greatest at each index.
	pool(sums []int32, scales []float32, out []int8)
	// advance moves LSTM cells a step on. sums and scales hold a run of len(state) for each gate.
	advance(sums []int32, scales, state []float32, out []int8)
}

const (
	one = 127 // as an input or output of a layer

	// Sizes are padded with zeros to multiples of these, so that no kernel has a remainder to handle.
	rowBlock   = 64
	cellBlock  = 16
	inputBlock = 4

	places   = 9   // in a pooled square
	maxState = 100 // of a cell, as in training
)

// A matrix is a layer's weights as a kernel wants them.
type matrix struct {
	rows, inputs int
	biases       []int32
	scales       []float32 // from a sum to its real value
	bytes        []int8    // for the vector kernel
	triples      []int64   // for the plain one
}

func padded(n, block int) int { return (n + block - 1) / block * block }

// The plain kernel multiplies three weights at once, in lanes of an int64.
type plain struct{}

const (
	laneBits      = 21
	inputsPerLane = 64 // so many products of 127 by 127 fit a lane
	triplesAtOnce = 8
	rowsAtOnce    = 3 * triplesAtOnce
)

func (plain) pack(m *matrix, weights []int8) {
	m.triples = make([]int64, padded(m.rows, rowsAtOnce)/3*m.inputs)
	for row := range m.rows {
		start := row/rowsAtOnce*m.inputs*triplesAtOnce + row%rowsAtOnce/3
		for i, weight := range weights[row*m.inputs:][:m.inputs] {
			m.triples[start+i*triplesAtOnce] += int64(weight) << (row % 3 * laneBits)
		}
	}
}

// A term is an input that is not zero, and where its weights start in a block of rows.
type term struct{ at, value int32 }

func (plain) multiply(m *matrix, in []int8, sums []int32) {
	copy(sums, m.biases)
	var terms [inputsPerLane]term
	for i := 0; i < m.inputs; {
		n := 0
		for ; i < m.inputs && n < len(terms); i++ {
			terms[n] = term{int32(i * triplesAtOnce), int32(in[i])}
			if in[i] != 0 {
				n++
			}
		}
		for row := 0; row < m.rows; row += rowsAtOnce {
			addProducts(m.triples[row/3*m.inputs:], terms[:n], (*[rowsAtOnce]int32)(sums[row:]))
		}
	}
}

func addProducts(triples []int64, terms []term, sums *[rowsAtOnce]int32) {
	for half := 0; half < triplesAtOnce; half += 4 { // more than four sums would not stay in registers
		a, b, c, d := sumTriples(triples[half:], terms)
		to := (*[12]int32)(sums[3*half:])
		addLanes(a, (*[3]int32)(to[0:]))
		addLanes(b, (*[3]int32)(to[3:]))
		addLanes(c, (*[3]int32)(to[6:]))
		addLanes(d, (*[3]int32)(to[9:]))
	}
}

//go:noinline
func sumTriples(triples []int64, terms []term) (a, b, c, d int64) {
	for _, t := range terms {
		at, x := int(t.at), int64(t.value)
		w := triples[at : at+4 : at+4]
		a += w[0] * x
		b += w[1] * x
		c += w[2] * x
		d += w[3] * x
	}
	return a, b, c, d
}

func addLanes(triple int64, sums *[3]int32) {
	// With half its range added, no lane is negative and borrows from the next.
	const half, mask = 1 << (laneBits - 1), 1<<laneBits - 1
	triple += half + half<<laneBits
	sums[0] += int32(triple&mask) - half
	sums[1] += int32(triple>>laneBits&mask) - half
	sums[2] += int32(triple >> (2 * laneBits))
}

func (plain) pool(sums []int32, scales []float32, out []int8) {
	for i := range out {
		most := sums[i]
		for place := 1; place < places; place++ {
			most = max(most, sums[place*len(out)+i])
		}
		out[i] = quantize(tanh(float32(most) * scales[i]))
	}
}

func (plain) advance(sums []int32, scales, state []float32, out []int8) {
	n := len(state)
	for i := range state {
		cell := tanh(float32(sums[i]) * scales[i])
		input := logistic(tanh(float32(sums[n+i]) * scales[n+i]))
		forget := logistic(tanh(float32(sums[2*n+i]) * scales[2*n+i]))
		output := logistic(tanh(float32(sums[3*n+i]) * scales[3*n+i]))
		state[i] = clamp(float32(state[i]*forget)+float32(cell*input), maxState)
		out[i] = quantize(tanh(state[i]) * output)
	}
}

func clamp(x, limit float32) float32 {
	if x > limit {
		return limit
	}
	if x < -limit {
		return -limit
	}
	return x
}

// tanh is Lambert's continued fraction to the seventh term, which is within 0.0001 up to where it reaches 1.
func tanh(x float32) float32 {
	x = clamp(x, 4.875)
	s := float32(x * x)
	above := float32((float32((s+378)*s)+17325)*s) + 135135
	below := float32((float32((float32(s*28)+3150)*s)+62370)*s) + 135135
	return float32(above*x) / below
}

// logistic returns the logistic function of x, given the tanh of half of x. A gate's scale does the halving.
func logistic(tanhOfHalf float32) float32 { return float32((tanhOfHalf + 1) * 0.5) }

// quantize rounds x times 127 to the nearest even integer, by adding a number that leaves no bits for a fraction.
func quantize(x float32) int8 {
	const wholeNumbers = 3 << 22
	return int8(math.Float32bits(float32(float32(x)*one) + wholeNumbers))
}
