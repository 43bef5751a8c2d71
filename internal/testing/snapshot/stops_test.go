package snapshot

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/testing/rules"
)

// The fixtures reach most of each reader, so a rising limit refuses most of its allocations in turn.
func TestALimitOnMemoryOnlyEndsTheTextEarly(t *testing.T) {
	const enough = 2 << 20
	for _, f := range fixtures() {
		if f.engine != nil {
			continue
		}
		t.Run(f.name, func(t *testing.T) {
			reader := f.reader(t)
			whole, _ := reader.Extract(t.Context(), bytes.NewReader(f.file), f.request)
			for memory := int64(1); memory < enough; memory += 24 + memory/32 {
				got, _ := reader.WithLimits(docread.Limits{MaxMemoryBytes: memory}).Extract(t.Context(), bytes.NewReader(f.file), f.request)
				if err := rules.Check(reader, got, len(whole.Text)); err != nil {
					t.Fatalf("within %d bytes: %v", memory, err)
				}
				if reflect.DeepEqual(got, whole) {
					return
				}
				if got.Code != docread.CodeResourceExceeded || !strings.HasPrefix(whole.Text, got.Text) {
					t.Fatalf("within %d bytes: got %+v\nbut the whole is %+v", memory, got, whole)
				}
			}
			t.Errorf("%d bytes are not enough", enough)
		})
	}
}
