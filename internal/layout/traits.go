package layout

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/layout/table"
)

// isBullet reports whether r marks a list's item. Symbol fonts have their bullets in the private use area.
func isBullet(r rune) bool {
	switch r {
	case '•', '·', '‣', '⁃', '∙', '⋅', '➢', '➤', '➔', '➜', '→', '⇒', '✓', '✔', '❖', '❑', '❒', '♦', '★', '∗', '・', '*', '-', '–', '−':
		return true
	}
	return r >= '■' && r <= '◦' || r >= '➔' && r <= '➾' || r >= '⬀' && r <= '⯿' || r >= 0xF020 && r <= 0xF0FF
}

func isDash(r rune) bool { return r == '-' || r >= '‐' && r <= '―' || r == '−' }

func isASCIILetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }

func isRoman(r rune) bool { return r == 'i' || r == 'v' || r == 'x' }

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// isOperator reports whether r is a sign that only formulas have.
func isOperator(r rune) bool {
	return r == '=' || r >= '∀' && isWideOperator(r)
}

func isWideOperator(r rune) bool {
	return r <= '⋿' && !strings.ContainsRune("−∗∙⋅≤≥∼", r) || r >= '⎛' && r <= '⎳' || r >= 0x1D400 && r < 0x1D800
}

// isNumbering reports whether word numbers an item, as "3.", "b)", "(iv)" and "[12]" do.
func isNumbering(word []byte) bool {
	const maxDigits, maxRoman = 3, 5
	if len(word) < 2 {
		return false
	}
	if last := word[len(word)-1]; last != '.' && last != ')' && last != ']' {
		return false
	}
	inner := word[:len(word)-1]
	if (word[0] == '(' || word[0] == '[') && word[len(word)-1] != '.' {
		inner = inner[1:]
	}
	switch {
	case len(inner) == 0:
		return false
	case len(inner) == 1 && isASCIILetter(rune(inner[0])):
		return true
	case isDigit(rune(inner[0])):
		areaCode := word[0] == '(' && len(inner) == maxDigits
		return len(inner) <= maxDigits && !areaCode && isAllDigits(inner)
	}
	return len(inner) <= maxRoman && (consistsOf(inner, "ivx") || consistsOf(inner, "IVX"))
}

func consistsOf(word []byte, set string) bool {
	for _, c := range word {
		if strings.IndexByte(set, c) < 0 {
			return false
		}
	}
	return true
}

func isAllDigits(word []byte) bool {
	for _, c := range word {
		if !isDigit(rune(c)) {
			return false
		}
	}
	return true
}

// sectionDepth returns the parts of the number that word is, such as 2 for "3.1" and "B.2.", or 0.
func sectionDepth(word []byte) (depth int) {
	const maxDigits = 2
	if len(word) > 1 && word[1] >= 'a' { // as in most words
		return 0
	}
	trimmed := bytes.TrimSuffix(word, []byte("."))
	for part := range bytes.SplitSeq(trimmed, []byte(".")) {
		letter := depth == 0 && len(part) < len(word) && (len(part) == 1 && part[0] >= 'A' && part[0] <= 'Z' || consistsOf(part, "IVX"))
		if len(part) == 0 || !letter && (len(part) > maxDigits || !isAllDigits(part)) {
			return 0
		}
		depth++
	}
	return depth
}

// opensCaption reports whether a word, and the one after it, name a table or figure or start a note under one.
func opensCaption(word, next []byte) bool {
	const longest = 12
	if len(word) < 3 || len(word) > longest || word[len(word)-1] > ':' && !startsNumber(next) { // it ends in no digit, point or colon
		return false
	}
	var buffer [2 * longest]byte
	lower := buffer[:0]
	for _, r := range string(word) {
		lower = utf8.AppendRune(lower, unicode.ToLower(r))
	}
	name := bytes.TrimRight(lower, ".:0123456789")
	switch string(name) {
	case "table", "tab", "figure", "fig", "exhibit", "chart", "graph", "diagram", "plate", "listing", "photo", "image", "map", "box", "scheme", "algorithm",
		"tabelle", "abbildung", "abb", "tableau", "tabla", "cuadro", "figura", "tabella", "tabela", "tabel", "figuur", "таблица", "рис":
		return len(name) < len(lower) || startsNumber(next)
	case "source", "sources", "note", "notes", "quelle", "fuente", "fonte":
		return word[len(word)-1] == ':'
	}
	return false
}

// startsNumber reports whether word may number a table or figure, as "3", "B.2", "ES-1" and "IV" do.
func startsNumber(word []byte) bool {
	for _, c := range word {
		if isDigit(rune(c)) {
			return true
		}
	}
	return len(word) == 2 && word[1] == '.' || len(word) > 0 && consistsOf(word, "IVX:.")
}

// traitsOf describes a word for the search for tables, and gives its value if it may number a page.
func traitsOf(word []byte) (t table.Traits, number uint16) {
	first, size := utf8.DecodeRune(word)
	last := word[len(word)-1]
	if unicode.IsLower(first) {
		t |= table.Lower
	}
	if last == '-' && len(word) > 1 || last == ',' || last == '/' || last == '&' || bytes.HasSuffix(word, []byte("–")) && size < len(word) {
		t |= table.Open
	}
	if last == ':' {
		t |= table.Label
	}
	if isNumbering(word) {
		t |= table.Numbering
	}
	if (first == '-' || first == '=' || first == '─' || first == '═') && len(bytes.Trim(word, "-=─═")) == 0 {
		t |= table.Dashes
	}
	switch alone := size == len(word); {
	case first == '(' || first == '[':
		t |= table.Bracketed
	case alone && isBullet(first):
		t |= table.Bullet
	case alone && unicode.Is(unicode.Sc, first):
		t |= table.Currency
	}
	t |= figureTraits(word)
	if t&table.Pointed != 0 && sectionDepth(word) > 1 {
		t |= table.Clause
	}
	return t, pageNumber(word)
}

func figureTraits(word []byte) (t table.Traits) {
	const minLeader = 4
	digits, letters, dots, dashes, others := 0, 0, 0, 0, 0
	var before rune
	for i := 0; i < len(word); {
		r, size := utf8.DecodeRune(word[i:])
		i += size
		switch {
		case isASCIILetter(r):
			letters++
		case isDigit(r), r >= utf8.RuneSelf && unicode.IsDigit(r):
			if digits > 0 && (before == '.' || before == ',') {
				t |= table.Pointed
			}
			digits++
		case isOperator(r):
			t |= table.Operator
		case unicode.IsLetter(r):
			letters++
		case r == '.' || r == '…':
			dots += utf8.RuneLen(r)
		case isDash(r) || r == '†' || r == '‡':
			dashes++
		default:
			others++
		}
		before = r
	}
	switch {
	case digits > letters, digits+letters+dots+others == 0 && dashes > 0 && dashes < minLeader, letters == 2 && bytes.EqualFold(word, []byte("n/a")):
		return t | table.Figure
	case digits+letters+others == 0 && dots >= minLeader:
		return table.Leader
	}
	return t &^ table.Pointed
}

// pageNumber returns the value of a few digits, 1 for the Roman numerals of front matter, and otherwise 0.
func pageNumber(word []byte) (n uint16) {
	const maxDigits = 3
	if isRoman(rune(word[0])) && consistsOf(word, "ivx") {
		return 1
	}
	if len(word) > maxDigits || !isAllDigits(word) {
		return 0
	}
	for _, c := range word {
		n = 10*n + uint16(c-'0')
	}
	return n
}
