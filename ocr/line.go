package ocr

import (
	"image"
	"math"
	"unicode"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/lines"
	"github.com/docread/docread/ocr/internal/model"
	"github.com/docread/docread/ocr/internal/spell"
)

// A line is a line that was read.
type line struct {
	box   image.Rectangle
	words []word
}

// A word is a word with its edges on the page.
type word struct {
	spell.Word
	left, right int
}

// readAll returns the lines that hold text.
func (r *reading) readAll(v *view) []line {
	var read []line
	taken := lines.NewTaken(r.budget, v.inks[0].Width, v.inks[0].Height)
	for _, l := range v.lines {
		if r.budget.Check() != nil {
			return nil
		}
		if taken.Has(l) {
			continue
		}
		words := r.read(0, l)
		for i := 1; i < len(r.languages); i++ {
			words = r.choose(words, r.read(i, l))
		}
		if isText(words) {
			taken.Add(l)
			budget.Append(r.budget, &read, line{l.Box(), words})
		}
	}
	return read
}

// read returns the words of a line in one language.
func (r *reading) read(language int, l *lines.Line) []word {
	if !r.strip.Cut(r.budget, l, r.runners[language].Height(), math.MaxInt) {
		return nil
	}
	spelled := r.spellStrip(language)
	defer budget.Free(r.budget, &spelled)
	words, _ := budget.Make[word](r.budget, len(spelled))
	for i := range words {
		words[i] = word{spelled[i], l.Left, l.Right}
		if i > 0 {
			left, right := r.strip.Gap(spelled[i-1].Last*model.Pool+1, spelled[i].First*model.Pool+1)
			words[i-1].right, words[i].left = max(r.strip.PageX(left), words[i-1].left+1), min(r.strip.PageX(right), l.Right-1)
		}
	}
	return words
}

func (r *reading) spellStrip(language int) []spell.Word {
	return r.languages[language].speller.Line(r.budget, r.runners[language].Run(r.strip.Pixels, r.strip.Width))
}

// tryStart reads the start of a line, so many times as wide as it is high, and returns the best of all languages.
func (r *reading) tryStart(l *lines.Line, heights int, flipped bool) (best sample) {
	for language, runner := range r.runners {
		if !r.strip.Cut(r.budget, l, runner.Height(), heights*runner.Height()) {
			break
		}
		if flipped {
			r.strip.Flip()
		}
		var s sample
		spelled := r.spellStrip(language)
		for _, w := range spelled {
			s.read += alphanumerics(w.Text)
			if isSure(w) {
				s.sure += alphanumerics(w.Text)
			}
		}
		budget.Free(r.budget, &spelled)
		if language == 0 || s.sure > best.sure {
			best = s
		}
	}
	return best
}

func isSure(w spell.Word) bool { return w.Doubt <= 0.05*float32(w.Length) }

func alphanumerics(text string) (n int) {
	for _, c := range text {
		if unicode.IsLetter(c) || unicode.IsNumber(c) {
			n++
		}
	}
	return n
}

// isText tells writing from what the network makes of a picture.
func isText(words []word) bool {
	var doubt float32
	length, letters := 0, 0
	for _, w := range words {
		doubt, length, letters = doubt+w.Doubt, length+w.Length, letters+alphanumerics(w.Text)
	}
	return letters > 0 && doubt <= 0.15*float32(length)
}

// choose takes, for each stretch of a line where both readings have a space at its ends, the one with less doubt.
func (r *reading) choose(first, second []word) []word {
	var chosen []word
	for len(first) > 0 && len(second) > 0 {
		i, j := sameStretch(first, second)
		better := first[:i]
		if doubtOf(second[:j]) < doubtOf(first[:i]) {
			better = second[:j]
		}
		budget.Append(r.budget, &chosen, better...)
		first, second = first[i:], second[j:]
	}
	budget.Append(r.budget, &chosen, first...)
	budget.Append(r.budget, &chosen, second...)
	return chosen
}

// sameStretch returns how many words from the start of each reading cover the same part of the line.
func sameStretch(first, second []word) (i, j int) {
	for i, j = 1, 1; ; {
		switch {
		case i < len(first) && first[i].left < second[j-1].right:
			i++
		case j < len(second) && second[j].left < first[i-1].right:
			j++
		default:
			return i, j
		}
	}
}

func doubtOf(words []word) float32 {
	var doubt float32
	length := 0
	for _, w := range words {
		doubt, length = doubt+w.Doubt, length+w.Length
	}
	return doubt / float32(length)
}
