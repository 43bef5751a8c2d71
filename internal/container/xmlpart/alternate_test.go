package xmlpart

import (
	"strings"
	"testing"

	"github.com/docread/docread/xmlguard"
)

func TestChoose(t *testing.T) {
	for _, c := range []struct{ name, requires, want string }{
		{"an extension by Office is read", "wps", "choice"},
		{"so are several", "wps  a14", "choice"},
		{"a prefix that only starts like one is unknown", "wpsCustomData", "fallback"},
		{"one unknown prefix among known ones is enough", "w14 vendor", "fallback"},
		{"a choice may require nothing", "", "choice"},
	} {
		t.Run(c.name, func(t *testing.T) {
			x := xmlguard.NewScanner(strings.NewReader(`<a><Choice Requires="` + c.requires + `">choice</Choice><Fallback>fallback</Fallback></a>`))
			defer x.Close()
			if !x.NextChild(0) || !Choose(x) {
				t.Fatal("no branch")
			}
			if got := string(x.AppendText(nil, 100)); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
