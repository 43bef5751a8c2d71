package main

import (
	"slices"
	"strings"
	"unicode"
)

// A match is where a phrase stands in a passage.
type match struct {
	phrase int
	words  []word
}

func matchesIn(words []word, stems stems, phrases []phrase) []match {
	fits := func(w word, wanted []string) bool {
		return slices.ContainsFunc(stems.lexemes(w), func(lexeme string) bool { return slices.Contains(wanted, lexeme) })
	}
	var matches []match
	for i := range words {
		for number, wanted := range phrases {
			if run := words[i:min(i+len(wanted), len(words))]; slices.EqualFunc(run, wanted, fits) {
				matches = append(matches, match{number, run})
			}
		}
	}
	return matches
}

// densest gives the first run of matches within spanBytes that has the most phrases.
func densest(matches []match) []match {
	var best []match
	most := 0
	for i, first := range matches {
		phrases := map[int]bool{}
		end := i
		for end < len(matches) && matches[end].words[0].start-first.words[0].start <= spanBytes {
			phrases[matches[end].phrase] = true
			end++
		}
		if len(phrases) > most {
			best, most = matches[i:end], len(phrases)
		}
	}
	return best
}

func notIn(matches []match, phrases []phrase) []phrase {
	var rest []phrase
	for number, wanted := range phrases {
		if !slices.ContainsFunc(matches, func(m match) bool { return m.phrase == number }) {
			rest = append(rest, wanted)
		}
	}
	return rest
}

// mark marks the words, and the punctuation that joins them as in 09/02/2015.
func (m match) mark(text string, marked []bool) {
	from := m.words[0].start
	for _, w := range m.words {
		if strings.ContainsFunc(text[from:w.start], unicode.IsSpace) {
			from = w.start
		}
		for i := from; i < w.end; i++ {
			marked[i] = true
		}
		from = w.end
	}
}
