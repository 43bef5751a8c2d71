package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"testing"

	"github.com/docread/docread/internal/format/fault"
)

func TestStringsLoadOnlyAsFarAsNeeded(t *testing.T) {
	nth := func(i int) []byte { return bytes.Repeat(fmt.Append(nil, i), i*i%7*(1+i%500/499*9000)) }
	loaded := 0
	s := Strings{Next: func() ([]byte, error) {
		loaded++
		return nth(loaded - 1), nil
	}}
	for _, i := range []int{3, 0, 1500, 499, 500, 999, 7} {
		before := loaded
		if got, err := s.get(i); err != nil || !bytes.Equal(got, nth(i)) || loaded != max(before, i+1) {
			t.Errorf("string %d: %d bytes, %v, %d loaded", i, len(got), err, loaded)
		}
	}
}

func TestStringsAreCapped(t *testing.T) {
	s := Strings{held: maxStringBytes - 1<<20, Next: func() ([]byte, error) { return []byte("word"), nil }}
	if _, err := s.get(1 << 30); !errors.Is(err, fault.ErrResource) {
		t.Errorf("got %v", err)
	}
	if got, err := s.get(1000); string(got) != "word" || err != nil {
		t.Errorf("a string within the cap is %q, %v", got, err)
	}
}

func TestFormatCodesAreCapped(t *testing.T) {
	var s Styles
	for id := range maxCodeBytes / codeOverhead {
		s.Define(id, []byte("0.0"))
	}
	if s.held > maxCodeBytes || !errors.Is(s.err, fault.ErrResource) {
		t.Errorf("%d bytes held, %v", s.held, s.err)
	}
}

func TestLinksToWholeSheetsAreCapped(t *testing.T) {
	var l Links
	for row := range int32(1000) {
		l.Add(Place{Row: row}, Place{1 << 20, 1 << 14}, "https://example.com/", []byte("top"))
	}
	if len(l.targets) != maxLinkedCells || l.targets[Place{1, 1}] != "https://example.com/#top" {
		t.Errorf("%d cells, one to %q", len(l.targets), l.targets[Place{1, 1}])
	}
}

func TestOneStringIsNotRepeatedWithoutEnd(t *testing.T) {
	blank := make([]byte, MaxText)
	s := Strings{Next: func() ([]byte, error) { return blank, nil }}
	for range maxRepeatedBytes/MaxText + 1 {
		if p, err := s.get(0); len(p) != MaxText || err != nil {
			t.Fatalf("got %d bytes, %v", len(p), err)
		}
	}
	if p, err := s.get(0); p != nil || !errors.Is(err, fault.ErrResource) {
		t.Errorf("got %d bytes, %v", len(p), err)
	}
}
