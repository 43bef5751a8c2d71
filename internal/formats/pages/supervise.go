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
	done := make(chan error, 1)
	go func() {
		err := fault.ErrPanic
		defer func() { done <- err }()
		err = fault.Recover(work)
	}()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case err = <-done:
		case <-time.After(extractorGrace):
			return ctx.Err()
		}
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}
