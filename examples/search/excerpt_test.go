package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
)

func TestExcerpts(t *testing.T) {
	s := newSite(t)
	filler := strings.Repeat("Filler words here. ", 500)
	s.add("bill.txt", "Paid on 09/02/2015 <b>\tby  Sam,\nrunning late.")
	s.add("far.txt", filler+"An otter dives. "+filler+"A narwhal swims.")
	s.add("haus.txt", "Die Häuser", "-language", "german")
	s.add("asia.txt", strings.Repeat("あ", 100)+"東京"+strings.Repeat("い", 100))
	s.run("work", "-drain")
	for _, test := range []struct{ name, query, want string }{
		{"punctuation stays", "09/02/2015", "\tPaid on **09/02/2015** <b> by Sam, running late.\n"},
		{"a part is marked alone", "2015", "09/02/**2015** "},
		{"other forms are marked", "run", " **running** late"},
		{"in the file's language", "hauses", "**Häuser**"},
		{"each word of a phrase is marked", `"by sam"`, " **by** **Sam**,"},
		{"words far apart are both shown", "otter narwhal -seal", "An **otter** dives. Filler words here. Filler words here. ... "},
		{"and the second too", "otter narwhal -seal", "A **narwhal** swims.\n"},
		{"a hit in the name shows the start", "far.txt", "\tFiller words here. Filler words here. Filler\n"},
		{"text without spaces is cut between characters", "東京", "\t" + strings.Repeat("あ", 16) + "**東京**" + strings.Repeat("い", 16) + "\n"},
	} {
		if got := s.run("search", test.query); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %q, want %q in it", test.name, got, test.want)
		}
	}
}

func TestAnyStretchIsFoundAndShownByteForByte(t *testing.T) {
	s := newSite(t)
	random := rand.New(rand.NewPCG(1, 2))
	words := []string{"the", "Runs", "ÜBER", "e\u0301te\u0301", "INV-7", "getUser9", "東京", "ｶﾞ", "x²", "ﬁn", "it's", "𝐀", "\u202Eabc", "ﷺ", strings.Repeat("é", 150)}
	gaps := []string{" ", "  ", "\n", "\t", " / ", " <b> ", ` \ `, " 😀 ", "。"}
	var pieces []string
	for range 1500 {
		pieces = append(pieces, words[random.IntN(len(words))]+gaps[random.IntN(len(gaps))])
	}
	s.add("a.txt", strings.Join(pieces, ""))
	s.run("work", "-drain")
	var stored string
	s.check(s.db.QueryRow(t.Context(), `SELECT text FROM file_text_extracts`).Scan(&stored))

	for range 25 {
		start := random.IntN(len(pieces) - 40)
		query := `"` + strings.Join(pieces[start:start+1+random.IntN(40)], "") + `"`
		hits := s.page(query).Hits
		if len(hits) != 1 || len(hits[0].Excerpts) == 0 {
			t.Fatalf("%q found %v", query, hits)
		}
		for _, e := range hits[0].Excerpts {
			shown := ""
			for _, part := range e.Segments {
				shown += part.Text
			}
			if !strings.HasPrefix(stored[e.Offset:], shown) || !slices.ContainsFunc(e.Segments, func(part segment) bool { return part.Match }) {
				t.Errorf("%q has the excerpt %+v", query, e)
			}
		}
	}
}

func TestAHitCitesItsPlace(t *testing.T) {
	s := newSite(t)
	part := func(name string, body []byte) extracttest.Part {
		return extracttest.Part{Name: name, Body: string(body)}
	}
	s.add("a.pdf", string(extracttest.PDF("aardvark", "badger", "camel")))
	s.add("a.pptx", string(extracttest.PPTX([]string{"Welcome", "dingo"}, []string{"Costs", "eland"})))
	s.add("a.xlsx", string(extracttest.Workbook{Sheets: []extracttest.Sheet{
		{Name: "Plan", Rows: extracttest.Cells([]string{"ferret"})}, {Name: "Actual", Rows: extracttest.Cells([]string{"gecko"})},
	}}.XLSX()))
	s.add("a.html", "<!doctype html><p>heron<h1>Birds</h1><p>ibis<h2>Crows</h2><p>jackdaw")
	s.add("a.eml", string(extracttest.EML(extracttest.Mail{HTML: "<h1>News</h1><p>koala", Attachments: []extracttest.Part{
		part("all.zip", extracttest.Zip(part("docs/b.pdf", extracttest.PDF("lemur", "marmot")))), part("c.txt", []byte("newt")),
		part("holiday.png", []byte(picture)), part("d.pdf", extracttest.PDF("ocelot")),
	}})))
	s.run("work", "-drain")
	for _, test := range []struct{ name, query, want string }{
		{"a page", "badger", "page 2"},
		{"a phrase over two pages cites the first", `"badger camel"`, "page 2"},
		{"a slide", "eland", `slide 2 "Costs"`},
		{"a sheet", "gecko", `sheet 2 "Actual"`},
		{"nothing before the first heading", "heron", ""},
		{"a heading", "ibis", `under "Birds"`},
		{"the nearest heading", "jackdaw", `under "Crows"`},
		{"a mail's own text", "koala", `under "News"`},
		{"a page within two attachments", "marmot", "attachment all.zip/docs/b.pdf, page 2"},
		{"a heading does not reach into an attachment", "newt", "attachment c.txt"},
		{"the name of an attachment", "c.txt", "attachment c.txt"},
		{"the name of an attachment with pages", "d.pdf", "attachment d.pdf, page 1"},
		{"the name of a member", "b.pdf", "attachment all.zip/docs/b.pdf, page 1"},
		{"the name of an attachment without text", "holidays", "attachment holiday.png"},
	} {
		found := s.run("search", test.query)
		if _, cited, _ := strings.Cut(found, "\t("); found == "" || strings.TrimSuffix(cited, ")\n") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, found, test.want)
		}
	}
	if got := s.run("search", "badger"); !strings.Contains(got, "\t**badger**\n") {
		t.Errorf("the excerpt leaves its page: %q", got)
	}
	const want = `{"attachment":"all.zip/docs/b.pdf","sections":[{"kind":"page","number":2,"path":"all.zip/docs/b.pdf"}],"offset":`
	if got := s.run("search", "-json", "marmot"); !strings.Contains(got, want) || !strings.Contains(got, `{"text":"marmot","match":true}`) {
		t.Errorf("got %s", got)
	}
}
