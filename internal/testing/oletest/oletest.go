// Package oletest runs the readers of formats that live in compound files, for their tests.
package oletest

import (
	"bytes"
	"context"
	"errors"
	"testing"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// A Format is the entry point of a reader.
type Format func(*format.Env, *ole.File) error

var roomy = zipguard.Limits{MaxEntries: 100, MaxUncompressedBytes: 512 << 20}

// Open opens a compound file within limits, for a reading that readtest.Render runs.
func Open(out *text.Builder, file []byte, limits zipguard.Limits) (*ole.File, error) {
	return ole.Open(readtest.Restrict(out, limits), bytes.NewReader(file), int64(len(file)))
}

// WithPassword returns the reader with a password in its Env.
func (read Format) WithPassword(password string) Format {
	return func(env *format.Env, f *ole.File) error {
		env.Password = password
		return read(env, f)
	}
}

// Within returns a reading of file that may read budget bytes.
func (read Format) Within(budget int, file []byte) readtest.Read {
	return func(_ context.Context, out *text.Builder) error {
		f, err := Open(out, file, zipguard.Limits{MaxEntries: roomy.MaxEntries, MaxUncompressedBytes: int64(budget)})
		if err != nil {
			return err
		}
		return read(readtest.Env(out), f)
	}
}

// Render reads file with the given options and ample limits.
func (read Format) Render(file []byte, o text.Options) text.Output {
	return readtest.Render(o, read.Within(int(roomy.MaxUncompressedBytes), file))
}

// inMemory is a source that package ole looks at in place.
type inMemory struct {
	*bytes.Reader
	file []byte
}

func (m inMemory) InMemory() []byte { return m.file }

// checkInMemory fails the test unless file reads the same in place as when it is copied, and stays as it is.
func (read Format) checkInMemory(t *testing.T, file []byte) {
	t.Helper()
	options, seen := text.Options{Style: text.StyleMarkdown, MaxBytes: readtest.SmallText}, bytes.Clone(file)
	limits := zipguard.Limits{MaxEntries: roomy.MaxEntries, MaxUncompressedBytes: readtest.ZipLimits.MaxUncompressedBytes}
	want := readtest.Render(options, read.Within(int(limits.MaxUncompressedBytes), file))
	got := readtest.Render(options, func(_ context.Context, out *text.Builder) error {
		f, err := ole.Open(readtest.Restrict(out, limits), inMemory{bytes.NewReader(seen), seen}, int64(len(seen)))
		if err != nil {
			return err
		}
		return read(readtest.Env(out), f)
	})
	if got.Text != want.Text || !errors.Is(got.Err, want.Err) || !bytes.Equal(seen, file) {
		t.Errorf("in memory: got %q, %v; want %q, %v, and the file unchanged", got.Text, got.Err, want.Text, want.Err)
	}
}

// CheckText fails the test unless file reads as plain, and as markdown if that is not empty.
func (read Format) CheckText(t *testing.T, file []byte, plain, markdown string) {
	t.Helper()
	if got := read.Render(file, text.Options{}); got.Text != plain || got.Err != nil {
		t.Errorf("got %q, %v\nwant %q", got.Text, got.Err, plain)
	}
	if got := read.Render(file, text.Options{Style: text.StyleMarkdown}); markdown != "" && got.Text != markdown {
		t.Errorf("got Markdown %q\nwant %q", got.Text, markdown)
	}
	read.checkInMemory(t, file)
}

// CheckOutcome fails the test unless file gives the plain text and the error.
func (read Format) CheckOutcome(t *testing.T, file []byte, plain string, err error) {
	t.Helper()
	if got := read.Render(file, text.Options{}); got.Text != plain || !errors.Is(got.Err, err) {
		t.Errorf("got %q, %v; want %q, %v", got.Text, got.Err, plain, err)
	}
	read.checkInMemory(t, file)
}

// Invariants is the body of a fuzz target.
func (read Format) Invariants(t *testing.T, file []byte) {
	t.Helper()
	readtest.Invariants(t, read.Within(int(readtest.ZipLimits.MaxUncompressedBytes), file))
	read.checkInMemory(t, file)
}

// CheckBudget fails the test unless the first 64 KiB of file's text can be read
// within budget bytes, while reading it all ends there with the text so far.
func (read Format) CheckBudget(t *testing.T, budget int, file []byte) {
	t.Helper()
	const limit = 64 << 10
	if got := readtest.Render(text.Options{Limit: limit}, read.Within(budget, file)); got.Err != nil || !got.Truncated {
		t.Errorf("the start gave %d bytes and %v", len(got.Text), got.Err)
	}
	if got := readtest.Render(text.Options{}, read.Within(budget, file)); !errors.Is(got.Err, zipguard.ErrSize) || len(got.Text) < limit {
		t.Errorf("the whole gave %d bytes and %v", len(got.Text), got.Err)
	}
}

// CheckCancel fails the test unless reading file gives the error of a context that has ended.
func (read Format) CheckCancel(t *testing.T, file []byte) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	env := readtest.Env(text.NewBuilder(ctx, text.Options{}))
	f, err := ole.Open(env.Budget, bytes.NewReader(file), int64(len(file)))
	cancel()
	if err != nil {
		t.Fatal(err)
	}
	if err := read(env, f); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Benchmark measures a small file, and a large one in both styles and under a limit.
func (read Format) Benchmark(b *testing.B, small, large []byte) {
	run := func(name string, file []byte, o text.Options) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(file)))
			b.ReportAllocs()
			for b.Loop() {
				read.Render(file, o)
			}
		})
	}
	run("small", small, text.Options{})
	run("large", large, text.Options{})
	run("large in Markdown", large, text.Options{Style: text.StyleMarkdown})
	run("first 64 KiB", large, text.Options{Limit: 64 << 10})
}
