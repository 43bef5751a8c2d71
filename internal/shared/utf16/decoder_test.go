package utf16

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf16"
)

func TestDecoder(t *testing.T) {
	const a, high, low = "a\x00", "\x3d\xd8", "\x0a\xde"
	for _, c := range []struct {
		name      string
		stretches []string
		want      string
	}{
		{"a pair within a stretch", []string{a + high + low}, "a😊"},
		{"a pair across stretches", []string{a + high, "", low + a}, "a😊a"},
		{"a first half without a second is dropped", []string{high, a, low}, "a\ufffd"},
	} {
		var d Decoder
		var got []byte
		for _, stretch := range c.stretches {
			got = d.Append(got, []byte(stretch))
		}
		if string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestALetterAtAnyPlaceAmongASCII(t *testing.T) {
	for _, letter := range []string{"\u0080", "\u0100", "\u4100", "😊"} {
		for before := range 10 {
			want := "0123456789"[:before] + letter + strings.Repeat("ab", 5)
			var little, big []byte
			for _, unit := range utf16.Encode([]rune(want)) {
				little, big = binary.LittleEndian.AppendUint16(little, unit), binary.BigEndian.AppendUint16(big, unit)
			}
			if a, b := Append(nil, little), AppendBigEndian(nil, big); string(a) != want || string(b) != want {
				t.Errorf("got %q and %q, want %q", a, b, want)
			}
		}
	}
}
