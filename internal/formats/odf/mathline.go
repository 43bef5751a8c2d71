package odf

import (
	"bytes"
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// A mathLine is the text of a formula so far. It can put brackets around its
// end without reading or moving that, however deeply operands nest.
type mathLine struct {
	budget *budget.Budget
	text   []byte
	opens  []int // the positions in text that get an opening bracket, in the order of their closing ones

	// Positions just after some bytes of text, or 0 where there is none.
	afterGap    int    // the last space or slash
	afterCloses [2]int // the last closing bracket but one, and the last
}

func (l *mathLine) size() int { return len(l.text) + len(l.opens) }

func (l *mathLine) add(p ...byte) {
	start := len(l.text)
	if !budget.Append(l.budget, &l.text, p...) {
		return
	}
	for i, c := range p {
		switch c {
		case ' ', '/':
			l.afterGap = start + i + 1
		case ')':
			l.afterCloses = [2]int{l.afterCloses[1], start + i + 1}
		}
	}
}

// group puts the text from start on in brackets, unless it is one term or has them.
func (l *mathLine) group(start int) {
	term := l.text[start:]
	if len(term) <= 1 || l.afterGap <= start {
		return
	}
	opened := bytes.HasPrefix(term, []byte("(")) || len(l.opens) > 0 && l.opens[len(l.opens)-1] == start
	if opened && l.afterCloses[0] <= start && l.afterCloses[1] == len(l.text) {
		return
	}
	if budget.Append(l.budget, &l.opens, start) {
		l.add(')')
	}
}

// take empties l, and returns its text with all brackets, which is valid until l changes.
func (l *mathLine) take() []byte {
	var whole []byte
	if budget.Grow(l.budget, &l.text, len(l.opens)) {
		whole = l.text[:l.size()]
		slices.Sort(l.opens)
		end := len(l.text)
		for i, at := range slices.Backward(l.opens) {
			copy(whole[at+i+1:], whole[at:end])
			whole[at+i], end = '(', at
		}
	}
	*l = mathLine{budget: l.budget, text: l.text[:0], opens: l.opens[:0]}
	return whole
}
