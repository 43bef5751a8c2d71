package numfmt

import (
	"strconv"
	"time"
)

// A Layout says which parts of a moment a cell shows. A time always has hours and minutes.
type Layout struct {
	Date, Time bool
	// With Date, these give "2024-03" and "--03-01", as ISO 8601 shortens a date.
	NoDay, NoYear bool
	Seconds       bool // with Time
	Decimals      int  // of a second, with Seconds; at most three count
}

// unit is what a moment is rounded to. As in Excel, seconds that are not shown
// are then dropped, not rounded.
func (l Layout) unit() time.Duration {
	return units[l.decimals()]
}

var units = [maxSecondDecimals + 1]time.Duration{time.Second, time.Second / 10, time.Second / 100, time.Millisecond}

func (l Layout) decimals() int { return min(max(l.Decimals, 0), maxSecondDecimals) }

// AppendTime appends t as "2024-03-01", "14:30" or "2024-03-01 14:30:05.25".
func (l Layout) AppendTime(dst []byte, t time.Time) []byte {
	t = t.Round(l.unit())
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	clock := time.Duration((hour*60+minute)*60+second)*time.Second + time.Duration(t.Nanosecond())
	return l.appendParts(dst, year, int(month), day, clock)
}

// AppendDuration appends d like a time whose hours go on past 24, as "37:30" or
// "-01:15:05".
func (l Layout) AppendDuration(dst []byte, d time.Duration) []byte {
	d = d.Round(l.unit())
	if d < 0 {
		dst, d = append(dst, '-'), d.Abs()
	}
	dst = appendPadded(dst, int64(d/time.Hour), 2)
	dst = appendPadded(append(dst, ':'), int64(d/time.Minute%60), 2)
	if !l.Seconds {
		return dst
	}
	dst = appendPadded(append(dst, ':'), int64(d/time.Second%60), 2)
	if l.decimals() > 0 {
		dst = appendPadded(append(dst, '.'), int64(d%time.Second/l.unit()), l.decimals())
	}
	return dst
}

func (l Layout) appendParts(dst []byte, year, month, day int, clock time.Duration) []byte {
	if l.Date {
		dst = l.appendDate(dst, year, month, day)
		if !l.Time {
			return dst
		}
		dst = append(dst, ' ')
	}
	return l.AppendDuration(dst, clock)
}

func (l Layout) appendDate(dst []byte, year, month, day int) []byte {
	switch {
	case l.NoYear:
		dst = append(dst, '-')
	case year < 0:
		dst = appendPadded(append(dst, '-'), int64(-year), 4)
	default:
		dst = appendPadded(dst, int64(year), 4)
	}
	dst = appendPadded(append(dst, '-'), int64(month), 2)
	if l.NoDay {
		return dst
	}
	return appendPadded(append(dst, '-'), int64(day), 2)
}

// appendPadded appends n, which is not negative, with at least width digits.
func appendPadded(dst []byte, n int64, width int) []byte {
	if width == 2 && n < 100 {
		return append(dst, byte('0'+n/10), byte('0'+n%10))
	}
	for ; width > 1 && uint64(n) < powers[width-1]; width-- {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, n, 10)
}
