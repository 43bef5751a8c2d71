package runes

import "testing"

func TestCut(t *testing.T) {
	for _, c := range []struct {
		name, text string
		n          int
		want       string
	}{
		{"a text that fits is whole", "Zoë", 4, "Zoë"},
		{"a rune that does not fit is left out", "Zoë", 3, "Zo"},
		{"so is the longest rune", "\U0001F600a", 3, ""},
		{"bytes of no rune are cut anywhere", "\x80\x80\x80\x80\x80\x80", 5, "\x80\x80\x80\x80\x80"},
	} {
		if got := Cut(c.text, c.n); got != c.want {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}
