package drawingml

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// A line is the text of an equation that has not been sent on. Operands nest,
// and each may turn out to need brackets. So that no byte is moved or examined
// once for each level, opening brackets are inserted only at the end, and what
// isTerm has seen is remembered.
type line struct {
	text  []byte
	opens []int // where in text an opening bracket is to be inserted

	// Of text[:examined]. Each is the position after such a character, or 0.
	examined               int
	lastSign               int // no part of a word or number
	lastClose, closeBefore int // the last two closing brackets
}

// size returns the length of l with all its brackets.
func (l *line) size() int { return len(l.text) + len(l.opens) }

// bracket puts the text from start on in brackets.
func (l *line) bracket(start int) {
	l.opens = append(l.opens, start)
	l.text = append(l.text, ')')
}

// isTerm reports whether the text from start on, which is not empty, is one
// number, word or sign, or lies in one pair of brackets.
func (l *line) isTerm(start int) bool {
	l.examine()
	opened := l.text[start] == '(' || len(l.opens) > 0 && l.opens[len(l.opens)-1] == start
	closedOnce := l.lastClose == len(l.text) && l.closeBefore <= start
	_, first := utf8.DecodeRune(l.text[start:])
	return l.lastSign <= start || start+first == len(l.text) || opened && closedOnce
}

func (l *line) examine() {
	for l.examined < len(l.text) {
		r, size := utf8.DecodeRune(l.text[l.examined:])
		l.examined += size
		if r != '.' && !unicode.IsLetter(r) && !unicode.IsNumber(r) && (r < utf8.RuneSelf || !unicode.IsMark(r)) {
			l.lastSign = l.examined
		}
		if r == ')' {
			l.closeBefore, l.lastClose = l.lastClose, l.examined
		}
	}
}

// take empties l, and returns its text with all brackets. That is valid until l changes.
func (l *line) take() []byte {
	slices.Sort(l.opens)
	end := len(l.text)
	whole := slices.Grow(l.text, len(l.opens))[:l.size()]
	for i, at := range slices.Backward(l.opens) {
		copy(whole[at+i+1:], whole[at:end])
		whole[at+i] = '('
		end = at
	}
	*l = line{text: whole[:0], opens: l.opens[:0]}
	return whole
}
