package odf

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
)

func TestBracketsAreThoseOfInsertingAtOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	line := mathLine{budget: budget.From(t.Context(), budget.DefaultMemory)}
	var operand func(depth int) string
	operand = func(depth int) (term string) {
		start := len(line.text)
		for range random.IntN(4) {
			if depth > 0 && random.IntN(2) == 0 {
				term += operand(depth - 1)
				continue
			}
			c := "x /()"[random.IntN(5)]
			line.add(c)
			term += string(c)
		}
		line.group(start)
		bracketed := strings.HasPrefix(term, "(") && strings.IndexByte(term, ')') == len(term)-1
		if len(term) > 1 && strings.ContainsAny(term, " /") && !bracketed {
			return "(" + term + ")"
		}
		return term
	}
	for range 20_000 {
		want := operand(4) + operand(4)
		if got := string(line.take()); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}
