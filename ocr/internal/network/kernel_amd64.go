//go:build !purego

package network

import "golang.org/x/sys/cpu"

func fastest() kernel {
	if cpu.X86.HasAVX2 {
		return avx2{}
	}
	return plain{}
}

// The methods of avx2 cut each slice to what the assembly touches, so that a wrong size is a panic.
type avx2 struct{}

// pack orders weights by block of rows, then by block of inputs, then by row.
func (avx2) pack(m *matrix, weights []int8) {
	m.bytes = make([]int8, len(weights))
	for row := range m.rows {
		start := row/rowBlock*rowBlock*m.inputs + row%rowBlock*inputBlock
		for i := 0; i < m.inputs; i += inputBlock {
			copy(m.bytes[start+i*rowBlock:][:inputBlock], weights[row*m.inputs+i:])
		}
	}
}

func (avx2) multiply(m *matrix, in []int8, sums []int32) {
	multiplyAVX2(m.bytes[:m.rows*m.inputs], in[:m.inputs], m.biases[:m.rows], sums[:m.rows])
}

func (avx2) pool(sums []int32, scales []float32, out []int8) {
	poolAVX2(sums[:places*len(out)], scales[:len(out)], out)
}

func (avx2) advance(sums []int32, scales, state []float32, out []int8) {
	advanceAVX2(sums[:4*len(state)], scales[:4*len(state)], state, out[:len(state)])
}

//go:noescape
func multiplyAVX2(weights, in []int8, biases, sums []int32)

//go:noescape
func poolAVX2(sums []int32, scales []float32, out []int8)

//go:noescape
func advanceAVX2(sums []int32, scales, state []float32, out []int8)
