package budget

import (
	"context"
	"io"
)

// The released constructors of the Builder and the guards take a context or a
// source and nothing else, so those carry the Budget to them.

type contextKey struct{}

// A carried value is what a context holds under contextKey.
type carried struct {
	budget *Budget // nil if the context may be used on another goroutine
	totals *totals
}

// Context returns b's context, from which From gets b. It must stay on b's goroutine.
func (b *Budget) Context() context.Context {
	return context.WithValue(b.ctx, contextKey{}, carried{b, b.totals})
}

// Shared returns b's context for code that is not ours, or runs on another
// goroutine. A Budget that is made from it counts against b's limits too.
func (b *Budget) Shared() context.Context {
	return context.WithValue(b.ctx, contextKey{}, carried{nil, b.totals})
}

// From returns the Budget whose Context is ctx. For any other context it
// returns a new one, which limits memory alone.
func From(ctx context.Context, memory int64) *Budget {
	if c, _ := ctx.Value(contextKey{}).(carried); c.budget != nil {
		return c.budget
	}
	return New(ctx, Limits{Memory: memory, Unpacked: Unlimited, Entries: Unlimited})
}

func totalsIn(ctx context.Context) *totals {
	c, _ := ctx.Value(contextKey{}).(carried)
	return c.totals
}

// A Link ties a value to a Budget. A public type that embeds one under an
// unexported name is a Holder, and exports nothing more by it.
type Link struct{ to *Budget }

// Link returns a Link to b.
func (b *Budget) Link() Link { return Link{b} }

func (l Link) linkedBudget() *Budget { return l.to }

// A Holder is a value that charges a Budget: a Builder, a tape, an archive or
// the reader of one of its entries.
type Holder interface{ linkedBudget() *Budget }

// Of returns the Budget that h charges.
func Of(h Holder) *Budget { return h.linkedBudget() }

// Reader returns src as a Holder, through which an XML scanner finds b. It
// charges the work of each byte, and fails once b has stopped.
func (b *Budget) Reader(src io.Reader) io.Reader { return &reader{b.Link(), src} }

type reader struct {
	Link
	src io.Reader
}

func (r *reader) Read(p []byte) (int, error) {
	if !r.to.Work(Step) {
		return 0, r.to.err
	}
	n, err := r.src.Read(p)
	r.to.Work(n)
	return n, err
}
