package pages

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
)

// readLarge reads a file that is too large to be loaded, with an engine that does only work.
func readLarge(ctx context.Context, t *testing.T, work func(*os.File, *format.PDFHost) error) (*format.Input, error) {
	f, err := os.Create(filepath.Join(t.TempDir(), "large.pdf"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = f.Close() })
	if err := f.Truncate(maxLoadedBytes + 1); err != nil {
		t.Fatal(err)
	}
	env := format.NewEnv(text.NewBuilder(ctx, text.Options{MaxBytes: 100}))
	env.PDF = &format.PDFEngine{InPlace: true, Pages: func(ctx context.Context, body []byte, _ format.PageRequest, _ func(format.Page) bool) error {
		return work(f, format.PDFHostOf(ctx, body))
	}}
	in := format.FromSource(env.Budget, f, 2*maxLoadedBytes)
	return in, Read(env, in)
}

func TestAnAbandonedEngineCannotReachTheSource(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		returned, late := make(chan struct{}), make(chan [2]error)
		in, err := readLarge(ctx, t, func(_ *os.File, host *format.PDFHost) error {
			<-returned
			_, errRead := host.ReadAt(make([]byte, 1), 0)
			_, errLoad := host.Bytes()
			late <- [2]error{errRead, errLoad}
			return nil
		})
		close(returned)
		// Had they reached the Input, its budget would have told of the deadline.
		if got := <-late; !errors.Is(err, context.DeadlineExceeded) || got != [2]error{context.Canceled, context.Canceled} || !in.InPlace() {
			t.Errorf("the call gave %v, and the engine got %v", err, got)
		}
	})
}

func TestAFailureOfTheSourceIsReportedAsSuch(t *testing.T) {
	in, err := readLarge(t.Context(), t, func(f *os.File, host *format.PDFHost) error {
		_ = f.Close()
		_, err := host.ReadAt(make([]byte, 1), 0)
		return err
	})
	if !errors.Is(err, fault.ErrSource) || !errors.Is(in.Failure(), os.ErrClosed) {
		t.Errorf("got %v and %v", err, in.Failure())
	}
}
