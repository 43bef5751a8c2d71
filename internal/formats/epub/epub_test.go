package epub_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/formats/epub"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

type part = extracttest.Part

const (
	container  = "META-INF/container.xml"
	encryption = "META-INF/encryption.xml"
	opf        = "OEBPS/content.opf"
	nav        = "OEBPS/nav.xhtml"
	first      = "OEBPS/chapter1.xhtml"
	second     = "OEBPS/chapter2.xhtml"
	whole      = "Alex\n\nSeeds\nSam"
)

var book = extracttest.EPUB(
	extracttest.Chapter{Title: "Soil & clay", Body: "<p>Alex</p>"},
	extracttest.Chapter{Body: "<h2>See<b>ds</b></h2><ul><li>Sam</li></ul>"},
)

func reading(file []byte) readtest.Read {
	return func(ctx context.Context, out *text.Builder) error {
		archive, err := zipguard.Open(ctx, bytes.NewReader(file), int64(len(file)), readtest.ZipLimits)
		if err != nil {
			return err
		}
		if !epub.Is(archive) {
			return fault.ErrUnsupported
		}
		return epub.Read(readtest.Env(out), archive)
	}
}

// with returns file with parts, given as names and bodies in turn.
func with(file []byte, namesAndBodies ...string) []byte {
	for pair := range slices.Chunk(namesAndBodies, 2) {
		file = extracttest.WithParts(file, part{Name: pair[0], Body: pair[1]})
	}
	return file
}

func without(names ...string) []byte {
	return extracttest.Zip(slices.DeleteFunc(extracttest.Unzip(book), func(p part) bool { return slices.Contains(names, p.Name) })...)
}

// spine returns a package document that lists the book's chapters as 1 and 2, and further items.
func spine(items string, ids ...string) string {
	document := `<package><manifest><item id="1" href="chapter1.xhtml"/><item id="2" href="chapter2.xhtml"/>` + items + "</manifest><spine>"
	for _, id := range ids {
		document += `<itemref idref="` + id + `"/>`
	}
	return document + "</spine></package>"
}

func encrypting(algorithm, uri string) string {
	return `<encryption><EncryptedData><EncryptionMethod Algorithm="` + algorithm + `"/><CipherData><CipherReference URI="` + uri + `"/></CipherData></EncryptedData></encryption>`
}

