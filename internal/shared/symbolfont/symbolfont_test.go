package symbolfont

import "testing"

func TestTablesCoverEveryCode(t *testing.T) {
	for _, font := range []Font{Symbol, Wingdings, ZapfDingbats} {
		if got := len(tables[font]); got != lastCode-firstCode+1 {
			t.Errorf("font %d has %d codes", font, got)
		}
	}
}

func TestAppend(t *testing.T) {
	for _, c := range []struct{ name, font, text, want string }{
		{"Symbol letters are Greek", "Symbol", "abW", "αβΩ"},
		{"private codes count as bytes", "symbol", "\uf0b7\uf0b3\uf0e5\uf0f2", "•≥∑∫"},
		{"Wingdings has faces, arrows and ticks", "Wingdings", "J\uf0e0\uf0fc\uf0fe\uf0a7\uf0d8\uf06c", "☺→✓☑▪➢●"},
		{"Wingdings 2 has boxes", "Wingdings 2", "\uf052\uf0a3", "☑☐"},
		{"an unknown picture is a space", "Webdings", "A", " "},
		{"Webdings has a tick", "Webdings", "a", "✓"},
		{"Zapf Dingbats goes by several names", "Monotype Sorts", "48Hn\u00d5\u00fe", "✔✘★■→➾"},
		{"OpenSymbol has private codes beside Unicode's", "OpenSymbol", "m•\u0095\ue007\ue03a\ue083\ue0c2\ue0dd\ue500", "m••✓€+μ↓ "},
		{"a font that only starts like one is ordinary", "Symbola", "a", "a"},
		{"real characters stay", "Symbol", "→\t", "→\t"},
		{"an ordinary font changes nothing", "Arial", "a\uf0b7", "a\uf0b7"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := string(Named(c.font).Append(nil, []byte(c.text))); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
