package utf16

import "testing"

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
