package listnum

import "strings"

// spell returns n, from 1 to maxSpelled, in words or numerals, or "" if the format has none.
func (f Format) spell(n int) string {
	switch f {
	case CardinalText:
		return capitalize(cardinal(n))
	case OrdinalText:
		return capitalize(ordinal(n))
	case HebrewNumeral:
		return string(appendAdditive(nil, n, hebrewNumerals))
	case ChineseCounting:
		spelled := counting(n, "〇一二三四五六七八九", "十百千", true)
		if n >= 10 && n < 20 {
			return strings.TrimPrefix(spelled, "一")
		}
		return spelled
	case ChineseLegal:
		return counting(n, "零壹贰叁肆伍陆柒捌玖", "拾佰仟", true)
	case TaiwaneseLegal:
		return counting(n, "零壹貳參肆伍陸柒捌玖", "拾佰仟", true)
	case JapaneseCounting:
		return counting(n, "〇一二三四五六七八九", "十百千", false)
	case JapaneseLegal:
		return counting(n, "〇壱弐参四伍六七八九", "拾百阡", true)
	case KoreanCounting:
		return counting(n, "영일이삼사오육칠팔구", "십백천", false)
	}
	return ""
}

// counting writes each digit before its unit. The full form also writes a
// leading one, and a zero for each gap.
func counting(n int, digits, units string, full bool) string {
	digit, unit := []rune(digits), []rune(units)
	var out []rune
	gap := false
	for place, power := len(unit), 1000; place >= 0; place, power = place-1, power/10 {
		d := n / power % 10
		if d == 0 {
			gap = len(out) > 0
			continue
		}
		if gap && full {
			out = append(out, digit[0])
		}
		gap = false
		if d > 1 || place == 0 || full {
			out = append(out, digit[d])
		}
		if place > 0 {
			out = append(out, unit[place-1])
		}
	}
	return string(out)
}

// Fifteen and sixteen are written as nine and six or seven.
var hebrewNumerals = []numeral{
	{400, "ת"}, {300, "ש"}, {200, "ר"}, {100, "ק"}, {90, "צ"}, {80, "פ"}, {70, "ע"}, {60, "ס"}, {50, "נ"},
	{40, "מ"}, {30, "ל"}, {20, "כ"}, {19, "יט"}, {18, "יח"}, {17, "יז"}, {16, "טז"}, {15, "טו"}, {10, "י"},
	{9, "ט"}, {8, "ח"}, {7, "ז"}, {6, "ו"}, {5, "ה"}, {4, "ד"}, {3, "ג"}, {2, "ב"}, {1, "א"},
}

var (
	belowTwenty = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve " +
		"thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens              = strings.Fields("zero ten twenty thirty forty fifty sixty seventy eighty ninety")
	irregularOrdinals = map[string]string{
		"one": "first", "two": "second", "three": "third", "five": "fifth",
		"eight": "eighth", "nine": "ninth", "twelve": "twelfth",
	}
)

func cardinal(n int) string {
	var head, joint string
	var rest int
	switch {
	case n < 20:
		return belowTwenty[n]
	case n < 100:
		head, joint, rest = tens[n/10], "-", n%10
	case n < 1000:
		head, joint, rest = belowTwenty[n/100]+" hundred", " ", n%100
	default:
		head, joint, rest = cardinal(n/1000)+" thousand", " ", n%1000
	}
	if rest == 0 {
		return head
	}
	return head + joint + cardinal(rest)
}

func ordinal(n int) string {
	words := cardinal(n)
	last := strings.LastIndexAny(words, " -") + 1
	if irregular, found := irregularOrdinals[words[last:]]; found {
		return words[:last] + irregular
	}
	if stem, found := strings.CutSuffix(words, "y"); found {
		return stem + "ieth"
	}
	return words + "th"
}

func capitalize(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
