// Package snapshot pins what docread reads. Its tests build fixtures from
// source and compare each one's whole Result, in every style, with a text file
// in testdata. To record them:
//
//	go test ./internal/testing/snapshot -update
//
// An index reads a file again only when its extractor's version differs. So
// -update refuses a change of text, form, code or sections while that version
// is in testdata/released.txt. A new snapshot or a reworded note needs no new
// version. A version rises once per release: rewrite released.txt at each one.
//
// The source style shows a container's XML, so editing a fixture, or the markup
// that an extracttest builder writes, is refused too. Prefer a new fixture, or
// else delete the snapshot and record it in a commit that changes no reader.
package snapshot

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/docread/docread"
)

// A reading is a Result in one style, as a snapshot holds it.
type reading struct {
	style  string
	fields []string // "Name: value" for all but the text; a line for each element of a slice
	text   string
}

// newReading leaves out empty fields, so that a field added to Result or
// Section changes only the snapshots in which it has a value.
func newReading(style string, result docread.Result) reading {
	text := result.Text
	result.Text = ""
	return reading{style: style, fields: describeFields(reflect.ValueOf(result)), text: text}
}

func describeFields(v reflect.Value) []string {
	var lines []string
	for field, value := range v.Fields() {
		switch {
		case !field.IsExported(), value.IsZero(), value.Kind() == reflect.Map && value.Len() == 0:
		case value.Kind() == reflect.Slice:
			for _, element := range value.Seq2() {
				lines = append(lines, field.Name+": "+describe(element))
			}
		default:
			lines = append(lines, field.Name+": "+describe(value))
		}
	}
	return lines
}

func describe(v reflect.Value) string {
	if stringer, ok := reflect.TypeAssert[fmt.Stringer](v); ok && !v.IsZero() {
		return strconv.Quote(stringer.String())
	}
	switch v.Kind() {
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Struct:
		return "{" + strings.Join(describeFields(v), ", ") + "}"
	case reflect.Pointer:
		if !v.IsNil() {
			return describe(v.Elem())
		}
	}
	return fmt.Sprint(v)
}

// values returns what the lines of one field hold.
func (r reading) values(name string) []string {
	var values []string
	for _, line := range r.fields {
		if value, ok := strings.CutPrefix(line, name+": "); ok {
			values = append(values, value)
		}
	}
	return values
}

// stringField returns a field of a string type, or nothing if it is empty.
func (r reading) stringField(name string) string {
	value, _ := strconv.Unquote(strings.Join(r.values(name), ""))
	return value
}

// The lines that divide a snapshot. The length lets a text hold such lines itself.
const (
	styleMark  = "======== "
	sameMark   = " is the same as "
	textMark   = "-------- text of "
	textLength = textMark + "%d bytes"
)

// format writes a snapshot. A style that reads as the first one takes one line.
func format(readings []reading) string {
	var out strings.Builder
	for i, r := range readings {
		if first := readings[0]; i > 0 && r.text == first.text && slices.Equal(r.fields, first.fields) {
			out.WriteString(styleMark + r.style + sameMark + first.style + "\n")
			continue
		}
		out.WriteString(styleMark + r.style + "\n")
		for _, line := range r.fields {
			out.WriteString(line + "\n")
		}
		fmt.Fprintf(&out, textLength+"\n%s\n", len(r.text), r.text)
	}
	return out.String()
}

// parse is the reverse of format.
func parse(snapshot string) ([]reading, error) {
	var readings []reading
	for snapshot != "" {
		line, rest, _ := strings.Cut(snapshot, "\n")
		snapshot = rest
		if heading, ok := strings.CutPrefix(line, styleMark); ok {
			var r reading
			style, _, same := strings.Cut(heading, sameMark)
			if same && len(readings) > 0 {
				r = readings[0]
			}
			r.style = style
			readings = append(readings, r)
			continue
		}
		if len(readings) == 0 {
			return nil, fmt.Errorf("%w: %q belongs to no style", errDamaged, line)
		}
		last := &readings[len(readings)-1]
		if !strings.HasPrefix(line, textMark) {
			last.fields = append(last.fields, line)
			continue
		}
		var length int
		_, err := fmt.Sscanf(line, textLength, &length)
		if err != nil || length < 0 || length >= len(rest) || rest[length] != '\n' {
			return nil, fmt.Errorf("%w: the %s text has another length", errDamaged, last.style)
		}
		last.text, snapshot = rest[:length], rest[length+1:]
	}
	if len(readings) == 0 {
		return nil, fmt.Errorf("%w: it is empty", errDamaged)
	}
	return readings, nil
}
