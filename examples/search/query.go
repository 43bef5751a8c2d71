package main

import (
	"regexp"
	"slices"
	"strings"
)

// A term is a phrase in quotes, or what stands between two spaces.
type term struct {
	text             string
	words            []word // which must follow each other
	quoted, excluded bool
}

// A query finds the files that satisfy every term of any one of its alternatives.
type query [][]term

var (
	termPattern = regexp.MustCompile(`(-*)(?:"([^"]*)"?|([^"\s\pZ]+))`)
	// Such as input/output: a list of words, unlike a date or a URL.
	slashedWords = regexp.MustCompile(`^[\pL\pM]+(/[\pL\pM]+)+$`)
)

// parseQuery reads the syntax of websearch_to_tsquery. Nothing is an error.
func parseQuery(typed string) query {
	var q query
	var terms []term
	matches := termPattern.FindAllStringSubmatch(typed, -1)
	for i, match := range matches {
		minuses, inQuotes, bare := match[1], match[2], match[3]
		switch {
		case strings.EqualFold(match[0], "or") && len(terms) > 0 && i+1 < len(matches):
			q = append(q, terms)
			terms = nil
		case slashedWords.MatchString(match[0]):
			for text := range strings.SplitSeq(bare, "/") {
				terms = append(terms, term{text: text, words: slices.Collect(wordsOf(text))})
			}
		default:
			text := inQuotes + bare
			terms = append(terms, term{text, slices.Collect(wordsOf(text)), bare == "", len(minuses)%2 == 1})
		}
	}
	return append(q, terms)
}

func (q query) words() []word {
	var words []word
	for _, t := range slices.Concat(q...) {
		words = append(words, t.words...)
	}
	return words
}

// withoutStopWords gives the words of a term that matter beside other terms.
// A stop word does not, alone or across an apostrophe as in "Robin's" and "l'eau".
// In quotes, and in an identifier such as A-113, it does.
func (t term) withoutStopWords(stems stems) []word {
	words := t.words
	if t.quoted {
		return words
	}
	elided := func(first, second word) bool {
		gap := t.text[first.end:second.start]
		return gap == "'" || gap == "’"
	}
	if len(words) > 1 && elided(words[0], words[1]) && stems.isStopWord(words[0]) {
		words = words[1:]
	}
	if last := len(words) - 1; last > 0 && elided(words[last-1], words[last]) && stems.isStopWord(words[last]) {
		words = words[:last]
	}
	if len(words) == 1 && stems.isStopWord(words[0]) {
		return nil
	}
	return words
}
