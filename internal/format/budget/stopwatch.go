package budget

import (
	"context"
	"sync"
	"time"
)

// A Stopwatch is a context with a timeout that can be paused. Pause and Resume
// alternate, on one goroutine.
type Stopwatch struct {
	context.Context //nolint:containedctx // it is one
	done            chan struct{}
	detach          func() bool

	timer   *time.Timer
	left    time.Duration
	resumed time.Time

	mutex sync.Mutex
	err   error
}

// NewStopwatch returns a running Stopwatch that ends with parent, or after it has run for timeout.
func NewStopwatch(parent context.Context, timeout time.Duration) *Stopwatch {
	s := &Stopwatch{Context: parent, done: make(chan struct{}), left: timeout, resumed: time.Now()}
	s.detach = context.AfterFunc(parent, func() { s.end(parent.Err()) })
	s.timer = time.AfterFunc(timeout, func() { s.end(context.DeadlineExceeded) })
	return s
}

// Pause stops the time.
func (s *Stopwatch) Pause() {
	s.timer.Stop()
	s.left -= time.Since(s.resumed)
}

// Resume lets the time go on.
func (s *Stopwatch) Resume() {
	s.resumed = time.Now()
	if s.left <= 0 {
		s.end(context.DeadlineExceeded)
		return
	}
	s.timer.Reset(s.left)
}

// Cancel ends s, and releases what it holds.
func (s *Stopwatch) Cancel() {
	s.detach()
	s.timer.Stop()
	s.end(context.Canceled)
}

// Done implements context.Context.
func (s *Stopwatch) Done() <-chan struct{} { return s.done }

// Err implements context.Context.
func (s *Stopwatch) Err() error {
	s.end(s.Context.Err())
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.err
}

// end gives s its error, unless it has one or err is nil.
func (s *Stopwatch) end(err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.err == nil && err != nil {
		s.err = err
		close(s.done)
	}
}
