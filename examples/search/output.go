package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// An output is the only way to standard output and standard error. It writes
// controls, but for tab and line feed, and directional overrides as escapes such
// as \u202e, which within a JSON string mean the same character.
type output struct{ to io.Writer }

func (o output) Write(p []byte) (int, error) {
	if _, err := io.WriteString(o.to, escapeControls(string(p))); err != nil {
		return 0, err
	}
	return len(p), nil
}

func escapeControls(s string) string {
	var safe strings.Builder
	for _, r := range s { // a byte that is not UTF-8 becomes U+FFFD
		if r != '\t' && r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) {
			fmt.Fprintf(&safe, `\u%04x`, r)
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

var blanks = regexp.MustCompile(`[\pZ\p{Cc}]+`)

// flatten makes each run of spaces and controls one space, and drops
// directional overrides, so that a stranger's text forges no line or column.
func flatten(s string) string {
	s = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, s)
	return blanks.ReplaceAllString(s, " ")
}

func oneLine(s string) string { return strings.TrimSpace(flatten(s)) }

// errorLines gives one line for each of the errors that were joined.
func errorLines(err error) string {
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return oneLine(err.Error())
	}
	var lines []string
	for _, each := range joined.Unwrap() {
		lines = append(lines, errorLines(each))
	}
	return strings.Join(lines, "\n")
}

func (o output) printJSON(found page) error { return json.NewEncoder(o).Encode(found) }

// printHits gives each hit a line, and below it one of excerpts and one of their places.
func (o output) printHits(hits []hit) error {
	var lines strings.Builder
	for _, h := range hits {
		fmt.Fprintf(&lines, "%d\t%s\t%s\n", h.ID, h.Collection, h.Name)
		var texts, places []string
		for _, e := range h.Excerpts {
			if len(e.Segments) > 0 {
				texts = append(texts, highlight(e.Segments, o.isTerminal()))
			}
			if place := oneLine(e.describe()); place != "" && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
		if len(texts) > 0 {
			fmt.Fprintf(&lines, "\t%s\n", strings.Join(texts, " ... "))
		}
		if len(places) > 0 {
			fmt.Fprintf(&lines, "\t(%s)\n", strings.Join(places, "; "))
		}
	}
	// All is flattened, and the escapes for bold must get through.
	_, err := io.WriteString(o.to, lines.String())
	return err
}

// highlight shows the matches in bold, or between asterisks in a pipe.
func highlight(segments []segment, bold bool) string {
	on, off := "**", "**"
	if bold {
		on, off = "\x1b[1m", "\x1b[0m"
	}
	var line strings.Builder
	for _, s := range segments {
		if s.Match {
			line.WriteString(on + flatten(s.Text) + off)
		} else {
			line.WriteString(flatten(s.Text))
		}
	}
	return line.String()
}

func (o output) isTerminal() bool {
	f, ok := o.to.(*os.File)
	if !ok {
		return false
	}
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}
