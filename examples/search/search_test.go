package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/docread/docread/extracttest"
)

func TestSearch(t *testing.T) {
	s := newSite(t)
	s.expect(`SELECT datctype FROM pg_database WHERE datname = current_database()`, "(C)")
	s.add("minutes.txt", strings.Repeat("The annual budget is the annual budget. ", 300)+"Robin was running late.")
	s.add("annual_budget-2024.txt", "Figures from Alex.", "-collection", "finance")
	s.add("sport.txt", "Sam runs. The Who plays. Late running costs input/output. <script> walrus")
	s.add("haus.txt", "Die Häuser am ÜBERGANG über die Straße", "-language", "german")
	s.add("latin1.txt", "Le caf\xe9 est tr\xe8s appr\xe9ci\xe9 \xe0 la soir\xe9e de l'\xe9t\xe9.", "-language", "french")
	s.add("tour.txt", "The Who, live. IT helps.")
	s.add("bill.txt", "INV-20417 and PO88231 of 09/02/2015 to alex@example.com, see https://example.com/docs/q3_report.pdf?id=7 or getUserName in room A-113, 2.5GB.")
	s.add("decoy.txt", "20417 INV, 2015 02 09, example alex com, B-113, who the")
	s.add("forms.txt", "Zoe\u0308 o\uFB03ce ＷＩＤＥ ΟΔΟΣ İzmir МОСКВА mis\u200Cprint ledger¹")
	s.add("asia.txt", "東京都の会議で予算を決めた。ｺﾝﾋﾟｭｰﾀｰ。我们在北京大学开会。서울에서")
	s.run("work", "-drain")

	for _, test := range []struct{ name, query, want string }{
		{"a hit in the name outranks many in the text", "annual budget", "annual_budget-2024.txt minutes.txt"},
		{"a name is found whole", "sport.txt", "sport.txt"},
		{"words may be in the name and the text", "figures annual", "annual_budget-2024.txt"},
		{"a stem finds other forms, after the word itself", "runs", "sport.txt minutes.txt"},
		{"each row is stemmed in its own language", "Hauses", "haus.txt"},
		{"the charset is guessed", "café", "latin1.txt"},
		{"markup in plain text hides nothing", "walrus", "sport.txt"},

		{"a phrase keeps its order", `"running late"`, "minutes.txt"},
		{"a phrase is stemmed", `"run late"`, "minutes.txt"},
		{"a phrase needs no closing quote", `"running late`, "minutes.txt"},
		{"a minus excludes", "late -robin", "sport.txt"},
		{"a minus excludes the forms of a stem", "late -cost", "minutes.txt"},
		{"a minus excludes a phrase", `late -"late running"`, "minutes.txt"},
		{"a dash alone excludes nothing", "late - robin", "minutes.txt"},
		{"or finds either", "walrus OR café", "sport.txt latin1.txt"},
		{"or binds least", "late -robin or helps live", "tour.txt sport.txt"},
		{"or at the end is a word", "walrus or", "sport.txt"},

		{"stop words are found as words", `"the who"`, "sport.txt tour.txt"},
		{"a phrase of stop words counts beside a minus", `"The Who" -live`, "sport.txt"},
		{"a phrase of stop words counts beside a word", `"the who" late`, "sport.txt"},
		{"a stop word in a phrase counts", `"robin is running"`, ""},
		{"a stop word counts beside a minus", "IT -zzz", "tour.txt"},
		{"a stop word is excluded", "who -IT -inv", "sport.txt"},
		{"a stop word beside other words may be missing", "the figures", "annual_budget-2024.txt"},
		{"so may one across an apostrophe", "Robin's", "minutes.txt"},
		{"so may one before an apostrophe", "l’été", "latin1.txt"},
		{"only exclusions find all other files", "-the -alex -die", "latin1.txt forms.txt asia.txt"},
		{"only punctuation finds nothing", `') & | ! \ "`, ""},
		{"punctuation beside a minus finds nothing", "!!! -zzz", ""},
		{"excluded punctuation finds nothing", `-! -""`, ""},
		{"punctuation beside a word is passed over", "walrus & \xff", "sport.txt"},

		{"the number of an identifier", "20417", "bill.txt decoy.txt"},
		{"the whole identifier", "inv-20417", "bill.txt"},
		{"an identifier that starts with a stop word", "A-113", "bill.txt"},
		{"digits that follow letters", "88231", "bill.txt"},
		{"letters and digits whole", "po88231", "bill.txt"},
		{"a number and its unit", "2.5 gb", "bill.txt"},
		{"a word in camel case", "user", "bill.txt"},
		{"the name in an address", "alex", "annual_budget-2024.txt bill.txt decoy.txt"},
		{"the whole address", "alex@example.com", "bill.txt"},
		{"a part of a file's name", "report", "bill.txt"},
		{"a file's name in a URL", "q3_report.pdf", "bill.txt"},
		{"the whole URL", "https://example.com/docs/q3_report.pdf?id=7", "bill.txt"},
		{"a date", "09/02/2015", "bill.txt"},
		{"a slash lists words", "output/input", "sport.txt"},

		{"case is folded in the text", "übergang", "haus.txt"},
		{"case is folded in the query", "ÜBER", "haus.txt"},
		{"sharp s", "STRASSE", "haus.txt"},
		{"a decomposed text", "ZOË", "forms.txt"},
		{"a decomposed query", "cafe\u0301", "latin1.txt"},
		{"ligatures and wide letters", "office wide", "forms.txt"},
		{"Greek, Turkish and Cyrillic capitals", "οδος izmir москва", "forms.txt"},
		{"an invisible character", "misprint", "forms.txt"},
		{"a footnote's mark", "ledger", "forms.txt"},
		{"Japanese words", "会議 東京 コンピューター", "asia.txt"},
		{"a Chinese word", "北京", "asia.txt"},
		{"a Korean word before its particle", "서울", "asia.txt"},
		{"characters keep their order", "京北", ""},
	} {
		s.sub(test.name, func(s *site) { s.finds(test.want, "--", test.query) })
	}
	s.finds("annual_budget-2024.txt", "-limit", "1", "budget")
}

