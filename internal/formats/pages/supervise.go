package pages

import (
	"context"
	"time"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
)

// extractorGrace is how long a call waits, past its deadline, for an extractor to notice.
const extractorGrace = 100 * time.Millisecond

// supervise is Supervise for a PDF extractor.
func supervise(ctx context.Context, work func(relay format.Relay) error) error {
	return Supervise(ctx, extractorGrace, work)
}

// Supervise runs an extractor so that neither a panic nor a hang of it reaches
// the caller. What the extractor hands to relay runs on the caller's goroutine.
// Once ctx has ended, it waits for no longer than grace.
func Supervise(ctx context.Context, grace time.Duration, work func(relay format.Relay) error) error {
	tasks, finished, over, done := make(chan func()), make(chan struct{}), make(chan struct{}), make(chan error, 1)
	defer close(over)
	relay := func(task func()) bool {
		select {
		case tasks <- task:
		case <-over:
			return false
		}
		select {
		case <-finished:
			return true
		case <-over:
			return false
		}
	}
	go func() {
		err := fault.ErrPanic
		defer func() { done <- err }()
		err = fault.Recover(func() error { return work(relay) })
	}()
	var late <-chan time.Time
	for ended := ctx.Done(); ; {
		select {
		case task := <-tasks:
			task()
			finished <- struct{}{}
		case <-ended:
			ended, late = nil, time.After(grace)
		case <-late:
			return ctx.Err()
		case err := <-done:
			if err != nil && ctx.Err() != nil {
				return ctx.Err()
			}
			return err
		}
	}
}
