package mail

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// FormatDate gives a moment as ISO 8601 does, with the sender's offset.
func FormatDate(t time.Time) string { return t.Format(dateLayout) }

const dateLayout = "2006-01-02 15:04:05 -0700"

var months = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")

// zones has the hours east of Greenwich of the names in RFC 5322, section 4.3.
var zones = map[string]int{
	"ut": 0, "utc": 0, "gmt": 0, "z": 0,
	"est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
}

// parseDate reads a date of RFC 5322 or C's asctime. It returns it as FormatDate
// does, but without an offset if it has none. Any word that it does not know
// makes it fail, so that nothing is lost or guessed.
func parseDate(s string) (string, bool) {
	s, _, _ = strings.Cut(strings.ToLower(s), "(")
	var month, clock, zone string
	var numbers []string
	for i, word := range strings.Fields(strings.ReplaceAll(s, ",", " ")) {
		hours, isZone := zones[word]
		switch {
		case slices.Contains(months, word) && month == "":
			month = word
		case word[0] == '+' || word[0] == '-':
			zone = strings.Replace(word, ":", "", 1)
		case isZone && zone == "":
			zone = time.Unix(0, 0).In(time.FixedZone("", hours*int(time.Hour/time.Second))).Format("-0700")
		case strings.Contains(word, ":") && clock == "":
			clock = word
		case word[0]-'0' < 10:
			numbers = append(numbers, word)
		case i > 0 && !isZone: // the first may be the day of the week
			return "", false
		}
	}
	if len(numbers) != 2 {
		return "", false
	}
	if strings.Count(clock, ":") == 1 {
		clock += ":00"
	}
	written := strings.Join([]string{numbers[0], month, fullYear(numbers[1]), clock}, " ")
	if zone == "" {
		t, err := time.Parse("2 Jan 2006 15:04:05", written)
		return t.Format(time.DateTime), err == nil
	}
	t, err := time.ParseInLocation("2 Jan 2006 15:04:05 -0700", written+" "+zone, time.UTC)
	return FormatDate(t), err == nil
}

// fullYear completes a year of two or three digits, as RFC 5322 says to.
func fullYear(s string) string {
	const pivot = 50
	switch year, err := strconv.Atoi(s); {
	case err != nil || len(s) > 3:
		return s
	case year < pivot:
		return strconv.Itoa(year + 2000)
	default:
		return strconv.Itoa(year + 1900)
	}
}
