package readtest

import (
	"context"
	"math"
)

// A Context counts how often it is looked at, which measures the work that a
// budget was charged without a clock.
type Context struct {
	context.Context
	Looks int
	last  int // the last look at which it has not ended
}

// EndingAt returns a Context that is cancelled once it has been looked at so many times.
func EndingAt(looks int) *Context { return &Context{Context: context.Background(), last: looks} }

// Endless returns a Context that does not end.
func Endless() *Context { return EndingAt(math.MaxInt) }

// Err counts a look, and returns context.Canceled if c has ended.
func (c *Context) Err() error {
	c.Looks++
	if c.Looks > c.last {
		return context.Canceled
	}
	return nil
}
