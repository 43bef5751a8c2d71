package main

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A kind is the type of a field.
type kind string

const (
	kindString kind = "string"
	kindInt    kind = "int"
	kindNumber kind = "number"
	kindBool   kind = "bool"
	kindDate   kind = "date"

	kindBoolean kind = "boolean" // a config's other word for kindBool; no field has it
)

// dateLayouts are tried after a field's own formats. 03/04/2024 is not among
// them, because it means different days to different people.
var dateLayouts = []string{
	time.DateOnly, "2006/1/2", "2.1.2006", "2 January 2006", "2 Jan 2006", "January 2, 2006", "Jan 2, 2006",
}

// dayFirst is how a field that namesDay reads 03/04/2024, if it has no formats of its own.
var dayFirst = []string{"2/1/2006", "2-1-2006"}

var decimal = regexp.MustCompile(`^[-+]?\d+(\.\d+)?$`)

type field struct {
	kind      kind
	mandatory bool
	formats   []string // layouts of package time
	// namesDay marks a string named date. It keeps its text, and a name shows the day that the text means.
	// Only a list of fields has one: archives whose fields are an object hold names with the text as it is.
	namesDay bool
}

// isDay reports whether a name shows f as yyyy-mm-dd, or a part of that.
func (f field) isDay() bool { return f.kind == kindDate || f.namesDay }

// day reads a date. The stored spelling comes first, so that it always means itself.
func (f field) day(text string) (time.Time, bool) {
	layouts := slices.Concat([]string{time.DateOnly}, f.formats, dateLayouts)
	if f.namesDay && len(f.formats) == 0 {
		layouts = append(layouts, dayFirst...)
	}
	for _, layout := range layouts {
		if day, err := time.Parse(layout, text); err == nil {
			return day, true
		}
	}
	return time.Time{}, false
}

// values are a document's fields, each in its one spelling. A field that is not
// set is absent.
type values map[string]string

func (v values) String() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(v)) {
		pairs = append(pairs, fmt.Sprintf("%s=%q", name, v[name]))
	}
	return strings.Join(pairs, " ")
}

// normalize checks text against a field's type and returns its one spelling.
func (c *config) normalize(name, text string) (string, error) {
	f, ok := c.fields[name]
	text = oneLine(text)
	switch {
	case !ok:
		return "", errors.New("not a declared field")
	case text == "":
		return "", errors.New("the value is empty")
	case len(text) > maxValueBytes:
		return "", fmt.Errorf("the value is over %d bytes", maxValueBytes)
	}
	if _, ok := c.templates[text]; name == templateField && !ok {
		return "", fmt.Errorf("there is no template %q", text)
	}
	if normal, ok := f.parse(text); ok {
		return normal, nil
	}
	return "", fmt.Errorf("%q is not a valid %s", text, f.kind)
}

func (f field) parse(text string) (string, bool) {
	switch f.kind {
	case kindInt:
		n, err := strconv.ParseInt(text, 10, 64)
		return strconv.FormatInt(n, 10), err == nil
	case kindNumber: // kept as written, so that 12.50 keeps its zero
		_, err := strconv.ParseFloat(text, 64)
		return text, err == nil && decimal.MatchString(text)
	case kindBool:
		b, err := strconv.ParseBool(text)
		return strconv.FormatBool(b), err == nil
	case kindDate:
		day, ok := f.day(text)
		return day.Format(time.DateOnly), ok
	}
	return text, true
}

// isDateLayout reports whether layout holds at least a year and a month.
func isDateLayout(layout string) bool {
	sample := time.Date(2024, time.November, 23, 0, 0, 0, 0, time.UTC)
	parsed, err := time.Parse(layout, sample.Format(layout))
	return err == nil && parsed.Year() == sample.Year() && parsed.Month() == sample.Month()
}

// destination returns the key under files/ that v asks for, or why v is invalid.
func (c *config) destination(v values) (string, error) {
	var problems []string
	for _, name := range slices.Sorted(maps.Keys(c.fields)) {
		if text, set := v[name]; set {
			// Stored values may predate a change of the config.
			if _, err := c.normalize(name, text); err != nil {
				problems = append(problems, fmt.Sprintf("%s: %v", name, err))
			}
		} else if c.fields[name].mandatory {
			problems = append(problems, fmt.Sprintf("the mandatory field %s is not set", name))
		}
	}
	if len(problems) > 0 {
		return "", errors.New(strings.Join(problems, "; "))
	}
	name, chosen := v[templateField]
	if !chosen {
		name = defaultTemplate
	}
	key, err := c.templates[name].render(c.fields, v)
	if err != nil {
		return "", fmt.Errorf("template %s: %w", name, err)
	}
	return key, nil
}
