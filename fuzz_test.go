package docread_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/testing/readtest"
)

// checkFile holds any file to the package's rules. A panic that the Reader
// recovers from breaks one of them.
func checkFile(t *testing.T, body []byte, req docread.Request) {
	t.Helper()
	limits := docread.Limits{MaxTextBytes: readtest.SmallText, MaxUncompressedBytes: 16 << 20}
	fuzzed := reader.WithLimits(limits)
	limits.MaxMemoryBytes, limits.Timeout = readtest.SmallMemory, readtest.SmallTimeout()
	var whole docread.Result
	readtest.Cheap(t, func() { whole = extract(reader.WithLimits(limits), body, req) })
	obeysTheRules(t, whole, readtest.SmallText)
	if len(whole.Text) <= utf8.UTFMax || whole.Code == docread.CodeTimeout || strings.Contains(whole.Note, "more memory") {
		return
	}
	req.Limit = max(len(whole.Text)/2, utf8.UTFMax)
	first := extract(fuzzed, body, req)
	obeysTheRules(t, first, req.Limit)
	req.Offset, req.Limit = first.Next, 0
	if rest := extract(fuzzed, body, req); first.Text+rest.Text != whole.Text {
		t.Fatalf("%q and %q do not join to %q", first.Text, rest.Text, whole.Text)
	}
}

func fuzzRequest(choice uint8) docread.Request {
	names := []string{"", "a.csv", "a.html", "a.eml", "a.md", "a.txt"}
	return docread.Request{Style: styles[choice%3], Section: int(choice / 3 % 3), Name: names[int(choice/9)%len(names)]}
}

// FuzzReader mutates whole files.
func FuzzReader(f *testing.F) {
	for i, format := range formats {
		f.Add(format.build("Alex rows", "Sam steers"), uint8(i))
	}
	f.Fuzz(func(t *testing.T, body []byte, choice uint8) { checkFile(t, body, fuzzRequest(choice)) })
}

// FuzzPart mutates any one part of a valid archive, which checksums hide from FuzzReader.
func FuzzPart(f *testing.F) {
	type slot struct {
		parts []extracttest.Part
		index int
	}
	var slots []slot
	for _, format := range formats {
		if body := format.build("Alex rows", "Sam steers"); string(body[:2]) == "PK" {
			parts := extracttest.Unzip(body)
			for i, part := range parts {
				f.Add([]byte(part.Body), uint8(len(slots)), uint8(i))
				slots = append(slots, slot{parts, i})
			}
		}
	}
	f.Fuzz(func(t *testing.T, content []byte, which, choice uint8) {
		s := slots[int(which)%len(slots)]
		parts := append([]extracttest.Part(nil), s.parts...)
		parts[s.index].Body = string(content)
		checkFile(t, extracttest.Zip(parts...), fuzzRequest(choice))
	})
}
