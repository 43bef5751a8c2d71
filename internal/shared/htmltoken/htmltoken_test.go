package htmltoken

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/net/html"

	"github.com/docread/docread/internal/format/budget"
)

// ours lists the tokens of a page. Adjacent texts run together.
func ours(t *testing.T, src io.Reader) string {
	var list strings.Builder
	z := New(budget.From(t.Context(), budget.DefaultMemory), src)
	for kind := z.Next(); kind != End; kind = z.Next() {
		switch kind {
		case Text:
			list.Write(z.Content)
		case EndTag:
			fmt.Fprintf(&list, "«/%s»", z.Name)
		default:
			fmt.Fprintf(&list, "«%s", z.Name)
			seen := map[string]bool{}
			for i := range z.Attributes() {
				if key := string(z.Key(i)); !seen[key] {
					seen[key] = true
					fmt.Fprintf(&list, " %s=%s", key, z.Attr(key))
				}
			}
			list.WriteString("»")
			z.Enter()
		}
	}
	return list.String()
}

func theirs(page string) string {
	var list strings.Builder
	for z := html.NewTokenizer(strings.NewReader(page)); z.Next() != html.ErrorToken; {
		switch token := z.Token(); token.Type {
		case html.TextToken:
			list.WriteString(token.Data)
		case html.EndTagToken:
			fmt.Fprintf(&list, "«/%s»", token.Data)
		case html.StartTagToken, html.SelfClosingTagToken:
			fmt.Fprintf(&list, "«%s", token.Data)
			for _, a := range token.Attr {
				fmt.Fprintf(&list, " %s=%s", a.Key, a.Val)
			}
			list.WriteString("»")
		}
	}
	return list.String()
}

func TestTokensAreThoseOfTheGoProjectsTokenizer(t *testing.T) {
	pieces := []string{
		"<", ">", "</", "/>", "<p", "<A ", " B=", "='", `="`, `"`, "'", "=", " ", "é", "x", "<!--", "-->", "--!>", "-", "<!", "<?", "<![CDATA[", "]]>",
		"<script>", "</script>", "</SCRIPT ", "<title>", "</title>", "<style>", "</style>", "&amp;", "&copy", "&notit;", "&nLt;", "&#233;", "&#x96;", "&#0;", "&",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 5000 {
		page := ""
		for range 12 {
			page += pieces[random.IntN(len(pieces))]
			if round%20 == 0 && random.IntN(6) == 0 {
				page += strings.Repeat(" ", maxPiece-random.IntN(2*keptTail))
			}
		}
		page += " ." // the two differ in what they keep of markup that is cut short
		want := theirs(page)
		if got, trickled := ours(t, strings.NewReader(page)), ours(t, iotest.OneByteReader(strings.NewReader(page))); got != want || trickled != want {
			t.Fatalf("%q:\n got %q\n and %q\nwant %q", page, got, trickled, want)
		}
	}
}

func TestTokensAllocateNothing(t *testing.T) {
	const rounds = 1000
	page := strings.Repeat(`<a HREF="?a=1&amp;b" class=c>Alex &amp; Sam&#39;s</a><!-- c -->`, 2*rounds)
	z := New(budget.From(t.Context(), budget.DefaultMemory), strings.NewReader(page))
	allocations := testing.AllocsPerRun(rounds, func() {
		if z.Next() != StartTag || string(z.Attr("href")) != "?a=1&b" || z.Next() != Text || z.Next() != EndTag {
			t.Fatal("wrong tokens")
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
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
		z := New(budget.From(t.Context(), 1<<20), strings.NewReader("<img"+c.attributes+">"))
		if kind := z.Next(); (kind == StartTag) != c.fits {
			t.Errorf("%s: got %v, %v", c.name, kind, z.Err())
		}
	}
}
