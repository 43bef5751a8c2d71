package main

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A segment is a piece of a document's text.
type segment struct {
	text  string
	match bool
}

// A word is what the index holds of the bytes from start to end.
type word struct {
	start, end int
	folded     string
}

// An occurrence is a term in the words from first up to end.
type occurrence struct{ term, first, end int }

// excerpt returns the first passage of text that has the most of the terms.
// FTS5's own takes time by the square of their occurrences: seconds for "the".
func excerpt(text string, terms []string) []segment {
	words := splitWords(text)
	if len(words) == 0 {
		return nil
	}
	size := excerptWords
	if strings.ContainsFunc(strings.Join(terms, ""), unspaced) {
		size = excerptCharacters
	}
	found := bestPassage(occurrences(words, terms), size)
	first, end := 0, 0
	for _, o := range found {
		first, end = found[0].first, max(end, o.end)
	}
	size = max(size, end-first)
	first = max(0, min((first+end-size)/2, len(words)-size))
	end = min(first+size, len(words))

	var segments []segment
	at, before := 0, ""
	if first > 0 {
		at, before = words[first].start, "..."
	}
	for _, o := range found {
		start, stop := max(at, words[o.first].start), max(at, words[o.end-1].end)
		segments = appendSegment(segments, before+text[at:start], false)
		segments = appendSegment(segments, text[start:stop], true)
		at, before = stop, ""
	}
	if end < len(words) {
		return appendSegment(segments, before+text[at:words[end-1].end]+"...", false)
	}
	return appendSegment(segments, before+text[at:], false)
}

// appendSegment joins matches that touch.
func appendSegment(segments []segment, text string, match bool) []segment {
	if text == "" {
		return segments
	}
	if last := len(segments) - 1; last >= 0 && segments[last].match == match {
		segments[last].text += text
		return segments
	}
	return append(segments, segment{text, match})
}

// bestPassage returns the first occurrences within size words that are of the most terms.
func bestPassage(all []occurrence, size int) (best []occurrence) {
	most := 0
	terms := map[int]bool{}
	for i, o := range all {
		clear(terms)
		terms[o.term] = true
		j := i + 1
		for ; j < len(all) && all[j].end <= o.first+size; j++ {
			terms[all[j].term] = true
		}
		if len(terms) > most {
			best, most = all[i:j], len(terms)
		}
	}
	return best
}

func occurrences(words []word, terms []string) (found []occurrence) {
	phrases := make([][]word, len(terms))
	for t, term := range terms {
		phrases[t] = splitWords(term)
	}
	for i := range words {
		for t, phrase := range phrases {
			if startsWith(words[i:], phrase, strings.HasSuffix(terms[t], "*")) {
				found = append(found, occurrence{t, i, i + len(phrase)})
			}
		}
	}
	return found
}

// startsWith takes the phrase's last word for a prefix if open is set.
func startsWith(words, phrase []word, open bool) bool {
	if len(phrase) == 0 || len(words) < len(phrase) {
		return false
	}
	for i, w := range phrase {
		rest, ok := strings.CutPrefix(words[i].folded, w.folded)
		if !ok || rest != "" && (!open || i < len(phrase)-1) {
			return false
		}
	}
	return true
}

// splitWords finds the words that FTS5's unicode61 finds after breakWords.
func splitWords(text string) []word {
	var words []word
	growing := false // the last word takes more letters
	for i, r := range text {
		last, end := len(words)-1, i+utf8.RuneLen(r)
		switch {
		case unicode.IsMark(r) && last >= 0 && words[last].end == i:
			words[last].end = end
			growing = growing && unicode.Is(unicode.Inherited, r) // an accent, not the vowel sign of one script
		case !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.Is(unicode.Co, r):
			growing = false
		case growing && !unspaced(r):
			words[last].end = end
		default:
			words = append(words, word{start: i, end: end})
			growing = !unspaced(r)
		}
	}
	for i, w := range words {
		words[i].folded = fold(text[w.start:w.end])
	}
	return words
}

// fold drops case, marks and the accents of Latin letters, as the index does.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		if r > unicode.MaxASCII && unicode.Is(unicode.Latin, r) {
			r, _ = utf8.DecodeRuneInString(norm.NFD.String(string(r)))
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, text)
}
