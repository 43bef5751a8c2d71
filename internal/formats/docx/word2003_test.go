package docx

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
)

func annotation(kind, content string) string {
	return `<aml:annotation w:type="Word.` + kind + `"><aml:content>` + content + `</aml:content></aml:annotation>`
}

var document2003 = w(`wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml"`,
	`<o:DocumentProperties><o:Title>Survey</o:Title><o:Author>Alex</o:Author><o:Created>2004-03-02T01:00:00Z</o:Created></o:DocumentProperties>`,
	w("lists", w(`listDef w:listDefId="4"`, w(`lvl w:ilvl="0"`, val("start", 2), val("nfc", 4), val("lvlText", "%1)"))), w(`list w:ilfo="1"`, val("ilst", 4))),
	w("styles", styleOf("H", val("name", "heading 2"))),
	w("body", "<wx:sect>", p("Pears", val("pStyle", "H")), p("item", w("listPr", val("ilvl", 0), val("ilfo", 1))),
		w("p", r("ripe", val("b", "on")), textBox(p("box")), w("r", w("footnote", w("p", w("r", w("footnoteRef")), r(" note")))),
			annotation("Deletion", r("X")), annotation("Comment", p("X")), annotation("Insertion", r(" now ")),
			w(`hlink w:dest="https://example.com/" w:bookmark="a"`, w("r", r("here")))),
		w("sectPr", w("ftr", p("foot")), w("hdr", p("head")), w("hdr", p("head"))), "</wx:sect>"))

func read2003(document string, meta *format.Metadata) readtest.Read {
	return func(_ context.Context, out *text.Builder) error {
		env := readtest.Env(out)
		env.Meta = meta
		return ReadText2003(env, format.FromBytes(env.Budget, []byte(document), budget.Unlimited), Type2003)
	}
}

func TestWord2003(t *testing.T) {
	cut, _, _ := strings.Cut(document2003, "<w:hlink")
	for _, c := range []struct {
		name, document string
		style          text.Style
		want           string
		err            error
	}{
		{"notes and margins follow the body", document2003, text.StylePlain, "Pears\nb) item\nripe now here\nbox\nnote\nhead\nfoot", nil},
		{
			"a script may write it in a code page", `<?xml version="1.0" encoding="windows-1252"?>` + strings.Replace(document2003, "Pears", "Caf\xe9", 1),
			text.StylePlain, "Café\nb) item\nripe now here\nbox\nnote\nhead\nfoot", nil,
		},
		{"a file that is cut short keeps its text and notes", cut, text.StylePlain, "Pears\nb) item\nripe now\nbox\nnote", xmlguard.ErrInvalid},
		{
			"Markdown has its structure", document2003, text.StyleMarkdown,
			"## Pears\n\n- b) item\n\n**ripe**\\[1\\] now [here](https://example.com/#a)\n\nbox\n\n\\[1\\] note\n\nhead\n\nfoot", nil,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			var meta format.Metadata
			if got := readtest.Render(text.Options{Style: c.style}, read2003(c.document, &meta)); got.Text != c.want || !errors.Is(got.Err, c.err) {
				t.Errorf("got %q, %v\nwant %q, %v", got.Text, got.Err, c.want, c.err)
			}
			if meta.Title != "Survey" || meta.Author != "Alex" || !meta.Created.Equal(time.Date(2004, 3, 2, 1, 0, 0, 0, time.UTC)) {
				t.Errorf("got %+v", meta)
			}
		})
	}
}

func TestWord2003StopsAtTheLimit(t *testing.T) {
	document := "<w:wordDocument><w:body>" + strings.Repeat(p("word"), 100) + "<damage"
	if got := readtest.Render(text.Options{Limit: 20}, read2003(document, new(format.Metadata))); !got.Truncated || got.Err != nil {
		t.Errorf("got %+v", got)
	}
}

func TestHeadersTooLongToWaitAreNoted(t *testing.T) {
	long := strings.Repeat("word ", 150_000)
	document := w("wordDocument", w("body", w("sectPr", w("hdr", p(long+"a")), w("hdr", p(long+"b"))), p("Body")))
	if got := readtest.Render(text.Options{}, read2003(document, new(format.Metadata))); !slices.Contains(got.Notes, prose.TextMoved) {
		t.Errorf("got %q", got.Notes)
	}
}

func TestTheDefaultLanguage(t *testing.T) {
	for stated, want := range map[string]string{"en-GB": "en-GB", "0409": "en-US", "x-none": ""} {
		var meta format.Metadata
		defaults := w("docDefaults", w("rPrDefault", w("rPr", val("lang", stated))))
		readtest.Render(text.Options{}, read2003(w("wordDocument", w("styles", defaults)), &meta))
		if meta.Language != want {
			t.Errorf("%s: got %q, want %q", stated, meta.Language, want)
		}
	}
}

func TestRoot2003(t *testing.T) {
	if Root2003([]byte(document2003), "w:worddocument") != Type2003 || Root2003([]byte("<wordDocument>"), "worddocument") != "" {
		t.Error("the root and its namespace must tell the format together")
	}
}

func FuzzWord2003(f *testing.F) {
	f.Add(document2003)
	f.Fuzz(func(t *testing.T, document string) { readtest.Invariants(t, read2003(document, new(format.Metadata))) })
}
