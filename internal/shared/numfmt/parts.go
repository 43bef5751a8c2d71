package numfmt

import "time"

// maxDuration is the most days that a day without its month counts. A larger
// number is a date, since it lies after 1927.
const maxDuration = 10000

// The lengths of a token at which it gives a name.
const shortName, fullName = len("ddd"), len("dddd")

// dateParts are those that a format shows.
type dateParts struct{ year, month, day, weekday bool }

func (p *dateParts) add(t token) {
	switch letter := t.letter(); {
	case letter == 'm':
		p.month = true
	case letter == 'd' && len(t.text) < shortName:
		p.day = true
	case letter == 'd', letter == 'a':
		p.weekday = true
	default: // the year in some calendar, or its era
		p.year = true
	}
}

func (p dateParts) fitISO() bool { return p.month && (p.year || p.day) }

type date struct {
	year    int
	month   time.Month
	day     int
	weekday time.Weekday
}

// weekdayOf takes a day of the 1900 system, whose day 0 is a Saturday.
func weekdayOf(days int64) time.Weekday { return time.Weekday((days%7 + 7 + int64(time.Saturday)) % 7) }

func (s *section) appendDays(dst []byte, n Number, epoch Epoch) ([]byte, bool) {
	if n.size() < maxDuration && !has(s.tokens, roleMeridiem) {
		return s.appendElapsed(dst, n)
	}
	return s.appendMoment(dst, n, epoch)
}

// appendDateParts shows a lone year, month, day or weekday as its format has it.
// Beside a time, the literals are those of an order that ISO 8601 replaces.
func (s *section) appendDateParts(dst []byte, d date, clock time.Duration) []byte {
	for _, t := range s.tokens {
		switch {
		case t.role != roleCalendar && !s.layout.Time:
			dst = append(dst, t.text...)
		case t.role != roleCalendar:
		case !s.layout.Time:
			dst = d.appendPart(dst, t)
		case !isOfClock(t):
			dst = append(d.appendPart(dst, t), ' ')
		}
	}
	if s.layout.Time {
		return s.layout.AppendDuration(dst, clock)
	}
	return dst
}

func isOfClock(t token) bool {
	letter := t.letter()
	return letter == 'h' || letter == 's' || letter == 'm' && len(t.text) < shortName
}

func (d date) appendPart(dst []byte, t token) []byte {
	size := len(t.text)
	switch letter := t.letter(); {
	case letter == 'm' && size < shortName:
		return appendPadded(dst, int64(d.month), size)
	case letter == 'm':
		return appendName(dst, d.month.String(), size)
	case letter == 'd' && size < shortName:
		return appendPadded(dst, int64(d.day), size)
	case letter == 'd', letter == 'a':
		return appendName(dst, d.weekday.String(), size)
	case letter == 'g': // the year is not counted in eras
		return dst
	}
	return appendPadded(dst, int64(d.year), 4)
}

func appendName(dst []byte, name string, size int) []byte {
	if size != fullName {
		name = name[:shortName]
	}
	return append(dst, name...)
}