func numbered(from, to int) string {
	var words []string
	for i := from; i < to; i++ {
		words = append(words, fmt.Sprint("w", i))
	}
	return strings.Join(words, " ")
}

func TestALongFileIsOneText(t *testing.T) {
	s := newSite(t)
	const batchEnd = passageBatch * (passageWords - overlapWords)
	s.add("long.txt", numbered(0, batchEnd+500))
	s.add("repeats.txt", strings.Repeat("budget ", 1000)+"approved")
	s.run("work", "-drain")

	for _, test := range []struct{ name, query, want string }{
		{"a phrase far into a file", `"w50000 w50001"`, "long.txt"},
		{"a phrase after many uses of a word", `"budget approved"`, "repeats.txt"},
		{"a phrase longer than a passage", `"` + numbered(100, 700) + `"`, "long.txt"},
		{"a long phrase with a gap", `"` + numbered(100, 132) + " " + numbered(400, 432) + `"`, ""},
		{"a long phrase is excluded", `w1 -"` + numbered(100, 700) + `"`, ""},
		{"a long phrase excludes only whole", `w1 -"` + numbered(100, 700) + ` w2"`, "long.txt"},
		{"all words, however far apart", "w1 w50000", "long.txt"},
		{"an exclusion, however far away", "w1 -w50000", ""},
		{"only an exclusion", "-w50000", "repeats.txt"},
	} {
		s.sub(test.name, func(s *site) { s.finds(test.want, "--", test.query) })
	}
	for _, boundary := range []int{passageWords, batchEnd + overlapWords} {
		var phrases []string // all of which must be found
		for start := boundary - overlapWords - 3; start < boundary+3; start++ {
			for _, length := range []int{2, overlapWords, overlapWords + 1} {
				phrases = append(phrases, `"`+numbered(start, start+length)+`"`)
			}
		}
		s.finds("long.txt", phrases...)
	}
}

func TestRanking(t *testing.T) {
	s := newSite(t)
	s.add("apart.txt", "The walrus "+numbered(0, 50)+" report.")
	s.add("together.txt", "The walrus report.")
	s.add("often.txt", strings.Repeat("The walrus report. ", 500))
	s.add("titled.html", "<!doctype html><title>Walrus report</title><p>Other words")
	s.add("walrus-report.txt", "Other words")
	s.run("work", "-drain")
	s.finds("walrus-report.txt titled.html often.txt together.txt apart.txt", "walrus", "report")
	if title := s.page("walrus").Hits[1].Title; title != "Walrus report" {
		t.Errorf("the title is %q", title)
	}
}

