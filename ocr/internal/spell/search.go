package spell

import (
	"cmp"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/model"
	"github.com/docread/docread/ocr/internal/network"
)

const (
	maxSearchSteps = 160 // more than the longest words take
	beamWidth      = 8
)

// leastOdds is how likely a listed spelling must be, beside the likeliest of all, to take its place.
const leastOdds = 0.1

// A path is one way through the steps of a word so far, in which each run of letters is listed.
type path struct {
	odds    float32
	prefix  model.Prefix
	class   int32
	choices [maxSearchSteps]uint8
}

// preferListed makes the first choices of steps spell listed words, if that is almost as
// likely as what they spell now. It reports whether they then do.
func (s *Speller) preferListed(b *budget.Budget, steps []network.Step) bool {
	if len(steps) > maxSearchSteps || slices.ContainsFunc(steps, s.isExempt) {
		return false
	}
	var room [2][beamWidth * len(network.Step{})]path
	paths := append(room[0][:0], path{odds: 1, class: s.blank})
	for i := 0; i < len(steps) && b.Work(budget.Step*len(s.characters)); i++ {
		paths = s.extend(room[(i+1)%2][:0], paths, &steps[i], i)
	}
	best := slices.IndexFunc(paths, func(p path) bool { return isComplete(p.prefix) })
	if best < 0 {
		return false
	}
	for i := range steps {
		choice := paths[best].choices[i]
		steps[i][0], steps[i][choice] = steps[i][choice], steps[i][0]
	}
	return true
}

// isExempt reports whether a step shows a digit, since no list knows numbers and codes, or a part of a character.
func (s *Speller) isExempt(step network.Step) bool {
	class := step[0].Class
	return class != s.blank && (s.byClass[class].character == 0 || s.byClass[class].digit)
}

func isComplete(p model.Prefix) bool { return p.IsWord || p == model.Prefix{} }

// extend appends the best ways on from paths through one more step to next, the best first.
func (s *Speller) extend(next, paths []path, step *network.Step, at int) []path {
	for i := range paths {
		for choice, c := range step {
			odds := paths[i].odds * c.Probability / step[0].Probability
			if odds < leastOdds {
				break
			}
			if prefix, ok := s.follow(&paths[i], c.Class, choice == 0); ok {
				next = append(next, paths[i])
				p := &next[len(next)-1]
				p.odds, p.prefix, p.class, p.choices[at] = odds, prefix, c.Class, uint8(choice)
			}
		}
	}
	slices.SortStableFunc(next, func(a, b path) int { return cmp.Compare(b.odds, a.odds) })
	return next[:min(len(next), beamWidth)]
}

// follow returns where in the word list a path is after one more class, and whether it may go there.
func (s *Speller) follow(p *path, class int32, likeliest bool) (model.Prefix, bool) {
	if class == s.blank || class == p.class {
		return p.prefix, true
	}
	single := s.byClass[class]
	if single.letter {
		return s.words.Next(p.prefix, single.character)
	}
	return model.Prefix{}, isComplete(p.prefix) && (likeliest || class == s.space) // a list is no reason to see punctuation
}

// A single is what a class stands for on its own.
type single struct {
	character     int // 0 if it is only a part of some
	letter, digit bool
}

func singles(m *model.Model, byClasses map[model.Classes]int) []single {
	all := make([]single, m.Output.Rows)
	for class := range all {
		character := byClasses[model.Classes{uint16(class + 1)}]
		c, _ := utf8.DecodeRuneInString(m.Characters[character].Text)
		all[class] = single{character, unicode.IsLetter(c) || unicode.IsMark(c), unicode.IsNumber(c)}
	}
	return all
}
