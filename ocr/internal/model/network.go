package model

import (
	"math"
	"slices"
)

// A Network has the shape that all published models share. A convolution over
// 3 by 3 pixels finds features, and the strongest of each in 3 by 3 places is
// kept. One LSTM sums up each column from top to bottom, others run along the
// line, and a last matrix scores the classes at each step.
type Network struct {
	Height      int // of a line's picture, in pixels
	Convolution Matrix
	Column      LSTM
	Line        []LSTM
	Output      Matrix
	Blank       int // the class that stands for no character
}

// A Matrix maps Inputs values to Rows sums.
type Matrix struct {
	Rows, Inputs int
	Weights      []byte    // signed; for each row its inputs' and then its bias
	Scales       []float64 // for each row, what a weight of 1 stands for
}

// An LSTM is a recurrent layer. Its gates see the layer's input and then its own last output.
type LSTM struct {
	Gates    [4]Matrix // cell, input, forget, output
	Backward bool      // it runs from right to left
}

// Cells returns the number of values that l puts out.
func (l *LSTM) Cells() int { return l.Gates[0].Rows }

// Pool is the side of the square of pixels that makes one step of the network.
const Pool = 3

// These bounds are well above those of the published models. They keep one step
// short, and every sum within 32 bits.
const (
	maxHeight   = 96
	maxFeatures = 64
	maxColumn   = 256 // cells
	maxCells    = 1024
	maxClasses  = 4096
	maxLayers   = 16 // with the groups that hold them
	maxScale    = 1e3
)

// A layer is one of a file's layers that computes something.
type layer struct {
	kind      string
	direction direction
	size      [2]int // of a window; or an input's height and depth
	matrices  [4]Matrix
}

// A direction is what the groups around a layer do to its input.
type direction struct{ reversed, transposed bool }

type networkParser struct {
	cursor
	layers []layer
	seen   int
}

func parseNetwork(part []byte) (Network, error) {
	p := networkParser{cursor: cursor{part: "network", rest: part}}
	p.layer(direction{})
	n := p.assemble()
	p.string()    // the shape, in words
	p.take(3 * 4) // flags and counts of the training
	n.Blank = p.number("the blank", 0, n.Output.Rows-1)
	return n, p.err
}

func (p *networkParser) layer(d direction) {
	p.seen++
	if p.seen > maxLayers {
		p.fail(ErrUnsupported, "has more than %d layers", maxLayers)
	}
	if p.byte() != 0 {
		p.fail(ErrUnsupported, "does not name the kind of a layer")
	}
	l := layer{kind: string(p.string()), direction: d}
	p.take(2) // the state of the training
	flags := p.int32()
	p.take(3 * 4) // counts of inputs, outputs and weights, which the matrices repeat
	p.string()    // its name
	switch l.kind {
	case "Series":
		p.group(d, flags)
	case "RTLReversed":
		p.group(direction{!d.reversed, d.transposed}, flags)
	case "XYTranspose":
		p.group(direction{d.reversed, !d.transposed}, flags)
	default:
		p.parameters(&l)
		p.layers = append(p.layers, l)
	}
}

func (p *networkParser) group(d direction, flags int) {
	const hasLearningRates = 64
	for range p.number("layers", 1, maxLayers) {
		p.layer(d)
	}
	if flags&hasLearningRates != 0 {
		p.take(4 * p.number("learning rates", 0, maxLayers))
	}
}

func (p *networkParser) parameters(l *layer) {
	switch l.kind {
	case "Input":
		_, height, _, depth, _ := p.int32(), p.int32(), p.int32(), p.int32(), p.int32()
		l.size = [2]int{height, depth}
	case "Convolve", "Maxpool":
		l.size = [2]int{p.int32(), p.int32()}
	case "Tanh":
		l.matrices[0] = p.matrix(maxFeatures)
	case "Softmax":
		l.matrices[0] = p.matrix(maxClasses)
	case "LSTM", "SummLSTM":
		p.int32() // the gates' inputs
		for i := range l.matrices {
			l.matrices[i] = p.matrix(maxCells)
		}
	default:
		p.fail(ErrUnsupported, "has a layer of the kind %.20q", l.kind)
	}
}

func (p *networkParser) matrix(maxRows int) Matrix {
	const integers, wideScales = 1, 128
	if mode := p.byte(); mode&integers == 0 || mode&wideScales == 0 {
		p.fail(ErrUnsupported, "has floating-point weights; use the integer model of tessdata_fast")
	}
	m := Matrix{Rows: p.number("rows", 1, maxRows), Inputs: p.number("columns", 2, 2*maxCells+1) - 1}
	p.byte() // the value of an empty element
	m.Weights = p.take(m.Rows * (m.Inputs + 1))
	m.Scales = make([]float64, p.number("scales", m.Rows, m.Rows))
	for i := range m.Scales {
		m.Scales[i] = math.Float64frombits(p.uint64())
		if math.IsNaN(m.Scales[i]) || m.Scales[i] < 0 || m.Scales[i] > maxScale {
			p.fail(ErrDamaged, "has the scale %g", m.Scales[i])
		}
	}
	return m
}

// assemble checks that the layers have the one known shape, and fit each other.
func (p *networkParser) assemble() Network {
	if !knownShape(p.layers) {
		p.fail(ErrUnsupported, "is not a convolution, a pooling, LSTMs and a softmax over grey lines")
	}
	if p.err != nil {
		return Network{}
	}
	last := len(p.layers) - 1
	n := Network{
		Height:      p.layers[0].size[0],
		Convolution: p.layers[2].matrices[0],
		Column:      LSTM{Gates: p.layers[4].matrices},
		Output:      p.layers[last].matrices[0],
	}
	for _, l := range p.layers[5:last] {
		n.Line = append(n.Line, LSTM{Gates: l.matrices, Backward: l.direction.reversed})
	}
	if !n.fits() {
		p.fail(ErrDamaged, "has layers that do not fit each other")
	}
	return n
}

func knownShape(layers []layer) bool {
	start := []string{"Input", "Convolve", "Tanh", "Maxpool", "SummLSTM"}
	if len(layers) <= len(start) {
		return false
	}
	for i, l := range layers {
		want, d := "LSTM", direction{reversed: l.direction.reversed}
		if i < len(start) {
			want, d = start[i], direction{transposed: start[i] == "SummLSTM"}
		} else if i == len(layers)-1 {
			want = "Softmax"
		}
		if l.kind != want || l.direction != d {
			return false
		}
	}
	height, depth := layers[0].size[0], layers[0].size[1]
	return height >= Pool && height <= maxHeight && depth == 1 && layers[4].matrices[0].Rows <= maxColumn &&
		layers[1].size == [2]int{1, 1} && layers[3].size == [2]int{Pool, Pool}
}

func (n *Network) fits() bool {
	inputs := n.Convolution.Rows
	for _, l := range slices.Concat([]LSTM{n.Column}, n.Line) {
		for _, gate := range l.Gates {
			if gate.Rows != l.Cells() || gate.Inputs != inputs+l.Cells() {
				return false
			}
		}
		inputs = l.Cells()
	}
	return n.Convolution.Inputs == 3*3 && n.Output.Inputs == inputs
}
