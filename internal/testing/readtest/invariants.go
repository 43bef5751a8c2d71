package readtest

import (
	"context"
	"errors"
	"flag"
	"hash/crc32"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/cost"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// The small limits under which a fuzzed input is read.
const (
	SmallMemory = 4 << 20
	SmallText   = 256 << 10

	smallTimeout = 200 * time.Millisecond
)

// What a reading may take beyond its limits: the time until the next look at the
// context, in code that the fuzzer slows down; and the input, the text and fixed buffers.
const (
	overrun    = 300 * time.Millisecond
	fixedBytes = 12 << 20
)

// SmallTimeout returns the deadline for a fuzzed input. Only a fuzz worker gets a
// short one, since ordinary tests must pass on a busy machine.
func SmallTimeout() time.Duration {
	if fuzzing() {
		return smallTimeout
	}
	return time.Minute
}

// SmallBudget returns a budget with the small limits, for a part of a reader that is fuzzed by itself.
func SmallBudget(t *testing.T) *budget.Budget {
	ctx, cancel := context.WithTimeout(t.Context(), SmallTimeout())
	t.Cleanup(cancel)
	return budget.New(ctx, budget.Limits{Memory: SmallMemory, Unpacked: SmallMemory})
}

func fuzzing() bool {
	worker := flag.Lookup("test.fuzzworker")
	return worker != nil && worker.Value.String() == "true"
}

// Cheap fails the test unless work, which may be called several times, stays
// within SmallTimeout and SmallMemory.
func Cheap(t *testing.T, work func()) {
	t.Helper()
	bounds := cost.Bounds{Memory: SmallMemory + fixedBytes}
	if fuzzing() {
		bounds.Time = smallTimeout + overrun
	}
	if err := bounds.Check(work); err != nil {
		t.Fatal(err)
	}
}

var sentinels = []error{
	fault.ErrMalformed, fault.ErrEncrypted, fault.ErrResource, fault.ErrUnsupported,
	zipguard.ErrInvalid, zipguard.ErrEntries, zipguard.ErrSize,
	xmlguard.ErrDoctype, xmlguard.ErrInvalid, xmlguard.ErrLimit,
}

// Invariants is the body of a fuzz target. In both rendered styles, read must
// stay within small limits, give clean text and a known error, and its pieces
// must join to the whole. Wherever its budget stops, it must give the start of
// the same text. It recovers from no panic.
func Invariants(t *testing.T, read Read) {
	t.Helper()
	for _, style := range []text.Style{text.StylePlain, text.StyleMarkdown} {
		options := text.Options{Style: style, MaxBytes: SmallText}
		var whole text.Output
		Cheap(t, func() {
			ctx, cancel := context.WithTimeout(t.Context(), SmallTimeout())
			defer cancel()
			whole = render(ctx, SmallMemory, options, read)
		})
		Clean(t, whole.Text, SmallText, whole.Sections)
		if errors.Is(whole.Err, fault.ErrMemory) || errors.Is(whole.Err, context.DeadlineExceeded) {
			return
		}
		if whole.Err != nil && !slices.ContainsFunc(sentinels, func(s error) bool { return errors.Is(whole.Err, s) }) {
			t.Fatalf("the error has no code: %v", whole.Err)
		}
		checkPieces(t, options, read, whole)
		if style == text.StylePlain {
			checkStops(t, options, read, whole)
		}
	}
}

func checkPieces(t *testing.T, options text.Options, read Read, whole text.Output) {
	t.Helper()
	if len(whole.Text) <= utf8.UTFMax {
		return
	}
	options.Limit = max(len(whole.Text)/2, utf8.UTFMax)
	first := Render(options, read)
	Clean(t, first.Text, options.Limit, first.Sections)
	options.Offset, options.Limit = first.Next, 0
	rest := Render(options, read)
	Clean(t, rest.Text, SmallText, rest.Sections)
	if !first.Truncated || first.Text+rest.Text != whole.Text {
		t.Fatalf("style %d: pieces %q and %q do not join to %q", options.Style, first.Text, rest.Text, whole.Text)
	}
}

// checkStops stops the budget once for memory and once for time, at points that
// vary with the text. A small input would otherwise never meet a refusal.
func checkStops(t *testing.T, options text.Options, read Read, whole text.Output) {
	t.Helper()
	point := crc32.ChecksumIEEE([]byte(whole.Text))
	for _, stop := range []struct {
		err error
		got text.Output
	}{
		{fault.ErrMemory, RenderWithin(int64(point>>8)%(512<<(point%8)), options, read)},
		{context.Canceled, render(EndingAt(int(point%32)), budget.DefaultMemory, options, read)},
	} {
		if !strings.HasPrefix(whole.Text, stop.got.Text) || stop.got.Text != whole.Text && !errors.Is(stop.got.Err, stop.err) {
			t.Fatalf("stopped by %v: got %q and %v, but the whole is %q", stop.err, stop.got.Text, stop.got.Err, whole.Text)
		}
	}
}
