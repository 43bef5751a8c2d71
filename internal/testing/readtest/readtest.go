// Package readtest checks what must hold of every format reader, whatever its input.
package readtest

import (
	"context"
	"errors"
	"flag"
	"runtime/metrics"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// A Read reads one fixed input into out. It may be called many times.
type Read func(ctx context.Context, out *text.Builder) error

// What reading a small input may cost before that counts as a fault.
const (
	maxText       = 256 << 10
	maxDuration   = 5 * time.Second
	maxAllocation = 128 << 20
)

// ZipLimits keep a fuzzed archive cheap.
var ZipLimits = zipguard.Limits{MaxEntries: 1000, MaxUncompressedBytes: 16 << 20}

var sentinels = []error{
	fault.ErrMalformed, fault.ErrEncrypted, fault.ErrResource, fault.ErrMemory, fault.ErrUnsupported,
	zipguard.ErrInvalid, zipguard.ErrEntries, zipguard.ErrSize,
	xmlguard.ErrDoctype, xmlguard.ErrInvalid, xmlguard.ErrLimit,
}

// Render runs read with the given options. The reader's own error, if any,
// takes the place of Output.Err, unless the budget had stopped.
func Render(o text.Options, read Read) text.Output {
	return RenderWithin(budget.DefaultMemory, o, read)
}

// RenderWithin is Render under a limit on memory.
func RenderWithin(memory int64, o text.Options, read Read) text.Output {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	b := budget.New(ctx, budget.Limits{Memory: memory, Unpacked: 512 << 20, Entries: 1 << 20})
	out := text.NewBuilder(b.Context(), o)
	err := read(b.Context(), out)
	stopped := b.Err()
	output := out.Finish()
	if err != nil && (stopped == nil || !errors.Is(output.Err, stopped)) {
		output.Err = err
	}
	return output
}

// Env returns the Env for reading into out. Its dispatcher knows no format.
func Env(out *text.Builder) *format.Env {
	env := format.NewEnv(out)
	env.Open = func(*format.Env, *format.Input) format.Document { return format.Document{Err: fault.ErrUnsupported} }
	return env
}

// Restrict uses up the budget of out, which Render made, but for what limits allow.
func Restrict(out *text.Builder, limits zipguard.Limits) *budget.Budget {
	b := budget.Of(out)
	b.Unpack(int(max(b.UnpackedLeft()-limits.MaxUncompressedBytes, 0)))
	b.List(max(b.EntriesLeft()-limits.MaxEntries, 0))
	return b
}

// Invariants is the body of a fuzz target. In both rendered styles, read must
// be quick and frugal, give clean text within the limit and a known error, and
// its pieces must join to the whole. It recovers from no panic.
func Invariants(t *testing.T, read Read) {
	t.Helper()
	for _, style := range []text.Style{text.StylePlain, text.StyleMarkdown} {
		var whole text.Output
		Cheap(t, func() { whole = Render(text.Options{Style: style, MaxBytes: maxText}, read) })
		Clean(t, whole.Text, maxText, whole.Sections)
		if whole.Err != nil && !slices.ContainsFunc(sentinels, func(s error) bool { return errors.Is(whole.Err, s) }) {
			t.Fatalf("the error has no code: %v", whole.Err)
		}
		if len(whole.Text) <= utf8.UTFMax {
			continue
		}
		limit := max(len(whole.Text)/2, utf8.UTFMax)
		first := Render(text.Options{Style: style, Limit: limit, MaxBytes: maxText}, read)
		Clean(t, first.Text, limit, first.Sections)
		rest := Render(text.Options{Style: style, Offset: first.Next, MaxBytes: maxText}, read)
		Clean(t, rest.Text, maxText, rest.Sections)
		if !first.Truncated || first.Text+rest.Text != whole.Text {
			t.Fatalf("style %d: pieces %q and %q do not join to %q", style, first.Text, rest.Text, whole.Text)
		}
	}
}

// Cheap fails the test if work takes far more time or memory than a small input can justify.
func Cheap(t *testing.T, work func()) {
	t.Helper()
	before, started := allocated(), time.Now()
	work()
	if took := time.Since(started); fuzzing() && took > maxDuration {
		t.Fatalf("took %v", took)
	}
	if bytes := allocated() - before; bytes > maxAllocation {
		t.Fatalf("allocated %d MiB", bytes>>20)
	}
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// Clean fails the test unless s is clean text within limit that holds its sections.
func Clean(t *testing.T, s string, limit int, sections []text.Section) {
	t.Helper()
	if !IsClean(s, limit, sections) {
		t.Fatalf("text is unclean, over %d bytes, or out of step with its sections %+v: %q", limit, sections, s)
	}
}

// IsClean reports whether s is clean text within limit that holds its sections, in order.
func IsClean(s string, limit int, sections []text.Section) bool {
	end := 0
	for _, section := range sections {
		if section.Start < end || section.End < section.Start || section.End > len(s) || !utf8.ValidString(section.Name) {
			return false
		}
		end = section.End
	}
	unclean := func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' || r == '\u00ad' || r == '\ufeff' }
	return len(s) <= limit && utf8.ValidString(s) && !strings.ContainsFunc(s, unclean)
}

// fuzzing reports whether this process is a fuzz worker. Only there is time a
// fault: ordinary tests must pass on a busy machine.
func fuzzing() bool {
	worker := flag.Lookup("test.fuzzworker")
	return worker != nil && worker.Value.String() == "true"
}
