package content

// A matrix is [a b c d e f], as in ISO 32000-2, 8.3.4.
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

// then returns the transformation that applies m first and n second.
func (m *matrix) then(n *matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m *matrix) apply(x, y float64) (float64, float64) {
	return x*m[0] + y*m[2] + m[4], x*m[1] + y*m[3] + m[5]
}

func (m *matrix) translate(x, y float64) { m[4], m[5] = m.apply(x, y) }

// A state is the part of the graphics state that places text.
type state struct {
	ctm matrix
	fontChoice
	charSpace, wordSpace float64
	stretch              float64 // horizontal scaling
	leading, rise        float64
	invisible            bool
	outlined             bool   // text is filled and stroked, which makes it bold
	color                uint32 // of fills
}

func newState(ctm matrix) state { return state{ctm: ctm, stretch: 1} }
