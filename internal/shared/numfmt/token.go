package numfmt

import (
	"strings"
	"unicode/utf8"
)

// A role is what a token of a format code stands for.
type role uint8

const (
	roleLiteral role = iota
	roleDigit        // 0, # or ?, before it is known which field it is in
	roleInteger
	roleDecimal
	rolePower // a digit of the exponent
	rolePoint
	roleComma
	rolePercent
	roleSlash
	roleExponent
	roleFraction
	roleGeneral
	roleText
	roleCalendar // a run of one letter of a date or time
	roleElapsed  // such a run in brackets
	roleMeridiem
	roleCondition
	roleSystemDate
	roleSystemTime
)

type token struct {
	role  role
	first bool   // the leftmost digit of its field, which also takes the overflow
	power int16  // of ten, that a digit counts
	text  string // what it is written as, without quotes or brackets
}

// letter returns the lower-case letter of a date or time token.
func (t token) letter() byte { return t.text[0] | 0x20 }

// keywords are matched in any letter case. Some producers store General in the
// language of their interface.
var keywords = []struct {
	word string
	role role
}{
	{"general", roleGeneral}, {"standard", roleGeneral},
	{"g/標準", roleGeneral}, {"g/通用格式", roleGeneral}, {"g/표준", roleGeneral},
	{"am/pm", roleMeridiem}, {"a/p", roleMeridiem}, {"上午/下午", roleMeridiem},
	{"e+", roleExponent}, {"e-", roleExponent},
}

var signs = [256]role{
	'0': roleDigit, '#': roleDigit, '?': roleDigit, '.': rolePoint,
	',': roleComma, '%': rolePercent, '/': roleSlash, '@': roleText,
}

// tokenize returns the tokens of code's first section, and the code from the
// semicolon that ends it.
func tokenize(code string) (tokens []token, rest string) {
	tokens = make([]token, 0, min(len(code), 16))
	for code != "" && code[0] != ';' {
		var t token
		t, code = nextToken(code)
		if t.text != "" {
			tokens = append(tokens, t)
		}
	}
	return tokens, code
}

// nextToken returns a token without text for what shows nothing.
func nextToken(code string) (t token, rest string) {
	if role := signs[code[0]]; role != roleLiteral {
		return token{role: role, text: code[:1]}, code[1:]
	}
	switch code[0] {
	case '"':
		t.text, rest, _ = strings.Cut(code[1:], `"`)
		return t, rest
	case '[':
		inside, rest, _ := strings.Cut(code[1:], "]")
		return bracketed(inside), rest
	case '\\':
		t.text, rest = cutRune(code[1:])
		return t, rest
	case '_': // a space as wide as the next character
		_, rest = cutRune(code[1:])
		return token{text: " "}, rest
	case '*': // the next character fills the cell
		_, rest = cutRune(code[1:])
		return token{}, rest
	}
	for _, k := range keywords {
		if n := len(k.word); len(code) >= n && strings.EqualFold(code[:n], k.word) {
			return token{role: k.role, text: code[:n]}, code[n:]
		}
	}
	n := letterRun(code)
	if letter := code[0] | 0x20; n > 0 && (strings.IndexByte("ymdhsegb", letter) >= 0 || n >= len("aaa") && letter == 'a') {
		return token{role: roleCalendar, text: code[:n]}, code[n:]
	}
	if n > 0 {
		return token{text: code[:n]}, code[n:]
	}
	t.text, rest = cutRune(code)
	return t, rest
}

// bracketed reads a condition, an elapsed unit, or a currency and locale.
// Colours and numeral systems show nothing.
func bracketed(inside string) token {
	switch {
	case inside == "":
		return token{}
	case strings.IndexByte("<>=", inside[0]) >= 0:
		return token{role: roleCondition, text: inside}
	case letterRun(inside) == len(inside) && strings.IndexByte("hms", inside[0]|0x20) >= 0:
		return token{role: roleElapsed, text: inside}
	case inside[0] != '$':
		return token{}
	}
	symbol, locale, _ := strings.Cut(inside[1:], "-")
	switch {
	case strings.EqualFold(locale, "f800"), strings.EqualFold(locale, "x-sysdate"):
		return token{role: roleSystemDate, text: locale}
	case strings.EqualFold(locale, "f400"), strings.EqualFold(locale, "x-systime"):
		return token{role: roleSystemTime, text: locale}
	}
	return token{text: symbol}
}

// letterRun returns how often s repeats the ASCII letter that it starts with.
func letterRun(s string) int {
	letter, n := s[0]|0x20, 0
	for letter-'a' < 26 && n < len(s) && s[n]|0x20 == letter {
		n++
	}
	return n
}

func cutRune(s string) (first, rest string) {
	_, n := utf8.DecodeRuneInString(s)
	return s[:n], s[n:]
}
