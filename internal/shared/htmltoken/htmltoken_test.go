package htmltoken

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/docread/docread/internal/format/budget"
)

func TestALongTagDoesNotSlowLaterOnes(t *testing.T) {
	page := "<p" + strings.Repeat(" a", longTag) + "><b c>"
	z := New(budget.From(t.Context(), budget.DefaultMemory), strings.NewReader(page), false)
	z.Advance()
	first := z.Tokenizer
	if kind := z.Advance(); kind != html.StartTagToken || string(z.Raw()) != "<b c>" || z.Tokenizer == first {
		t.Errorf("got %q, from the same tokenizer: %v", z.Raw(), z.Tokenizer == first)
	}
}

func TestALongTagIsHeldByItsAttributes(t *testing.T) {
	for _, c := range []struct {
		name, attributes string
		fits             bool
	}{
		{"an inline picture costs little more than its bytes", ` src="data:` + strings.Repeat("iVBORw0KGgoAAAANSUhEUg/AAAQAAAAECAYAAACp8Z5+", 2500) + `"`, true},
		{"as many bytes of short attributes cost far more", strings.Repeat(" a", 55_000), false},
	} {
		z := New(budget.From(t.Context(), 1<<20), strings.NewReader("<img"+c.attributes+">"), false)
		if kind := z.Advance(); (kind == html.StartTagToken) != c.fits {
			t.Errorf("%s: got %v, %v", c.name, kind, z.Err())
		}
	}
}
