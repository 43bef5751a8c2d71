// Package network runs a model's network over the picture of a line. Its results
// are the same on every platform.
package network

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/model"
)

// A Network is a model's network, ready to run. It is safe for concurrent use.
type Network struct {
	kernel      kernel
	height      int
	features    int // padded
	classes     int
	convolution matrix
	column      lstm
	line        []lstm
	output      matrix
	widest      int // the most values that a layer puts out
	mostRows    int
}

type lstm struct {
	matrix
	cells    int // padded
	backward bool
}

// patch is the side of the square of pixels that the convolutions of one pooled square see.
const patch = model.Pool + 2

// New prepares m for the fastest kernel that the processor has.
func New(m *model.Network) *Network { return prepare(m, fastest()) }

func prepare(m *model.Network, k kernel) *Network {
	n := &Network{kernel: k, height: m.Height, features: padded(m.Convolution.Rows, cellBlock), classes: m.Output.Rows}
	n.widest = n.features
	n.convolution = n.newConvolution(&m.Convolution)
	n.column = n.newLSTM(&m.Column, n.features)
	inputs := n.column.cells
	for i := range m.Line {
		n.line = append(n.line, n.newLSTM(&m.Line[i], inputs))
		inputs = n.line[i].cells
	}
	output := n.newDraft(m.Output.Rows, inputs)
	output.add(&m.Output, 0, 1, func(input int) int { return input })
	n.output = output.finish(k)
	return n
}

// Height returns the height of the pictures that n reads.
func (n *Network) Height() int { return n.height }

// newConvolution makes one matrix of the convolutions at all places of a pooled square.
func (n *Network) newConvolution(from *model.Matrix) matrix {
	d := n.newDraft(places*n.features, patch*patch)
	for place := range places {
		corner := place/model.Pool*patch + place%model.Pool
		d.add(from, place*n.features, 1, func(input int) int { return corner + input%3*patch + input/3 }) // a model lists pixels by column
	}
	return d.finish(n.kernel)
}

// newLSTM makes one matrix of all gates.
func (n *Network) newLSTM(from *model.LSTM, inputs int) lstm {
	cells := padded(from.Cells(), cellBlock)
	n.widest = max(n.widest, cells)
	d := n.newDraft(len(from.Gates)*cells, inputs+cells)
	firstOwn := from.Gates[0].Inputs - from.Cells()
	for gate, factor := range [...]float64{1, 0.5, 0.5, 0.5} { // see logistic
		d.add(&from.Gates[gate], gate*cells, factor, func(input int) int {
			if input < firstOwn {
				return input
			}
			return inputs + input - firstOwn
		})
	}
	return lstm{matrix: d.finish(n.kernel), cells: cells, backward: from.Backward}
}

// A draft is a matrix whose weights are still in rows.
type draft struct {
	matrix
	weights []int8
}

func (n *Network) newDraft(rows, inputs int) *draft {
	rows, inputs = padded(rows, rowBlock), padded(inputs, inputBlock)
	n.mostRows = max(n.mostRows, rows)
	return &draft{
		matrix:  matrix{rows: rows, inputs: inputs, biases: make([]int32, rows), scales: make([]float32, rows)},
		weights: make([]int8, rows*inputs),
	}
}

// add copies the rows of from to those from first on, each input to the column that place gives.
func (d *draft) add(from *model.Matrix, first int, factor float64, place func(input int) int) {
	for row := range from.Rows {
		weights := from.Weights[row*(from.Inputs+1):]
		for input, weight := range weights[:from.Inputs] {
			d.weights[(first+row)*d.inputs+place(input)] = max(int8(weight), -one)
		}
		d.biases[first+row] = int32(int8(weights[from.Inputs])) * one
		d.scales[first+row] = float32(from.Scales[row] * factor / one)
	}
}

func (d *draft) finish(k kernel) matrix {
	k.pack(&d.matrix, d.weights)
	return d.matrix
}

// A Runner runs a Network for one call, and keeps its buffers from line to line.
type Runner struct {
	*Network
	budget *budget.Budget
	strip  []int8 // the pixels of one step, patch to a row
	in     []int8 // a layer's input and then its last output
	sums   []int32
	state  []float32
	values []int8 // for each step the last layer's output, widest apart
	steps  []Step
}

// Runner returns a Runner that charges b.
func (n *Network) Runner(b *budget.Budget) *Runner {
	return &Runner{
		Network: n,
		budget:  b,
		strip:   make([]int8, (n.height+2)*patch+inputBlock),
		in:      make([]int8, 2*n.widest),
		sums:    make([]int32, n.mostRows+rowsAtOnce),
		state:   make([]float32, n.widest),
	}
}

// Run reads a picture of Height rows of width pixels, from -127 for ink to 127 for paper. It returns
// a Step for each model.Pool columns, valid until the next call, or none if the budget has stopped.
func (r *Runner) Run(pixels []int8, width int) []Step {
	count := width / model.Pool
	r.values, r.steps = r.values[:0], r.steps[:0]
	if !budget.Grow(r.budget, &r.values, count*r.widest) || !budget.Grow(r.budget, &r.steps, count) {
		return nil
	}
	r.values = r.values[:count*r.widest]
	for step := 0; step < count && r.charge(&r.column.matrix, r.height/model.Pool); step++ {
		r.cutStrip(pixels, width, step*model.Pool-1)
		r.sumUpStrip(r.values[step*r.widest:])
	}
	for i := range r.line {
		r.runAlong(&r.line[i], count)
	}
	for step := 0; step < count && r.charge(&r.output, 1); step++ {
		r.kernel.multiply(&r.output, r.values[step*r.widest:], r.sums)
		r.steps = append(r.steps, likeliest(r.sums[:r.classes], r.output.scales))
	}
	if r.budget.Err() != nil {
		return nil
	}
	return r.steps
}

func (r *Runner) charge(m *matrix, times int) bool {
	const productsPerUnit = 8
	return r.budget.Work(times * m.rows * m.inputs / productsPerUnit)
}

// cutStrip copies patch columns from left on, with paper around the picture. Each patch of it is then contiguous.
func (r *Runner) cutStrip(pixels []int8, width, left int) {
	from, to := max(left, 0), min(left+patch, width)
	if to-from < patch {
		for i := range r.strip {
			r.strip[i] = one
		}
	}
	for y := range r.height {
		copy(r.strip[(y+1)*patch+from-left:], pixels[y*width+from:y*width+to])
	}
}

func (r *Runner) sumUpStrip(out []int8) {
	own := r.start(&r.column)
	for y := range r.height / model.Pool {
		r.kernel.multiply(&r.convolution, r.strip[y*model.Pool*patch:], r.sums)
		r.kernel.pool(r.sums, r.convolution.scales, r.in[:r.features])
		r.advance(&r.column, own)
	}
	copy(out, own)
}

func (r *Runner) runAlong(l *lstm, count int) {
	own := r.start(l)
	for i := 0; i < count && r.charge(&l.matrix, 1); i++ {
		step := i
		if l.backward {
			step = count - 1 - i
		}
		values := r.values[step*r.widest:]
		copy(r.in[:l.inputs-l.cells], values)
		r.advance(l, own)
		copy(values, own)
	}
}

// start clears the memory of l, and returns where its output goes.
func (r *Runner) start(l *lstm) []int8 {
	clear(r.in)
	clear(r.state)
	return r.in[l.inputs-l.cells : l.inputs]
}

func (r *Runner) advance(l *lstm, own []int8) {
	r.kernel.multiply(&l.matrix, r.in, r.sums)
	r.kernel.advance(r.sums, l.scales, r.state[:l.cells], own)
}
