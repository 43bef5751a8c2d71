package docread_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/budget"
)

func TestDirectoriesAreHeld(t *testing.T) {
	var parts []extracttest.Part
	for i := range 2000 {
		parts = append(parts, extracttest.Part{Name: fmt.Sprint("part", i), Body: "Alex"})
	}
	for name, body := range map[string][]byte{"zip": extracttest.Zip(parts...), "compound file": extracttest.OLE(parts...)} {
		got := extract(reader.WithLimits(docread.Limits{MaxMemoryBytes: 128 << 10}), body, docread.Request{})
		if got.Code != docread.CodeResourceExceeded || got.Form != docread.FormOpaque || !strings.Contains(got.Note, "memory") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestEachMemberGivesItsMemoryBack(t *testing.T) {
	var parts []extracttest.Part
	for i := range 300 {
		note := strings.Repeat("Robin ", 4000)
		parts = append(parts, extracttest.Part{Name: fmt.Sprint(i, ".rtf"), Body: `{\rtf1 Alex{\footnote ` + note + `}}`})
	}
	got := extract(reader.WithLimits(docread.Limits{MaxMemoryBytes: 1 << 20}), extracttest.Zip(parts...), docread.Request{})
	if got.Code != "" || len(got.Sections) != len(parts) {
		t.Errorf("got %d sections and %q", len(got.Sections), got.Note)
	}
}

// A nested extractor reads a zip with a Reader of its own, under the context that it was given.
type nested struct{ body []byte }

func (n nested) ExtractText(ctx context.Context, _ []byte, _ int) (string, error) {
	result, err := docread.New(nil).Extract(ctx, strings.NewReader(string(n.body)), docread.Request{})
	return result.Text, err
}

func TestWhatAnExtractorUnpacksCountsAgainstTheCall(t *testing.T) {
	r := docread.New(nested{extracttest.DOCX(numbered("Sam", 100)...)})
	for limit, code := range map[int64]docread.Code{1000: docread.CodeArchiveSizeExceeded, budget.Unlimited: ""} {
		if got := extract(r.WithLimits(docread.Limits{MaxUncompressedBytes: limit}), extracttest.PDF("a"), docread.Request{}); got.Code != code {
			t.Errorf("within %d bytes: got %q", limit, got.Code)
		}
	}
}
