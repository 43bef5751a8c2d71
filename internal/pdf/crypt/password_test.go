package crypt

import (
	"slices"
	"strings"
	"testing"
)

func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		name, password string
		want           []string
	}{
		{"none", "", []string{""}},
		{"ASCII has one", "Sam ", []string{"Sam ", ""}},
		{"the two code pages differ", "€", []string{"€", "\xA0", "\x80", ""}},
		{"SASLprep drops, maps and folds", "Ⅸ\u200B\u2003", []string{"IX ", "Ⅸ\u200B\u2003", ""}},
		{"a long one is cut", strings.Repeat("a", 200), []string{strings.Repeat("a", 127), ""}},
	} {
		if got := Spellings(c.password); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
