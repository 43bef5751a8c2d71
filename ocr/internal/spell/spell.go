// Package spell turns what a network says of each place in a line into words.
package spell

import (
	"iter"
	"strings"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/model"
	"github.com/docread/docread/ocr/internal/network"
)

// A Speller knows a model's characters and words. It is safe for concurrent use.
type Speller struct {
	characters []model.Character
	words      model.WordList
	blank      int32
	space      int32
	byClasses  map[model.Classes]int
	byClass    []single
}

// A Word is a word of a line.
type Word struct {
	Text        string
	First, Last int     // the steps of its first and its last character
	Length      int     // in classes
	Doubt       float32 // how many of those are likely to be wrong
	Listed      bool    // the model's word list has it
}

// New returns the Speller of m.
func New(m *model.Model) *Speller {
	s := &Speller{characters: m.Characters, words: m.Words, blank: int32(m.Blank), byClasses: map[model.Classes]int{}}
	s.space = int32(m.Characters[0].Classes[0]) - 1
	for i := len(m.Characters) - 1; i > 0; i-- { // of those that are spelled alike, the first wins
		if m.Characters[i].Text != "" {
			s.byClasses[m.Characters[i].Classes] = i
		}
	}
	s.byClass = singles(m, s.byClasses)
	return s
}

// A sign is a class that was read, at one step or at several in a row.
type sign struct {
	class       int32
	step        int
	probability float32
}

// Line returns the words of a line, from left to right. It reorders the choices of steps.
func (s *Speller) Line(b *budget.Budget, steps []network.Step) []Word {
	var words []Word
	for start, stretch := range s.betweenSpaces(steps) {
		listed := s.preferListed(b, stretch) // which may find a space
		for offset, part := range s.betweenSpaces(stretch) {
			word := s.word(b, part)
			word.First, word.Last, word.Listed = word.First+start+offset, word.Last+start+offset, listed
			if word.Text != "" && b.Hold(int64(len(word.Text))) {
				budget.Append(b, &words, word)
			}
		}
	}
	return words
}

// betweenSpaces yields each run of steps without a space, and where it starts.
func (s *Speller) betweenSpaces(steps []network.Step) iter.Seq2[int, []network.Step] {
	return func(yield func(int, []network.Step) bool) {
		start := 0
		for end := 0; end <= len(steps); end++ {
			if end < len(steps) && steps[end][0].Class != s.space {
				continue
			}
			if end > start && !yield(start, steps[start:end]) {
				return
			}
			start = end + 1
		}
	}
}

func (s *Speller) word(b *budget.Budget, steps []network.Step) Word {
	var signs []sign
	defer budget.Free(b, &signs)
	for i, step := range steps {
		switch best := step[0]; {
		case best.Class == s.blank:
		case i > 0 && best.Class == steps[i-1][0].Class:
			last := &signs[len(signs)-1]
			last.probability = max(last.probability, best.Probability)
		case !budget.Append(b, &signs, sign{best.Class, i, best.Probability}):
			return Word{}
		}
	}
	if len(signs) == 0 {
		return Word{}
	}
	w := Word{Text: s.text(signs), First: signs[0].step, Last: signs[len(signs)-1].step, Length: len(signs)}
	for _, sign := range signs {
		w.Doubt += 1 - sign.probability
	}
	return w
}

// text takes the longest run of signs that spells a character, again and again. It passes over a sign that starts none.
func (s *Speller) text(signs []sign) string {
	var text strings.Builder
	for len(signs) > 0 {
		var classes model.Classes
		found, length := "", 1
		for i := range min(len(signs), len(classes)) {
			classes[i] = uint16(signs[i].class + 1)
			if character, ok := s.byClasses[classes]; ok {
				found, length = s.characters[character].Text, i+1
			}
		}
		text.WriteString(found)
		signs = signs[length:]
	}
	return text.String()
}