var tests = []struct {
	name string
	file []byte
	text string
	err  error
}{
	{"chapters are apart", book, whole, nil},
	{"the spine gives the order, each chapter once", with(book, opf, spine("", "2", "1", "2")), "Seeds\nSam\n\nAlex", nil},
	{"self-closed script and title elements swallow nothing", with(book, first, `<html><head><title/><script src="a.js"/></head><body><p>Alex</p></body></html>`), whole, nil},
	{"no mimetype entry", without("mimetype"), whole, nil},
	{"no container file", without(container), whole, nil},
	{"neither is no book", without("mimetype", container), "", fault.ErrUnsupported},
	{"hrefs are escaped, or not", with(book, opf, spine(`<item id="a" href="../text/a%20b.xhtml"/><item id="b" href="100%.xhtml"/><item id="c" href="%C3%A9.xhtml"/>`, "a", "b", "c"),
		"text/a b.xhtml", "<p>Alex</p>", "OEBPS/100%.xhtml", "<p>Sam</p>", "OEBPS/e\u0301.xhtml", "<p>Robin</p>"), "Alex\n\nSam\n\nRobin", nil},
	{"a picture falls back on a page, or is passed over", with(book, opf, spine(`<item id="a" href="a.png" fallback="b"/><item id="b" href="b.pdf" fallback="1"/>`+
		`<item id="c" href="c.png" fallback="c"/>`, "c", "a")), "Alex", nil},
	{"an SVG page gives its text", with(book, opf, spine(`<item id="a" href="a.svg" media-type="image/svg+xml"/>`, "a"), "OEBPS/a.svg", "<svg><text>Robin</text></svg>"), "Robin", nil},
	{"an old package document's doctype", with(book, opf, `<!DOCTYPE package PUBLIC "+//ISBN 0-9673008-1-9//DTD OEB 1.2 Package//EN" "oebpkg12.dtd">`+spine("", "1")), "Alex", nil},
	{"an entity declaration is refused", with(book, opf, `<!DOCTYPE package [<!ENTITY e SYSTEM "canary.txt">]>`+spine("", "1")), "", xmlguard.ErrDoctype},
	{"a missing chapter costs only itself", without(first), "Seeds\nSam", zipguard.ErrInvalid},
	{"an unreadable chapter costs only itself", extracttest.WithMethod(book, first, 77), "Seeds\nSam", zipguard.ErrInvalid},
	{"a damaged package document costs only the order", with(without(nav), opf, "<package>Alex & Sam</package>"), whole, xmlguard.ErrInvalid},
	{"a very long spine", with(book, opf, spine(strings.Repeat(`<itemref idref="1"/>`, 70_000))), "Alex", nil},
	{"chapters declared too large", extracttest.WithDeclaredSize(book, second, 1<<30), "", zipguard.ErrSize},
	{"an encrypted chapter", with(book, encryption, encrypting("http://www.w3.org/2001/04/xmlenc#aes128-cbc", second)), "", fault.ErrEncrypted},
	{"DRM that lists nothing", with(book, "rights.xml", "<kdrm/>", second, "\x9c\x04\xe1"), "", fault.ErrEncrypted},
	{"an obfuscated font is no DRM", with(book, encryption, encrypting("http://www.idpf.org/2008/embedding", "OEBPS/a.otf"), "OEBPS/a.otf", "\x9c"), whole, nil},
	{"nor are rights left over", with(book, "META-INF/rights.xml", "<rights/>"), whole, nil},
}

func TestRead(t *testing.T) {
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := readtest.Render(text.Options{}, reading(tt.file)); got.Text != tt.text || !errors.Is(got.Err, tt.err) {
				t.Errorf("got %q, %v; want %q, %v", got.Text, got.Err, tt.text, tt.err)
			}
		})
	}
}

const ncx = `<!DOCTYPE ncx PUBLIC "-//NISO//DTD ncx 2005-1//EN" "ncx-2005-1.dtd"><ncx><docTitle><text>Book</text></docTitle><navMap>` +
	`<navPoint><navLabel><text>Two</text></navLabel><content src="chapter2.xhtml#a"/>` +
	`<navPoint><navLabel><text>Later</text></navLabel><content src="chapter2.xhtml#b"/></navPoint></navPoint></navMap></ncx>`

var oldBook = with(book, opf, spine(`<item id="n" href="toc.ncx" media-type="application/x-dtbncx+xml"/>`, "1", "2"), "OEBPS/toc.ncx", ncx)

