package mail

import (
	"strings"
	"testing"

	"github.com/docread/docread/text"
)

func TestPlainTextGivesWayWhereItSaysSomethingElse(t *testing.T) {
	for _, c := range []struct{ name, plain, page, want string }{
		{"an exponent", "106 cells", "10<SUP>6</SUP> cells", "10⁶ cells"},
		{"a symbol font", "50 mg", "50 <font face=Symbol>m</font>g", "50 μg"},
		{"a struck word", "may not go", "may <s>not</s> go", "may ~~not~~ go"},
		{"an exponent that Word moves", "106", `10<span style="position:relative;top:-5pt;mso-text-raise:5pt">6</span>`, "10⁶"},
		{"a deleted word", "may not go", "may <del>not</del> go", "may go"},
		{"an equation", "add 34", "add <math><mfrac><mn>3</mn><mn>4</mn></mfrac></math>", `add $\frac{3}{4}$`},
		{"a check box", "hall", "<input type=checkbox checked>hall", "☒ hall"},
		{"markup across two reads", "106", strings.Repeat(" ", 2<<10-4) + "10<sup>6</sup>", "10⁶"},
		{"plain text that has the exponent stays", "10⁶ plain", "10<sup>6</sup> rich", "10⁶ plain"},
		{"a raised ending changes nothing", "1st plain", "1<sup>st</sup> rich", "1st plain"},
		{"a rule that nothing uses changes nothing", "the plain", "<style>.a{text-decoration:line-through}</style>the rich", "the plain"},
	} {
		for length, more := range map[string]string{"short": "", "long": strings.Repeat(" word", stubWords)} {
			t.Run(c.name+", "+length, func(t *testing.T) {
				got := render(text.StyleMarkdown, multi("alternative", plain(c.plain+more), page(c.page+more)))
				if strings.TrimSpace(got.Text) != c.want+more || got.Err != nil {
					t.Errorf("got %.60q, %v; want %q", got.Text, got.Err, c.want)
				}
			})
		}
	}
}

func TestLongPlainTextStaysBesideAPageTooLargeToHold(t *testing.T) {
	words := "plain" + strings.Repeat(" word", stubWords)
	if got := render(text.StylePlain, multi("alternative", plain(words), page(strings.Repeat("rich ", maxHeldRich/4)))); got.Text != words {
		t.Errorf("got %.60q", got.Text)
	}
}
