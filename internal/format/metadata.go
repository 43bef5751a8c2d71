package format

import (
	"strings"
	"time"
)

// Metadata is what a file says of itself. A reader fills it in before it writes
// any text, so that no limit hides it, and takes a damaged property as a missing
// one. The root package cleans the strings and cuts them to MaxProperty.
type Metadata struct {
	Title, Author, Subject, Language string
	Created, Modified                time.Time
}

// MaxProperty is the bytes of a property that are kept.
const MaxProperty = 2 << 10

// The forms of ISO 8601 that files use for a date. A fraction of a second is taken with any.
var timeLayouts = []string{
	time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07", "2006-01-02T15:04Z07:00",
	"2006-01-02T15:04", time.DateOnly, "2006-01", "2006",
}

// ParseTime returns the time that s gives in ISO 8601, in UTC if it names no zone, or else the zero time.
func ParseTime(s string) time.Time {
	s = strings.Replace(strings.TrimSpace(s), " ", "T", 1)
	for _, layout := range timeLayouts {
		if t, err := time.ParseInLocation(layout, s, time.UTC); err == nil {
			return t
		}
	}
	return time.Time{}
}