func TestChapterNames(t *testing.T) {
	for _, tt := range []struct {
		name string
		file []byte
		want []string
	}{
		{"from the navigation document, else the first heading", book, []string{"Soil & clay", "Seeds"}},
		{"from the first entry of the NCX", oldBook, []string{"", "Two"}},
		{"not from the list of pages, nor from ruby text", with(book, nav, `<title/><nav epub:type="page-list"><a href="chapter1.xhtml">1</a></nav>`+
			`<nav epub:type="toc"><a href="chapter1.xhtml"><ruby>土<rt>つち</rt></ruby></a></nav>`), []string{"土", "Seeds"}},
	} {
		var got []string
		for _, section := range readtest.Render(text.Options{}, reading(tt.file)).Sections {
			got = append(got, section.Name)
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestStartingAtAChapterLeavesEarlierOnesUnread(t *testing.T) {
	got := readtest.Render(text.Options{Style: text.StyleMarkdown, Section: 2}, reading(extracttest.WithMethod(book, first, 77)))
	if want := "[Chapter 2]\n\n## Seeds\n\n- Sam"; got.Text != want || got.Err != nil {
		t.Errorf("got %q, %v; want %q", got.Text, got.Err, want)
	}
}

// FuzzEPUB puts the fuzzer's bytes in the place of one part of a sound book.
func FuzzEPUB(f *testing.F) {
	both := spine(`<item id="n" href="toc.ncx" media-type="application/x-dtbncx+xml"/><item id="v" href="nav.xhtml" properties="nav"/>`, "1", "2")
	parts := extracttest.Unzip(with(oldBook, opf, both, nav, `<nav><a href="a">A</a></nav>`, encryption, encrypting("a", "b")))
	for i, p := range parts {
		f.Add(uint8(i), p.Body)
	}
	f.Fuzz(func(t *testing.T, which uint8, body string) {
		changed := slices.Clone(parts)
		changed[int(which)%len(parts)].Body = body
		readtest.Invariants(t, reading(extracttest.Zip(changed...)))
	})
}

func BenchmarkRead(b *testing.B) {
	chapter := extracttest.Chapter{Title: "Harbour", Body: strings.Repeat("<p>Alex and Sam walked to the harbour, <i>where Robin waited</i>.</p>", 700)}
	chapters := slices.Repeat([]extracttest.Chapter{chapter}, 20)
	read := reading(extracttest.EPUB(chapters...))
	b.SetBytes(int64(len(chapter.Body) * len(chapters)))
	b.ReportAllocs()
	for b.Loop() {
		if got := readtest.Render(text.Options{}, read); got.Err != nil {
			b.Fatal(got.Err)
		}
	}
}

func TestStyleSheetsServeEveryChapter(t *testing.T) {
	const link = `<link rel="stylesheet" href="css/a.css"/><link rel="stylesheet" href="missing.css"/>`
	file := with(book, "OEBPS/css/a.css", "\ufeff.i { font-style: italic } span.up { vertical-align: super }",
		first, link+`<p class="i">Alex</p>`, second, link+`<p>10<span class="up">6</span> <span class="pagenum">[7]</span>trips</p>`)
	got := readtest.Render(text.Options{Style: text.StyleMarkdown}, reading(file))
	if !strings.Contains(got.Text, "*Alex*") || !strings.HasSuffix(got.Text, "\n10⁶ trips") || got.Err != nil || len(got.Notes) > 0 {
		t.Errorf("got %q, %v, with %q", got.Text, got.Err, got.Notes)
	}
}

func TestMetadataIsThePackagesOwn(t *testing.T) {
	const metadata = `<package><metadata><dc:title>Soil</dc:title><dc:title>A guide</dc:title><dc:creator>Alex</dc:creator><dc:creator opf:role="ill">Robin</dc:creator>` +
		`<dc:Creator>Sam</dc:Creator><dc:subject>Gardens</dc:subject><dc:date>2024</dc:date><meta property="dcterms:modified">2026-03-03T00:00:00Z</meta></metadata>`
	file := with(book, opf, strings.Replace(spine("", "1"), "<package>", metadata, 1), first, `<html lang="de"><p>Alex</p>`)
	var got format.Metadata
	readtest.Render(text.Options{Limit: 1}, func(ctx context.Context, out *text.Builder) error {
		archive, err := zipguard.Open(ctx, bytes.NewReader(file), int64(len(file)), readtest.ZipLimits)
		if err != nil {
			t.Fatal(err)
		}
		env := readtest.Env(out)
		env.Meta = &got
		return epub.Read(env, archive)
	})
	want := format.Metadata{Title: "Soil", Author: "Alex, Sam", Subject: "Gardens", Created: format.ParseTime("2024"), Modified: format.ParseTime("2026-03-03")}
	if got != want {
		t.Errorf("got %+v", got)
	}
}
