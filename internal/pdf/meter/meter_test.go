package meter

import (
	"context"
	"errors"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

func TestMeter(t *testing.T) {
	const memory = 1000
	tests := []struct {
		name  string
		spend func(m *Meter, cancel func())
		want  error
	}{
		{"work runs out", func(m *Meter, _ func()) { m.Work(baseWork + 1) }, fault.ErrResource},
		{"a page of text earns more", func(m *Meter, _ func()) { m.EarnPage(); m.Work(baseWork + 1) }, nil},
		{"inflated bytes add up", func(m *Meter, _ func()) { m.Inflate(60); m.Inflate(60) }, fault.ErrResource},
		{"the cache counts as memory", func(m *Meter, _ func()) { m.Hold(memory); m.Cache.Hold(1) }, fault.ErrMemory},
		{"a dropped cache is free again", func(m *Meter, _ func()) { m.Cache.Hold(memory); m.Cache.ReleaseAll(); m.Hold(1) }, nil},
		{"a kept one is not", func(m *Meter, _ func()) { m.Cache.Hold(memory); m.KeepCache(); m.Cache.ReleaseAll(); m.Hold(1) }, fault.ErrMemory},
		{"the context is looked at", func(m *Meter, cancel func()) { cancel(); m.Work(1 << 20) }, context.Canceled},
		{"the first failure sticks", func(m *Meter, cancel func()) { cancel(); m.Work(1 << 20); m.Exceed("x"); m.EarnPage() }, context.Canceled},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			m := New(budget.New(ctx, budget.Limits{Memory: memory, Unpacked: 100}), 0)
			test.spend(m, cancel)
			if goesOn := m.Work(0); !errors.Is(m.Err(), test.want) || goesOn != (test.want == nil) {
				t.Errorf("got %v, %v; want %v", goesOn, m.Err(), test.want)
			}
		})
	}
}
