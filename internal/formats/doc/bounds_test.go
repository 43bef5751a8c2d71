package doc_test

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// patched returns the document with bytes of its first stream overwritten.
func patched(d word, offset int, value string) []byte {
	streams := d.Streams()
	streams[0].Body = streams[0].Body[:offset] + value + streams[0].Body[offset+len(value):]
	return extracttest.OLE(streams...)
}

func TestFailures(t *testing.T) {
	const flagsAt, ccpTextAt, stylesAt, notesAt, listsAt = 0x0A, 0x4C, 154 + 8, 154 + 3*8, 154 + 73*8
	hello := word{Body: plain("Hello\r")}
	long := word{Body: plain(strings.Repeat("x", 9000) + "\r")}.Bytes()
	tests := []struct {
		name string
		file []byte
		text string
		err  error
	}{
		{"a password is reported", word{Body: hello.Body, Encrypted: true}.Bytes(), "", fault.ErrEncrypted},
		{"so is obfuscation", patched(hello, flagsAt, uint16s(0x9300)), "", fault.ErrEncrypted},
		{"so is a password of Word 6", word{Body: hello.Body, Word6: true, Encrypted: true}.Bytes(), "", fault.ErrEncrypted},
		{"Word 2 is not read", patched(hello, 0, uint16s(0xA5DB, 45)), "", fault.ErrUnsupported},
		{"a stream that is no document is damage", extracttest.OLE(extracttest.Part{Name: "WordDocument", Body: strings.Repeat("x", 2000)}), "", fault.ErrMalformed},
		{"without its tables the text is still read", extracttest.OLE(hello.Streams()[0]), "Hello", fault.ErrMalformed},
		{"text that claims to go on is kept", patched(hello, ccpTextAt, uint16s(0, 0x7FFF)), "Hello", fault.ErrMalformed},
		{"lost styles cost no text", patched(hello, stylesAt, uint16s(0, 0x7FFF)), "Hello", fault.ErrMalformed},
		{"lost lists cost only their numbers", patched(word{Body: runs{{Text: "Hello\r", Paragraph: listed(1, 0)}}}, listsAt, uint16s(0, 0x7FFF, 30, 0)), "Hello", fault.ErrMalformed},
		{"lost notes cost no body", patched(word{Body: runs{footnote("X"), hello.Body[0]}}, notesAt, uint16s(0, 0x7FFF)), "Hello", fault.ErrMalformed},
		{"a file that is cut short gives its start", long[:bytes.Index(long, []byte("xxxx"))+500], strings.Repeat("x", 500), fault.ErrMalformed},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { format.CheckOutcome(t, test.file, test.text, test.err) })
	}
}

// report returns a document of n parts, each a heading, formatted prose, list items and a table row.
func report(n int) []byte {
	d := word{Lists: []extracttest.Word97List{numbered}}
	for i := range n {
		d.Body = append(d.Body, run{Text: fmt.Sprintf("Part %d\r", i), Style: 1},
			run{Text: strings.Repeat("Alex and Sam walked along the river. ", 10)}, run{Text: "Robin", Character: bold},
			run{Text: " stayed at the café.\r"}, run{Text: "Bring a map\rBring water\r", Paragraph: listed(1, 0)})
		d.Body = append(d.Body, row("Distance\a12 km\a", twoColumns)...)
	}
	d.Body = append(d.Body, run{Text: "\r"})
	return d.Bytes()
}

func TestTheStartOfALargeFileReadsLittleOfIt(t *testing.T) {
	file := report(3000)
	format.CheckBudget(t, len(file)/10, file)
}

func TestRepeatedWorkIsCharged(t *testing.T) {
	later := strings.Repeat(bold, 5000)
	d := word{Body: slices.Repeat(runs{{Text: "a\r", Later: later}}, 2000)}
	// One piece is enough to name the long list of properties for all its runs.
	got := readtest.Render(text.Options{}, format.Within(1<<20, d.Bytes()))
	if !errors.Is(got.Err, zipguard.ErrSize) || !strings.HasPrefix(got.Text, "a\na\n") {
		t.Errorf("got %d bytes and %v", len(got.Text), got.Err)
	}
}

func TestReadingStopsWithTheContext(t *testing.T) { format.CheckCancel(t, report(3)) }

func FuzzRead(f *testing.F) {
	for _, e := range examples {
		streams := append(e.file.Streams(), extracttest.Part{}, extracttest.Part{})
		f.Add([]byte(streams[0].Body), []byte(streams[1].Body), []byte(streams[2].Body))
	}
	f.Fuzz(func(t *testing.T, main, tables, data []byte) {
		file := extracttest.OLE(extracttest.Part{Name: "WordDocument", Body: string(main)},
			extracttest.Part{Name: "1Table", Body: string(tables)}, extracttest.Part{Name: "Data", Body: string(data)})
		format.Invariants(t, file)
	})
}

func BenchmarkRead(b *testing.B) { format.Benchmark(b, report(10), report(20000)) }
