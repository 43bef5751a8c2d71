package xmlguard_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/xmlguard"
)

// afterLongTag is a tag just long enough to widen the buffer to 2 MiB, then many short ones.
var afterLongTag = `<a b="` + strings.Repeat("x", 1<<20) + `">` + strings.Repeat("<c/>", 1<<20) + "</a>"

func TestAWidenedBufferDoesNotPutOffTheContext(t *testing.T) {
	for name, passed := range map[string]int{"what was read with the long tag": 0, "what is read later": 1 << 19} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			s := xmlguard.NewScanner(budget.From(ctx, budget.Unlimited).Reader(strings.NewReader(afterLongTag)))
			defer s.Close()
			s.NextChild(0)
			for range passed {
				s.NextChild(1)
			}
			cancel()
			bytes := 0
			for s.NextChild(1) {
				bytes += len("<c/>")
			}
			if bytes > 192<<10 || !errors.Is(s.Err(), context.Canceled) {
				t.Errorf("scanned %d more bytes, with %v", bytes, s.Err())
			}
		})
	}
}

func TestWhatAScannerKeepsIsHeldUntilClose(t *testing.T) {
	deep := strings.Repeat("<"+strings.Repeat("n", 1000)+">", 500)
	for _, c := range []struct {
		name, document string
		memory         int64
		err            error
	}{
		{"a long tag that fits", afterLongTag, 4 << 20, nil},
		{"a long tag that does not", afterLongTag, 1 << 20, fault.ErrMemory},
		{"the names of open elements", deep, 256 << 10, fault.ErrMemory},
		{"attributes", "<a" + strings.Repeat(` b=""`, 4000) + "/>", 32 << 10, fault.ErrMemory},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := budget.From(t.Context(), c.memory)
			s := xmlguard.NewScanner(b.Reader(strings.NewReader(c.document)))
			s.NextChild(0)
			s.Skip()
			err := s.Err()
			s.Close()
			if !errors.Is(err, c.err) || b.Held() != 0 {
				t.Errorf("got %v, with %d bytes still held", err, b.Held())
			}
		})
	}
}
