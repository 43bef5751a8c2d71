package epub_test

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

const smallLimit = 1 << 20

// many repeats markup n times, with the round's number in the place of each #.
func many(n int, markup string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(strings.ReplaceAll(markup, "#", strconv.Itoa(i)))
	}
	return all.String()
}

func TestMemory(t *testing.T) {
	long := strings.Repeat("x", 240)
	chapter := extracttest.Chapter{Body: "<h1>Harbour</h1>" + strings.Repeat("<p>Alex and Sam</p>", 100)}
	for _, tt := range []struct {
		name string
		file []byte
		err  error
	}{
		{"ids are held", with(book, opf, spine(many(5000, `<item id="`+long+`#"/>`), "1")), fault.ErrMemory},
		{"the spine is held", with(book, opf, spine(strings.Repeat(`<itemref/>`, 150_000))), fault.ErrMemory},
		{"the attributes of a tag are held", with(book, nav, "<nav><a"+many(100_000, " a")+">"), fault.ErrMemory},
		{"ambiguous names are held", with(book, opf, spine(many(4000, `<item id="i#" href="`+long+`.htm"/>`), "1"),
			"OEBPS/"+long+".htm", "", "OEBPS/"+long+".HTM", ""), fault.ErrMemory},
		{"an id is kept once", with(book, opf, spine(`<item id="`+long+`" href="chapter1.xhtml"/>`+many(5000, `<itemref idref="`+long+`"/>`))), nil},
		{"a name is kept short", with(book, nav, `<nav><a href="chapter1.xhtml">`+strings.Repeat("x", 100_000)+"</a>"), nil},
		{"long contents cost one token", with(book, nav, "<nav>"+many(20_000, `<a href="chapter1.xhtml">Part #</a>`)), nil},
		{"chapters leave nothing behind", extracttest.EPUB(slices.Repeat([]extracttest.Chapter{chapter}, 300)...), nil},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := readtest.RenderWithin(smallLimit, text.Options{}, reading(tt.file)); !errors.Is(got.Err, tt.err) {
				t.Errorf("got %v, want %v", got.Err, tt.err)
			}
		})
	}
}

func TestNamesOutlastLongTags(t *testing.T) {
	long := many(2000, " a#")
	for name, contents := range map[string]string{
		"a link":          `<a` + long + ` href="chapter1.xhtml">Soil</a>`,
		"a picture":       `<a href="chapter1.xhtml">So<img` + long + `/><b` + long + `>il</a>`,
		"a script":        `<script` + long + `><a href="chapter1.xhtml">No</a></script><a href="chapter1.xhtml">Soil</a>`,
		"an empty script": `<script` + long + `/><a href="chapter1.xhtml">Soil</a>`,
	} {
		got := readtest.Render(text.Options{}, reading(with(book, nav, "<nav>"+contents)))
		if got.Err != nil || got.Sections[0].Name != "Soil" {
			t.Errorf("%s: got %+v, %v", name, got.Sections, got.Err)
		}
	}
}

func TestALongFolderIsNotJoinedAfterTheContextEnds(t *testing.T) {
	const items = 1000
	document := spine(strings.Repeat(`<item href="a.htm"/>`, items), "1")
	read := reading(with(without(container, opf), strings.Repeat("x", 60_000)+"/p.opf", document))
	allocations := testing.AllocsPerRun(1, func() {
		ctx := budget.New(readtest.EndingAt(40), budget.Limits{Memory: budget.DefaultMemory, Unpacked: 1 << 20, Entries: 100}).Context()
		out := text.NewBuilder(ctx, text.Options{})
		_ = read(ctx, out)
		if got := out.Finish(); !errors.Is(got.Err, context.Canceled) {
			t.Errorf("got %v", got.Err)
		}
	})
	if allocations > items {
		t.Errorf("%v allocations", allocations)
	}
}
