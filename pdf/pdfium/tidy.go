package pdfium

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/docread/docread/internal/format/budget"
)

// PDFium puts one of these in place of a hyphen at a line end and the line
// break after it: the first in a page's text, the second for a single character.
const (
	hyphenInText = '\uFFFE'
	hyphenAsChar = '\x02'
)

// tidy gives PDFium's text the conventions of the Go engine. The result is held
// by b, and incomplete if that stops.
func tidy(raw string, b *budget.Budget) string {
	const longestForm = 33 // bytes, of U+FDFA spelled out
	var text []byte
	defer budget.Free(b, &text)
	for i, r := range raw {
		if !budget.Grow(b, &text, longestForm) || !b.Work(budget.Step) {
			break
		}
		switch {
		case r == hyphenInText || r == hyphenAsChar:
			before := text[max(len(text)-hyphenLookBack, 0):]
			b.Work(len(before))
			text = append(text, joint(string(before), raw[i+utf8.RuneLen(r):])...)
		case r == '\n' || r == '\r':
			text = append(text, '\n')
		case unicode.IsControl(r):
			text = append(text, ' ')
		case isPresentationForm(r):
			text = append(text, norm.NFKC.String(string(r))...)
		default:
			text = utf8.AppendRune(text, r)
		}
	}
	return b.String(squeeze(text))
}

// squeeze drops blank lines and parts words by one space, in place.
func squeeze(text []byte) []byte {
	kept := text[:0]
	for line := range bytes.Lines(text) {
		separator := byte('\n')
		for word := range bytes.FieldsSeq(line) {
			if len(kept) > 0 {
				kept = append(kept, separator)
			}
			kept, separator = append(kept, word...), ' '
		}
	}
	return kept
}

// conjunctions follow a hyphen that stands for a word: "pre- and post-war".
var conjunctions = []string{"and", "und", "oder", "bzw", "sowie"}

// joint returns what takes the place of a hyphen at a line end. That is nothing,
// unless the word shows that it has a hyphen anyway.
func joint(before, after string) string {
	stem := before[strings.LastIndexAny(before, " \n(")+1:]
	rest := after[:min(len(after), hyphenLookAhead)]
	if end := strings.IndexFunc(rest, func(r rune) bool { return !unicode.IsLetter(r) }); end >= 0 {
		rest = rest[:end]
	}
	last, _ := utf8.DecodeLastRuneInString(stem)
	first, _ := utf8.DecodeRuneInString(rest)
	capitals := unicode.IsUpper(last) && !strings.ContainsFunc(rest, unicode.IsLower)
	switch {
	case !unicode.IsLetter(last), rest == "", slices.Contains(conjunctions, rest):
		return "-\n"
	case unicode.IsUpper(first) && !capitals,
		utf8.RuneCountInString(stem) == 1,
		strings.Contains(stem, "://"),
		strings.Contains(before, stem+"-"+rest):
		return "-"
	}
	return ""
}

// isPresentationForm reports whether r is a ligature or a shaped form of a
// Hebrew or Arabic letter.
func isPresentationForm(r rune) bool {
	return r >= 0xFB00 && r <= 0xFDFF || r >= 0xFE70 && r <= 0xFEFC
}
