package format_test

import (
	"context"
	"errors"
	"testing"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
)

// attach reads a document for each of the readers.
func attach(ctx context.Context, t *testing.T, o text.Options, readers ...func(*format.Env) error) (text.Output, *format.Nest) {
	t.Helper()
	env := format.NewEnv(text.NewBuilder(budget.New(ctx, budget.Limits{Memory: 1 << 20, Entries: 2}).Context(), o))
	env.Nest.Open = true
	for _, read := range readers {
		if err := env.Attach(format.Attachment{Name: "a", Document: func(*format.Env) format.Document { return format.Document{Read: read} }}); err != nil {
			t.Fatal(err)
		}
	}
	return env.Out.Finish(), env.Nest
}

func fares(env *format.Env) error {
	env.Out.String("Fares")
	return nil
}

func TestAPanicCostsOnlyItsAttachment(t *testing.T) {
	got, _ := attach(t.Context(), t, text.Options{}, func(*format.Env) error { panic("fault") }, fares)
	if len(got.Attachments) != 2 || !errors.Is(got.Attachments[0].Err, fault.ErrPanic) || got.Text != "[Attachment: a]\nFares" || got.Err != nil {
		t.Errorf("got %+v", got)
	}
}

func TestTheContextsEndInAnAttachmentEndsTheCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	got, _ := attach(ctx, t, text.Options{}, func(*format.Env) error {
		cancel()
		return ctx.Err()
	})
	if !errors.Is(got.Err, context.Canceled) {
		t.Errorf("got %+v", got)
	}
}

func TestEntriesDoNotRunOutBeyondTheLimit(t *testing.T) {
	for limit, exceeds := range map[int]bool{0: true, 30: false} {
		if _, nest := attach(t.Context(), t, text.Options{Limit: limit}, fares, fares, fares); (nest.Exceeded != nil) != exceeds {
			t.Errorf("limit %d: got %v", limit, nest.Exceeded)
		}
	}
}
