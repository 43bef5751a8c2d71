package html

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/htmltoken"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

func TestLongTokensAreHeldWhileTheyLast(t *testing.T) {
	picture := `<img src="data:` + strings.Repeat("A", 20<<10) + `">`
	manyRules := ""
	for i := range 4000 {
		manyRules += ".c" + strconv.Itoa(i) + "{display:block}"
	}
	for _, c := range []struct {
		name, page, want string
		err              error
	}{
		{"a tag of many attributes", "<p" + strings.Repeat(" a", 40_000) + ">", "before", fault.ErrMemory},
		{"a long comment costs nothing", "<!--" + strings.Repeat("a", htmltoken.MaxToken) + "-->", "before\nafter", nil},
		{"the rules of a style sheet", "<style>" + manyRules + "</style>", "before", fault.ErrMemory},
		{"text that waits for an end tag", "<svg><style/>" + strings.Repeat("<![CDATA["+strings.Repeat(" ", 1000)+"]]>", 300), "before", fault.ErrMemory},
		{"many long tags", strings.Repeat(picture, 100), "before\nafter", nil},
		{"a script after a long tag", "<script " + picture[1:] + "<p>no</script>", "before\nafter", nil},
	} {
		got := readtest.RenderWithin(500<<10, text.Options{}, func(_ context.Context, out *text.Builder) error {
			err := Read(readtest.Env(out), strings.NewReader("<p>before</p>"+c.page+"<p>after"), Options{})
			if held := budget.Of(out).Held(); held != 0 {
				t.Errorf("%s: %d bytes are still held", c.name, held)
			}
			return err
		})
		if got.Text != c.want || !errors.Is(got.Err, c.err) {
			t.Errorf("%s: got %.40q, %v", c.name, got.Text, got.Err)
		}
	}
}
