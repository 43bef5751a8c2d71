package rtf

import (
	"time"

	"github.com/docread/docread/internal/shared/lcid"
)

// The parts of a date.
const (
	year = iota
	month
	day
	hour
	minute
	second
	dateParts
)

// openProperty readies a group of the document's information, and reports whether it is to be read.
func (r *reader) openProperty(d destination) bool {
	if d == inInfo {
		r.sink, r.outerSink = toNowhere, toNowhere
		return r.meta != nil
	}
	if r.destination != inInfo {
		return false
	}
	r.date = [dateParts]int{}
	r.gather(nameValue)
	return true
}

func (r *reader) closeProperty() {
	value := r.takeValue(nameValue)
	switch r.destination {
	case inTitle:
		r.meta.Title = string(value)
	case inAuthor:
		r.meta.Author = string(value)
	case inSubject:
		r.meta.Subject = string(value)
	case inCreated:
		r.meta.Created = timeOf(r.date)
	case inRevised:
		r.meta.Modified = timeOf(r.date)
	}
}

func (r *reader) setLanguage(id int32) {
	if r.meta != nil {
		r.meta.Language = lcid.Tag(int(id))
	}
}

// timeOf returns the zero time for a date that does not exist, such as the zeros that stand for none.
func timeOf(d [dateParts]int) time.Time {
	const lastYear = 9999
	t := time.Date(d[year], time.Month(d[month]), d[day], d[hour], d[minute], d[second], 0, time.UTC)
	if d[year] < 1 || d[year] > lastYear || d != [dateParts]int{t.Year(), int(t.Month()), t.Day(), t.Hour(), t.Minute(), t.Second()} {
		return time.Time{}
	}
	return t
}
