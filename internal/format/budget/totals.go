package budget

import "sync/atomic"

// A resource is something that is counted over the whole call.
type resource int

const (
	memory resource = iota
	unpacked
	entries
	resources
)

// totals are the counts of one call. They are atomic because a PDF engine
// charges them from its own goroutine, even after it was abandoned.
type totals struct {
	limits Limits
	used   [resources]atomic.Int64
	outer  atomic.Pointer[totals] // of the call that this one is part of, or nil
}

func (t *totals) add(r resource, n int64) {
	for ; t != nil; t = t.outer.Load() {
		t.used[r].Add(n)
	}
}

func (t *totals) left(r resource) int64 {
	left := int64(Unlimited)
	for ; t != nil; t = t.outer.Load() {
		limit := [resources]int64{t.limits.Memory, t.limits.Unpacked, t.limits.Entries}[r]
		left = min(left, limit-t.used[r].Load())
	}
	return max(left, 0)
}
