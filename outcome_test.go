package docread

import (
	"context"
	"testing"

	"github.com/docread/docread/xmlguard"
)

func TestDamageDoesNotHideThatTheReadingWasCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	c := New(nil).newCall(ctx, Request{}, false)
	defer c.close()
	out := c.env.Out
	out.String("kept")
	cancel()
	out.Lost("a header", ctx.Err())
	if got := c.conclude(xmlguard.ErrInvalid); got.Code != CodeCanceled || got.Text != "kept" {
		t.Errorf("got %+v", got)
	}
}
