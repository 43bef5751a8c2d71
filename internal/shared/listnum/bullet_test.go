package listnum

import (
	"testing"

	"github.com/docread/docread/internal/shared/symbolfont"
)

func TestBulletLabel(t *testing.T) {
	for _, c := range []struct {
		name         string
		font         symbolfont.Font
		bullet, want string
	}{
		{"a ticked box", symbolfont.Wingdings, "þ", "☑"},
		{"a ticked box whose font is not known", symbolfont.Ordinary, "\uf0fe", "☑"},
		{"an empty box", symbolfont.Wingdings, "\uf0a8", "☐"},
		{"the same code as a diamond", symbolfont.Symbol, "\uf0a8", ""},
		{"a cross", symbolfont.Ordinary, "✘", "✗"},
		{"a tick only adorns", symbolfont.Wingdings, "ü", ""},
		{"a letter", symbolfont.Ordinary, "þ", ""},
		{"nothing", symbolfont.Wingdings, "", ""},
	} {
		if got := BulletLabel(c.font, c.bullet); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
