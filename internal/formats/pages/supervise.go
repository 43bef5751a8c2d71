package pages

import (
	"context"
	"time"

	"github.com/docread/docread/internal/format/fault"
)

// extractorGrace is how long a call waits, past its deadline, for an extractor to notice.
const extractorGrace = 100 * time.Millisecond

// supervise runs an extractor so that neither a panic nor a hang of it reaches the caller.
func supervise(ctx context.Context, work func() error) error {
	return superviseEach(ctx, func(func(struct{}) bool) error { return work() }, nil)
}

// superviseEach is supervise for an extractor that yields values. They reach
// take on the caller's goroutine, until it returns false.
func superviseEach[T any](ctx context.Context, work func(yield func(T) bool) error, take func(T) bool) error {
	values, answers, over, done := make(chan T), make(chan bool), make(chan struct{}), make(chan error, 1)
	defer close(over)
	yield := func(value T) bool {
		select {
		case values <- value:
		case <-over:
			return false
		}
		select {
		case wanted := <-answers:
			return wanted
		case <-over:
			return false
		}
	}
	go func() {
		err := fault.ErrPanic
		defer func() { done <- err }()
		err = fault.Recover(func() error { return work(yield) })
	}()
	var late <-chan time.Time
	for wanted, ended := true, ctx.Done(); ; {
		select {
		case value := <-values:
			wanted = wanted && take(value)
			answers <- wanted
		case <-ended:
			ended, late = nil, time.After(extractorGrace)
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
