package ocr

import (
	"slices"
	"strings"
	"unicode"

	"github.com/docread/docread/internal/format/budget"
)

// choose takes, for each stretch of a line where both readings have a space at its ends, the one that costs less.
func (r *reading) choose(first, second []word) []word {
	var chosen []word
	for len(first) > 0 && len(second) > 0 {
		i, j := sameStretch(first, second)
		better := first[:i]
		if costOf(second[:j]) < costOf(first[:i]) {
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

// costOf ranks readings in different languages. A network is often sure of a foreign
// word without the accents that it does not know, so its word list counts too.
func costOf(words []word) float32 {
	const unlisted, accented = 0.05, 0.02
	cost := doubtOf(words)
	if slices.ContainsFunc(words, func(w word) bool { return !w.Listed }) {
		return cost + unlisted
	}
	if slices.ContainsFunc(words, func(w word) bool { return strings.ContainsFunc(w.Text, isAccented) }) {
		return cost - accented
	}
	return cost
}

func isAccented(c rune) bool { return c > unicode.MaxASCII && unicode.Is(unicode.Latin, c) }
