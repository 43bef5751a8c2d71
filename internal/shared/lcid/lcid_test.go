package lcid

import "testing"

func TestTag(t *testing.T) {
	for _, c := range []struct {
		name string
		id   int
		want string
	}{
		{"a common identifier has its region", 1033, "en-US"},
		{"a rare region gives the language", 0x2C0A, "es"},
		{"the table holds its order to the middle", 0x0441, "sw"},
		{"and to the end", 0x0477, "so"},
		{"Serbian shares its number with Croatian", 0x0C1A, "sr"},
		{"no proofing is no language", 1024, ""},
		{"nor is a negative number", -1015, ""},
	} {
		if got := Tag(c.id); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
