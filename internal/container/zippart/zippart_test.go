package zippart_test

import (
	"bytes"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/container/zippart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/zipguard"
)

func TestPeek(t *testing.T) {
	file := extracttest.Zip(extracttest.Part{Name: "a", Body: "Alex and Sam"})
	archive, err := zipguard.Open(t.Context(), bytes.NewReader(file), int64(len(file)), readtest.ZipLimits)
	if err != nil {
		t.Fatal(err)
	}
	b := budget.Of(archive)
	for _, tt := range []struct {
		name, part string
		n          int64
		want       string
	}{
		{"the start", "a", 4, "Alex"},
		{"no more than there is", "a", 1 << 30, "Alex and Sam"},
		{"nothing of a missing part", "b", 4, ""},
	} {
		before, held := b.Held(), 0
		got := zippart.Peek(archive.Find(tt.part), tt.n, func(head []byte) string {
			held = int(b.Held() - before)
			return string(head)
		})
		if got != tt.want || held != len(tt.want) || b.Held() != before {
			t.Errorf("%s: got %q with %d bytes held, and %d afterwards", tt.name, got, held, b.Held()-before)
		}
	}
}
