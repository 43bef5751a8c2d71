// Package meter adds to a call's budget what is particular to PDF: an allowance
// of work, and a cache that can be dropped.
package meter

import (
	"fmt"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// The allowance grows with the file, so that a long document fits, and a short
// one that loops ends well before the deadline.
const (
	baseWork            = 256 << 20
	workPerFileByte     = 64
	workPerInflatedByte = 4
	workPerPageOfText   = 1 << 20
)

// The cache is full at this size, or when less than roomPerCached times its size is free.
const (
	maxCachedBytes = 48 << 20
	roomPerCached  = 3
)

// A Meter belongs to one reading of one file. Time, memory and the reason for
// stopping are those of its Budget.
type Meter struct {
	*budget.Budget
	// Cache is the scope that holds what can be loaded again.
	Cache *budget.Budget

	allowance int64
}

// New returns the Meter of a file of the given size.
func New(b *budget.Budget, size int) *Meter {
	return &Meter{Budget: b, Cache: b.Scope(), allowance: baseWork + workPerFileByte*int64(size)}
}

// Exceed ends the reading because the named bound was passed.
func (m *Meter) Exceed(bound string) {
	if m.Err() == nil {
		m.Stop(fmt.Errorf("pdf: %s: %w", bound, fault.ErrResource))
	}
}

// Work charges n units to the allowance and the Budget, and reports whether the reading may go on.
func (m *Meter) Work(n int) bool {
	m.allowance -= int64(n)
	if m.allowance < 0 {
		m.Exceed("too much work")
		return false
	}
	return m.Budget.Work(n)
}

// EarnPage extends the allowance after a page that gave text.
func (m *Meter) EarnPage() { m.allowance += workPerPageOfText }

// Inflate charges n bytes that a filter wrote, and reports whether the reading may go on.
func (m *Meter) Inflate(n int) bool {
	if left := m.UnpackedLeft(); int64(n) > left {
		m.Exceed("too many inflated bytes")
		n = int(left)
	}
	m.Unpack(n)
	m.allowance += (workPerInflatedByte - 1) * int64(n) // less the work of writing them
	return m.Err() == nil
}

// CacheFull reports whether the cache should be dropped, and not grow by choice.
func (m *Meter) CacheFull() bool { return m.Cache.Held() > min(maxCachedBytes, m.Room()/roomPerCached) }

// KeepCache holds what is in the cache for the rest of the reading, and starts an empty one.
func (m *Meter) KeepCache() { m.Cache = m.Scope() }
