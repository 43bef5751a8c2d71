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