func TestCollectionsAreAllThatACallerSees(t *testing.T) {
	s := newSite(t)
	s.add("secret-walrus.txt", "walrus", "-collection", "private")
	s.add("a.txt", "walrus", "-collection", "alex")
	s.add("b.txt", "walrus", "-collection", "sam")
	s.run("work", "-drain")
	both := []string{"-collection", "alex", "-collection", "sam"}
	s.finds("a.txt b.txt", append(both, "-limit", "2", "walrus")...)
	s.finds("a.txt b.txt", append(both, "--", "-zzz")...)
	s.finds("", append(both, "secret")...)
	s.finds("a.txt", "-collection", "", "-collection", "alex", "walrus")
	s.finds("", "-collection", "absent", "walrus")
	s.finds("secret-walrus.txt a.txt b.txt", "-collection", "", "walrus")
	s.fails(1, "1: no such file", "status", append(both, "1")...)
	s.fails(1, "1: no such file", "rm", append(both, "1")...)
	if got := oneLine(s.run("status", both...)); !strings.HasSuffix(got, "done 2 0") {
		t.Errorf("status printed %q", got)
	}

	shown := s.run("search", "-json", "-limit", "1", "-collection", "alex", "walrus")
	s.run("rm", "1", "3")
	if alone := s.run("search", "-json", "-limit", "1", "walrus"); shown != alone {
		t.Errorf("beside other collections: %s\nalone: %s", shown, alone)
	}
}

func TestACursorHoldsWhileFilesComeAndGo(t *testing.T) {
	s := newSite(t)
	for _, count := range []int{1, 3, 1, 1, 2, 1} {
		s.add("a.txt", strings.Repeat("walrus ", count))
	}
	s.run("work", "-drain")
	var ids []int64
	next := ""
	for pages := 1; pages <= 3; pages++ {
		found := s.page("-limit", "2", "-cursor", next, "walrus")
		for _, h := range found.Hits {
			ids = append(ids, h.ID)
		}
		if next = found.Next; (next == "") != (pages == 3) {
			t.Fatalf("page %d has the cursor %q", pages, next)
		}
		if next != "" {
			s.fails(2, "-cursor is not from", "search", "-cursor", next, "otter")
			s.run("rm", fmt.Sprint(ids[len(ids)-1]))
			s.add("walrus.txt", "ranks first")
		}
	}
	if want := []int64{2, 5, 1, 3, 4, 6}; !slices.Equal(ids, want) {
		t.Errorf("the pages gave %v, want %v", ids, want)
	}
	if got := s.run("search", "-json", "otter"); got != `{"hits":[]}`+"\n" {
		t.Errorf("no hits are %q", got)
	}
}

func TestSearchUsesTheIndex(t *testing.T) {
	s := newSite(t)
	s.add("a.docx", string(extracttest.DOCX("walrus")))
	s.exec(`INSERT INTO files (collection, name, media_type, size, object_key)
			SELECT '', '', '', 0, i FROM generate_series(2, 5000) i;
		INSERT INTO file_text_extracts (file_id, status, language, name, indexed)
			SELECT i, 'done', 'english', '', true FROM generate_series(2, 5000) i;
		INSERT INTO passages SELECT i, 'text', 0, 0, 'english', ('w' || i)::tsvector FROM generate_series(2, 5000) i`)
	s.exec(`VACUUM ANALYZE`)
	s.check(pgx.BeginFunc(t.Context(), s.db, func(tx pgx.Tx) error {
		p, err := planQuery(t.Context(), tx, parseQuery(`w7 -w8 or "the who"`))
		s.check(err)
		var explained string
		s.check(tx.QueryRow(t.Context(), "EXPLAIN (FORMAT YAML) "+searchSQL, request{limit: 10}.arguments(p)).Scan(&explained))
		if !strings.Contains(explained, "passages_vector") {
			t.Errorf("the plan does not use the GIN index:\n%s", explained)
		}
		return nil
	}))
}
