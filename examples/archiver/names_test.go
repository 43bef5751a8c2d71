package main

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestValuesBecomeSafeNames(t *testing.T) {
	for _, test := range []struct{ name, value, want string }{
		{"letters stay", "Größe 日本", "Größe 日本"},
		{"separators go", `../..\a:b`, "-..-a-b"},
		{"dots alone are no name", "..", ""},
		{"nothing is hidden", ".profile", "profile"},
		{"controls go", "a\x00\n\u202eb", "a b"},
		{"a device gets a prefix", "NUL.txt", "_NUL.txt"},
		{"a folder cannot take a file's name", "a.PDF", "a-PDF"},
		{"a long name is cut between runes", "a" + strings.Repeat("é", maxSegmentBytes), "a" + strings.Repeat("é", maxSegmentBytes/2-1)},
	} {
		if got := cleanSegment(test.value); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestNoValueSteersAPath(t *testing.T) {
	pieces := []string{".", "..", "/", `\`, " ", "\x00", "\u202e", "\xff", "a", "{a}", "C:", "~", strings.Repeat("€", 70)}
	random := rand.New(rand.NewPCG(1, 2))
	value := func() (text string) {
		for range 1 + random.IntN(5) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	rendered := 0
	for range 5000 {
		v := values{"a": value(), "b": value()}
		key, err := template{"{a}{b}", "{a}", "{b}"}.render(nil, v)
		if err != nil {
			continue
		}
		rendered++
		if !fs.ValidPath(key) || !strings.HasPrefix(key, filesPrefix) || strings.Count(key, "/") != 3 || strings.ContainsAny(key, "\\\x00") {
			t.Fatalf("%v gave %q", v, key)
		}
	}
	if rendered < 2500 {
		t.Errorf("only %d keys were rendered", rendered)
	}
}

func TestALinkLeadsNothingOutOfTheStore(t *testing.T) {
	s, outside := newSite(t, false), t.TempDir()
	s.put(contents{"inbox/a.pdf": letter})
	s.check(os.Symlink(outside, filepath.Join(s.location, "files", "other")))
	s.fails(1, "escapes", "run")
	s.holds(contents{"inbox/a.pdf": letter})
	if entries, _ := os.ReadDir(outside); len(entries) > 0 {
		t.Errorf("%s was written outside", entries[0].Name())
	}
}
