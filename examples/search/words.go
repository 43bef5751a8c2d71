package main

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	maxWordBytes = 200 // a longer word is known by its start
	minPartRunes = 3
	maxParts     = 6 // a word with more is a checksum or a key, whose parts mean nothing
)

// A word is a run of letters and digits. All punctuation parts words, so an
// address or a number such as INV-20417 is a phrase of several.
type word struct {
	start, end int      // in bytes of the text
	folded     string   // without case or compatibility forms
	parts      []string // folded, of a word such as INV20417 or getUserName
}

type class int

const (
	separator class = iota
	letter          // or digit
	raised          // such as the mark of a footnote, which is no part of the word before it
	syllable        // of a script whose words spaces do not part: each is a word, and a word a phrase
	modifier        // belongs to what stands before it
)

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
}

func classOf(r rune) class {
	const zeroWidthSpace = '\u200B'
	switch {
	case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Nl, r):
		// Unicode gives Japanese's mark of a long vowel to no one script.
		if r >= utf8.RuneSelf && unicode.In(r, unspacedScripts...) || r == 'ー' || r == 'ｰ' {
			return syllable
		}
		return letter
	case r < utf8.RuneSelf || r == zeroWidthSpace:
		return separator
	case unicode.Is(unicode.No, r):
		return raised
	case unicode.In(r, unicode.M, unicode.Cf):
		return modifier
	}
	return separator
}

// wordsOf serves files and queries alike. If it comes to give other words, a
// migration must set file_text_extracts.indexed to false.
func wordsOf(text string) iter.Seq[word] {
	return func(yield func(word) bool) {
		for start := 0; start < len(text); {
			r, size := utf8.DecodeRuneInString(text[start:])
			if kind := classOf(r); kind != separator && kind != modifier {
				size = wordLength(text[start:], kind)
				written := text[start : start+size]
				if !yield(word{start, start + size, fold(written), partsOf(written)}) {
					return
				}
			}
			start += size
		}
	}
}

func wordLength(text string, kind class) int {
	first := 0
	if kind == syllable { // which may be written as several characters
		first = norm.NFKC.NextBoundaryInString(text, true)
	}
	for i, r := range text[first:] {
		if next := classOf(r); next != modifier && (next != kind || kind == syllable) {
			return first + i
		}
	}
	return len(text)
}

// fold gives one spelling for all that a reader takes for the same word.
func fold(written string) string {
	if isASCII(written) {
		return strings.ToLower(written[:min(len(written), maxWordBytes)])
	}
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, written)
	folded := norm.NFKC.String(cases.Fold().String(norm.NFKD.String(visible)))
	folded = strings.ReplaceAll(folded, "i\u0307", "i") // from Turkish İ
	return strings.ToValidUTF8(folded[:min(len(folded), maxWordBytes)], "")
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// partsOf splits an identifier between letters and digits, and before a capital
// that starts a word. It gives nothing for an ordinary word.
func partsOf(written string) []string {
	if len(written) > maxWordBytes {
		return nil
	}
	runes := []rune(norm.NFC.String(written))
	var ends []int
	for i := 1; i < len(runes); i++ {
		before, here, after := runes[i-1], runes[i], runes[min(i+1, len(runes)-1)]
		capital := unicode.IsUpper(here) && (unicode.IsLower(before) || unicode.IsUpper(before) && unicode.IsLower(after))
		if capital || unicode.IsDigit(before) != unicode.IsDigit(here) && classOf(here) != modifier {
			ends = append(ends, i)
		}
	}
	if len(ends) == 0 || len(ends) >= maxParts {
		return nil
	}
	quantity := len(ends) == 1 && unicode.IsDigit(runes[0]) // such as 5m, whose parts count however short
	var parts []string
	start := 0
	for _, end := range append(ends, len(runes)) {
		if part := fold(string(runes[start:end])); quantity || utf8.RuneCountInString(part) >= minPartRunes {
			parts = append(parts, part)
		}
		start = end
	}
	return parts
}
