package main

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestNoCommandPrintsAControlOrAnOverride(t *testing.T) {
	const odd = "\x1b[2J\u009b\u202E\u2066\x7f\r\nforged"
	s := newSite(t)
	s.store = s.TempDir() + "/store\x1b\u202E"
	s.add("a.html", "<!doctype html><meta charset=utf-8><title>"+odd+"</title><h1>"+odd+"</h1><p>\u202Ewalrus\u2066 swims")
	for _, args := range [][]string{
		{"add", "-collection", odd, s.file(odd+"\x9b.txt", "walrus \u202Eswims")},
		{"add", "absent" + odd + "\x9b", "missing" + odd},
		{"work", "-drain"},
		{"work", "-ocr", odd},
		{"search", "walrus"},
		{"search", "-json", "walrus"},
		{"search", "-\x1b\u202E\x9b"},
		{"search", "-db", odd, "walrus"},
		{"status", "-list"},
		{"rm", odd},
	} {
		_, stdout, stderr := s.try(args[0], args[1:]...)
		printed := stdout + stderr
		unsafe := strings.ContainsFunc(printed, func(r rune) bool {
			return unicode.IsControl(r) && r != '\n' && r != '\t' || unicode.Is(unicode.Bidi_Control, r)
		})
		if printed == "" || unsafe || !utf8.ValidString(printed) || strings.Contains(printed, "\nforged") {
			t.Errorf("%q printed %q", args, printed)
		}
	}
}

func TestATerminalGetsBoldAndNoOtherControl(t *testing.T) {
	got := highlight([]segment{{"a\u009b2J\u202E\n", false}, {"walrus", true}}, true)
	if want := "a 2J \x1b[1mwalrus\x1b[0m"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
