// Package readtest checks what must hold of every format reader, whatever its input.
package readtest

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// A Read reads one fixed input into out. It may be called many times.
type Read func(ctx context.Context, out *text.Builder) error

// ZipLimits keep a fuzzed archive cheap.
var ZipLimits = zipguard.Limits{MaxEntries: 1000, MaxUncompressedBytes: 16 << 20}

// Render runs read with the given options. The reader's own error, if any,
// takes the place of Output.Err, unless the budget had stopped.
func Render(o text.Options, read Read) text.Output {
	return RenderWithin(budget.DefaultMemory, o, read)
}

// RenderWithin is Render under a limit on memory.
func RenderWithin(memory int64, o text.Options, read Read) text.Output {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	return render(ctx, memory, o, read)
}

func render(ctx context.Context, memory int64, o text.Options, read Read) text.Output {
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

// Clean fails the test unless s is clean text within limit that holds its sections.
func Clean(t *testing.T, s string, limit int, sections []text.Section) {
	t.Helper()
	if !IsClean(s, limit, sections) {
		t.Fatalf("text is unclean, over %d bytes, or out of step with its sections %+v: %q", limit, sections, s)
	}
}

// IsClean reports whether s is clean text within limit that holds its sections, in order.
func IsClean(s string, limit int, sections []text.Section) bool {
	start, end := 0, 0
	for _, section := range sections {
		if section.Start < start || section.Start < end && section.Path == "" || section.End < section.Start || section.End > len(s) || !utf8.ValidString(section.Name) {
			return false
		}
		start, end = section.Start, max(end, section.End)
	}
	unclean := func(r rune) bool {
		return unicode.IsControl(r) && r != '\t' && r != '\n' || r == '\u00ad' || r == '\ufeff'
	}
	return len(s) <= limit && utf8.ValidString(s) && !strings.ContainsFunc(s, unclean)
}
