package main

import (
	"io"
	"strings"
	"unicode"
)

// displayed drops control characters, and those that reorder their neighbours,
// with which a document could command a terminal or disguise its name.
func displayed(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Bidi_Control, r) || unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// A terminal writes text as displayed, so that no command can forget to. Each write holds whole characters.
type terminal struct{ out io.Writer }

func (t terminal) Write(text []byte) (int, error) {
	if _, err := io.WriteString(t.out, displayed(string(text))); err != nil {
		return 0, err
	}
	return len(text), nil
}
