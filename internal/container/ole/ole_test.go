package ole_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/doc"
	"github.com/docread/docread/internal/formats/msg"
	"github.com/docread/docread/internal/formats/ppt"
	"github.com/docread/docread/internal/formats/xls"
	"github.com/docread/docread/zipguard"
)

var roomy = zipguard.Limits{MaxEntries: 1000, MaxUncompressedBytes: 64 << 20}

func open(ctx context.Context, file []byte, limits zipguard.Limits) (*ole.File, error) {
	return ole.Open(within(ctx, limits), bytes.NewReader(file), int64(len(file)), known...)
}

var known = slices.Concat(doc.Streams, xls.Streams, ppt.Streams, msg.Streams)

func within(ctx context.Context, limits zipguard.Limits) *budget.Budget {
	return budget.New(ctx, budget.Limits{Memory: budget.DefaultMemory, Unpacked: limits.MaxUncompressedBytes, Entries: int64(limits.MaxEntries)})
}

func mustOpen(t *testing.T, file []byte, limits zipguard.Limits) *ole.File {
	t.Helper()
	f, err := open(t.Context(), file, limits)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func noise(n int) string {
	p := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{byte(n)}).Read(p)
	return string(p)
}

func TestStreamsReadBackAsBuilt(t *testing.T) {
	parts := []extracttest.Part{
		{Name: "empty"},
		{Name: "one mini sector", Body: noise(64)},
		{Name: "largest small", Body: noise(4095)},
		{Name: "smallest large", Body: noise(4096)},
		{Name: "Alex/Sam/Robin", Body: noise(700)},
		{Name: "Alex/\x05Zoë", Body: noise(9000)},
		{Name: "needs a DIFAT", Body: noise(16<<20 + 1)},
	}
	for name, file := range map[string][]byte{"version 3": extracttest.OLE(parts...), "version 4": extracttest.OLEVersion4(parts...)} {
		t.Run(name, func(t *testing.T) {
			f := mustOpen(t, file, roomy)
			for _, part := range parts {
				e := f.Root()
				for name := range strings.SplitSeq(part.Name, "/") {
					e = e.Find(strings.ToUpper(name))
				}
				if got, err := e.Bytes(math.MaxInt64); err != nil || string(got) != part.Body {
					t.Errorf("%q: %d bytes, %v; want %d", part.Name, len(got), err, len(part.Body))
				}
			}
		})
	}
}

func TestALongReadEndsWithTheContext(t *testing.T) {
	const size = 8 << 20
	file := extracttest.OLE(extracttest.Part{Name: "a", Body: noise(size)})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	f, err := ole.Open(within(ctx, roomy), cancelsAt{bytes.NewReader(file), size / 4, cancel}, int64(len(file)))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := f.Find("a").Bytes(size); len(got) < size/8 || len(got) > size/2 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

// cancelsAt is a file that cancels a context when the byte at an offset is read.
type cancelsAt struct {
	io.ReaderAt
	offset int64
	cancel context.CancelFunc
}

func (c cancelsAt) ReadAt(p []byte, offset int64) (int, error) {
	if offset <= c.offset && c.offset < offset+int64(len(p)) {
		c.cancel()
	}
	return c.ReaderAt.ReadAt(p, offset)
}
