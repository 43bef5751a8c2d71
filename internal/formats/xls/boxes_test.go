package xls

import "testing"

func TestTheStateOfABox(t *testing.T) {
	const cbls = "\x0A\x00\x0C\x00\x01\x00----------"
	for name, c := range map[string]struct {
		obj     string
		checked bool
	}{
		"as Excel writes it":       {cbls + "\x12\x00\x08\x00\x01\x00------", true},
		"as LibreOffice writes it": {cbls + "\x0A\x00\x08\x00\x01\x00------", true},
		"FtCbls is not the state":  {cbls + "\x12\x00\x08\x00\x00\x00------", false},
	} {
		if got := isChecked([]byte(c.obj)); got != c.checked {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
