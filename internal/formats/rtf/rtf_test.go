package rtf

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

func readerOf(document []byte) readtest.Read {
	return func(_ context.Context, out *text.Builder) error {
		return Read(readtest.Env(out), bytes.NewReader(document))
	}
}

func render(style text.Style, document []byte) text.Output {
	return readtest.Render(text.Options{Style: style}, readerOf(document))
}

func TestReadings(t *testing.T) {
	for style, readings := range map[text.Style][]reading{text.StylePlain: plainReadings, text.StyleMarkdown: markdownReadings} {
		for _, c := range readings {
			t.Run(c.name, func(t *testing.T) {
				if got := render(style, extracttest.RTFFromSource(c.content)); got.Text != c.want || got.Err != nil {
					t.Errorf("got %q, %v\nwant %q", got.Text, got.Err, c.want)
				}
			})
		}
	}
}

func TestDamageAndBoundsKeepTheText(t *testing.T) {
	for _, c := range []struct {
		name     string
		document []byte
		want     string
		err      error
	}{
		{"cut in a word", []byte(`{\rtf1{\header H}before\par af`), "before\naf\nH", fault.ErrMalformed},
		{"cut in a note", []byte(`{\rtf1 before{\footnote no\'`), "before\nno", fault.ErrMalformed},
		{"cut in a table", []byte(`{\rtf1\intbl a\cell b\`), "a\tb", fault.ErrMalformed},
		{"binary data longer than the file", extracttest.RTFFromSource(`before\par{\pict\bin99999999999 x}`), "before", fault.ErrMalformed},
		{"groups too deep", extracttest.DeepRTF(100_000), "before", fault.ErrResource},
		{"cut in an equation", []byte(`{\rtf1 before{\mmath{\mf{\mnum{\mr 3}}{\mden{\mr 4`), "before 3/4", fault.ErrMalformed},
		{"boxes too deep read in place", extracttest.RTFFromSource(strings.Repeat(`{\shptxt `, 99) + "a" + strings.Repeat("}", 99)), "a", nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := render(text.StylePlain, c.document)
			if got.Text[:min(len(got.Text), 22)] != c.want || !errors.Is(got.Err, c.err) {
				t.Errorf("got %.40q, %v; want %q, %v", got.Text, got.Err, c.want, c.err)
			}
		})
	}
}

func TestSourceErrorIsReturned(t *testing.T) {
	broken := errors.New("broken")
	got := readtest.Render(text.Options{}, func(_ context.Context, out *text.Builder) error {
		return Read(readtest.Env(out), io.MultiReader(strings.NewReader(`{\rtf1 before`), iotest.ErrReader(broken)))
	})
	if got.Text != "before" || !errors.Is(got.Err, broken) {
		t.Errorf("got %q, %v", got.Text, got.Err)
	}
}

func TestLongTextSurvivesBuffersAndChunks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []reading{{"", `\'82\'a0`, "あ"}, {"", `\'83e`, "テ"}, {"", `\u-10179?\u-8694?`, "😊"}, {"", "abc", "abc"}, {"", "\r\n", ""}}
	var content, want strings.Builder
	for range 60_000 {
		piece := pieces[random.IntN(len(pieces))]
		content.WriteString(piece.content)
		want.WriteString(piece.want)
	}
	document := extracttest.RTFFromSource(fonts + `\f2` + extracttest.RTFTable([]string{"a", content.String(), "b"}, []string{"c", "d"}))
	got := readtest.Render(text.Options{}, func(_ context.Context, out *text.Builder) error {
		return Read(readtest.Env(out), iotest.OneByteReader(bytes.NewReader(document)))
	})
	if got.Text != "a\t"+want.String()+"\tb\nc\td" || got.Err != nil {
		t.Errorf("the text differs; error %v", got.Err)
	}
}

func TestReadingStopsAtTheLimit(t *testing.T) {
	for name, content := range map[string]string{"paragraphs": `word\par `, "one paragraph": "word ", "a table": `\intbl word\cell\row `} {
		src := bytes.NewReader(extracttest.RTFFromSource(strings.Repeat(content, 500_000)))
		got := readtest.Render(text.Options{Limit: 100}, func(_ context.Context, out *text.Builder) error { return Read(readtest.Env(out), src) })
		if read := src.Size() - int64(src.Len()); !got.Truncated || got.Err != nil || read > src.Size()/10 {
			t.Errorf("%s: read %d bytes; error %v", name, read, got.Err)
		}
	}
}

func TestNothingPassesToTheNextDocument(t *testing.T) {
	render(text.StylePlain, []byte(`{\rtf1`+fonts+styles+lists+`{\header H}{\listtext 1.}\intbl a{\footnote{\mmath{\mr b\u-10179?`))
	if got := render(text.StyleMarkdown, extracttest.RTFFromSource(`{\header H}\s1\ls1\f1\'e0`)); got.Text != "à\n\nH" {
		t.Errorf("got %q", got.Text)
	}
}

func TestEncapsulatedHTML(t *testing.T) {
	document := []byte(`{\rtf1\ansi\ansicpg1251\fromhtml1{\fonttbl{\f0 Arial;}}{\*\htmltag64 <p title="\'e0">}\htmlrtf{\b no\htmlrtf0 \'e1 \{` +
		`{\*\htmltag84 &lt;}\htmlrtf <\par}\htmlrtf0{\*\mhtmltag0 no}{\*\htmltag72 </p>\par}}`)
	got, err := io.ReadAll(HTML(text.NewBuilder(t.Context(), text.Options{}), bytes.NewReader(document)))
	if want := "<p title=\"а\">б {&lt;</p>\n"; string(got) != want || err != nil || !HasHTML(document) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

// TestShuffledControlWords reaches states that no producer writes.
func TestShuffledControlWords(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var words []string
	for _, k := range slots {
		if k != nil && k.op != opSkip && k.op != opBinary {
			words = append(words, `\`+k.name)
		}
	}
	numbers := []string{" ", " ", "0 ", "1 ", "2 ", "-1 ", "2147483647 ", "-2147483647 "}
	others := []string{"}", "}", "}", "a ", `\'82`, `\*`, `\cell `, `\par `, `{\field{\fldinst `}
	for range 500 {
		content := fonts + lists + "{{{{"
		for range 80 {
			if random.IntN(2) == 0 {
				content += others[random.IntN(len(others))]
			} else {
				content += "{"[:random.IntN(2)] + words[random.IntN(len(words))] + numbers[random.IntN(len(numbers))]
			}
		}
		readtest.Invariants(t, readerOf(extracttest.RTFFromSource(content)))
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range slices.Concat(plainReadings, markdownReadings) {
		f.Add(extracttest.RTFFromSource(c.content))
	}
	f.Fuzz(func(t *testing.T, document []byte) {
		readtest.Invariants(t, readerOf(document))
		readtest.Invariants(t, func(_ context.Context, out *text.Builder) error {
			return text.Read(out, HTML(out, bytes.NewReader(document)), "text/plain; charset=utf-8")
		})
	})
}

func BenchmarkRead(b *testing.B) {
	run := `{\rtlch\fcs1 \af0 \ltrch\fcs0 \b\lang1033\insrsid2294299 ` + extracttest.RTFText("Alex met Sam at the café on Friday. ") + "}"
	paragraph := `\pard\plain \ltrpar\ql \li0\ri0\widctlpar\wrapdefault\aspalpha\itap0 ` + strings.Repeat(run, 3) + "\\par\r\n"
	for name, content := range map[string]string{
		"small":      fonts + styles + paragraph,
		"paragraphs": strings.Repeat(paragraph, 10_000),
		"tables":     strings.Repeat(extracttest.RTFTable([]string{run, run, run}), 10_000),
		"picture":    `{\pict\pngblip ` + strings.Repeat(strings.Repeat("0f", 64)+"\r\n", 30_000) + "}",
	} {
		read := readerOf(extracttest.RTFFromSource(content))
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(content)))
			b.ReportAllocs()
			for b.Loop() {
				readtest.Render(text.Options{}, read)
			}
		})
	}
}

func TestMacintoshCharsets(t *testing.T) {
	for _, c := range []struct{ name, header, content, want string }{
		{"Hebrew", `{\fonttbl{\f0\fcharset83 A;}}`, `\'f9\'ec\'e5\'ed`, "שלום"},
		{"Arabic", `{\fonttbl{\f0\fcharset84 A;}}`, `\'d3\'e4\'c7\'e5`, "سلام"},
		{"Greek", `{\fonttbl{\f0\fcharset85 A;}}`, `\'ee\'e1\'e9`, "ναι"},
		{"Turkish", `{\fonttbl{\f0\fcharset86 A;}}`, `da\'db`, "dağ"},
		{"Thai", `{\fonttbl{\f0\fcharset87 A;}}`, `\'e4\'b7\'c2`, "ไทย"},
		{"Central European", `{\fonttbl{\f0\fcharset88 A;}}`, `\'fc\'97d\'90`, "Łódź"},
		{"as the document's code page", `\ansicpg10029`, `\'fc\'97d\'90`, "Łódź"},
	} {
		if got := render(text.StylePlain, []byte(`{\rtf1`+c.header+`\f0 `+c.content+`}`)); got.Text != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got.Text, c.want)
		}
	}
}
