package text_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	renderer "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

// A rendering is what GitHub makes of some Markdown.
type rendering struct {
	text     string
	tags     map[string]int
	links    []string
	emphases []string // as appendInk gives them
}

var emphasisTags = map[string]text.Emphasis{"strong": text.Bold, "em": text.Italic, "del": text.Struck}

func github(t *testing.T, markdown string, extensions ...goldmark.Extender) rendering {
	t.Helper()
	var page bytes.Buffer
	extensions = append(extensions, extension.Table, extension.Strikethrough, extension.TaskList)
	parser := goldmark.New(goldmark.WithExtensions(extensions...), goldmark.WithRendererOptions(renderer.WithUnsafe()))
	if err := parser.Convert([]byte(markdown), &page); err != nil {
		t.Fatal(err)
	}
	r := rendering{tags: map[string]int{}}
	var words strings.Builder
	var emphasis text.Emphasis
	for z := html.NewTokenizer(&page); z.Next() != html.ErrorToken || z.Err() != io.EOF; { //nolint:errorlint // never wrapped
		token := z.Token()
		switch token.Type {
		case html.TextToken:
			words.WriteString(token.Data)
			r.emphases = appendInk(r.emphases, token.Data, emphasis)
		case html.EndTagToken:
			emphasis &^= emphasisTags[token.Data]
		case html.CommentToken, html.ErrorToken:
		default:
			emphasis |= emphasisTags[token.Data]
			r.tags[token.Data]++
		}
		for _, a := range token.Attr {
			if a.Key == "href" || a.Key == "src" {
				r.links = append(r.links, a.Val)
			}
		}
	}
	r.text = words.String()
	return r
}

func ink(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, s)
}

var fragments = strings.Fields(`# ## * ** _ __ - -- --- + = === > ! [ ] ( ) [x] [a](b) [a]: < <b> </b> <!-- <a@example.com> & &amp; &#35; amp;
	$ | || :-: : \ \\ ~ ~~ ~~~ 1 1. 2) . a word é http://example.com/ www.example.com ftp://example.com javascript:x ` + "` `` ```")

// play turns a script into events, and returns the tags that those may give.
func play(b *text.Builder, script []byte) map[string]bool {
	allowed := map[string]bool{"p": true, "br": true}
	allow := func(tags ...string) {
		for _, tag := range tags {
			allowed[tag] = true
		}
	}
	for ; len(script) >= 2; script = script[2:] {
		n := int(script[1])
		fragment := fragments[n%len(fragments)]
		switch script[0] % 40 {
		case 0:
			b.Paragraph()
		case 1:
			b.Heading(2, "")
			allow("h2")
		case 2, 3:
			b.Item(n%4, "")
			allow("ul", "li")
		case 4, 5:
			b.LineBreak()
		case 6:
			b.Continue()
		case 7:
			b.StartTable()
		case 8:
			b.Row()
		case 9, 10:
			b.Cell()
			allow("table", "thead", "tbody", "tr", "th", "td")
		case 11:
			b.EndTable()
		case 12:
			b.StartLink(fragment + fragments[n*7%len(fragments)])
			allow("a")
		case 13:
			b.EndLink()
		case 14:
			b.StartCode()
			allow("code")
		case 15:
			b.EndCode()
		case 16:
			b.StartCodeBlock(fragment)
			allow("pre", "code")
		case 17:
			b.Tab()
		case 18, 19, 20:
			b.Space()
		case 21:
			b.Verbatim([]byte(strings.Repeat(" ", n%6) + fragment + strings.Repeat("\n", n%3)))
		case 22:
			b.Words([]byte(" " + fragment))
		case 23:
			b.EndSection()
		case 24, 25:
			b.SetEmphasis(text.Emphasis(n % 8))
			allow("strong", "em", "del")
		default:
			b.String(fragment)
		}
	}
	return allowed
}

var safeLink = regexp.MustCompile(`^(https?:|mailto:|[^:]*([/?#]|$))`)

// checkScript holds Markdown to the plain text: the same characters, and no markup but the events'.
func checkScript(t *testing.T, script []byte) {
	t.Helper()
	var allowed map[string]bool
	plain := build(text.Options{}, func(b *text.Builder) { play(b, script) }).Text
	markdown := build(text.Options{Style: text.StyleMarkdown}, func(b *text.Builder) { allowed = play(b, script) }).Text
	if got := github(t, markdown); ink(got.text) != ink(plain) {
		t.Fatalf("%q shows %q, not %q", markdown, got.text, plain)
	}
	got := github(t, markdown, extension.Linkify)
	for tag := range got.tags {
		if !allowed[tag] && (tag != "a" || !strings.Contains(plain, "example.com")) {
			t.Fatalf("%q gives a %q", markdown, tag)
		}
	}
	if i := slices.IndexFunc(got.links, func(link string) bool { return !safeLink.MatchString(link) }); i >= 0 {
		t.Fatalf("%q links to %q", markdown, got.links[i])
	}
}

func TestDocumentTextStaysText(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for i := range 4000 {
		script := make([]byte, 2*(2+i%20))
		_, _ = random.Read(script)
		checkScript(t, script)
	}
}

func FuzzBuilder(f *testing.F) {
	f.Add([]byte("\x07\x00\x09\x00\x1e\x05\x09\x00\x0c\x30\x1e\x10\x0b\x00\x02\x01\x1e\x00"))
	f.Fuzz(func(t *testing.T, script []byte) {
		script = script[:min(len(script), 400)]
		checkScript(t, script)
		readtest.Invariants(t, func(_ context.Context, b *text.Builder) error {
			play(b, script)
			return nil
		})
	})
}

func TestNoCellIsLost(t *testing.T) {
	for name, shape := range map[string]func(row int) (cells, size int){
		"a wider row after the look-ahead": func(row int) (int, int) { return 1 + row/70*3, 0 },
		"rows over the column cap":         func(row int) (int, int) { return 1 + row%100/99*600, 0 },
		"rows too long to hold":            func(row int) (int, int) { return 2 + row%3, row % 100 / 98 * 40_000 },
	} {
		var want strings.Builder
		markdown := build(text.Options{Style: text.StyleMarkdown}, func(b *text.Builder) {
			b.StartTable()
			for r := range 220 {
				b.Row()
				cells, size := shape(r)
				for c := range cells {
					cell := fmt.Sprintf("r%dc%d%s", r, c, strings.Repeat("x", size))
					b.Cell()
					b.String(cell)
					want.WriteString(cell)
				}
			}
		}).Text
		if got := github(t, markdown); ink(got.text) != want.String() || got.tags["p"] > 0 {
			t.Errorf("%s: %d bytes of %d are in cells", name, len(ink(got.text)), want.Len())
		}
	}
}

func TestLateBackticksCannotCloseAFence(t *testing.T) {
	code := strings.Repeat("line\n", 20_000) + "```\n<b>\n  `````\n# end"
	markdown := build(text.Options{Style: text.StyleMarkdown}, func(b *text.Builder) {
		b.StartCodeBlock("")
		b.String(code)
	}).Text
	if got := github(t, markdown); ink(got.text) != ink(code) || len(got.tags) != 2 {
		t.Errorf("got the tags %v", got.tags)
	}
}

func TestLinkTargets(t *testing.T) {
	for target, isLink := range map[string]bool{
		"https://example.com/a_(b)": true, "MAILTO:sam@example.com": true, "../a:b": true, "#top": true,
		"javascript:x": false, "java\nscript:x": false, "data:text/html,x": false, "file:///etc": false, `C:\a.doc`: false,
		"javascript&colon;x": true, "": false,
	} {
		got := github(t, build(text.Options{Style: text.StyleMarkdown}, func(b *text.Builder) {
			b.StartLink(target)
			b.String("here")
		}).Text)
		if got.text != "here\n" || len(got.links) == 1 != isLink || isLink && strings.HasPrefix(got.links[0], "javascript:") {
			t.Errorf("%q gives %+v", target, got)
		}
	}
}
