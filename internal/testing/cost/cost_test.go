package cost

import (
	"runtime"
	"testing"
)

func TestOnlyLiveMemoryCounts(t *testing.T) {
	for _, c := range []struct {
		name   string
		kept   int // of 64 blocks of 1 MiB
		passes bool
	}{
		{"garbage is within the bound", 1, true},
		{"what is kept is over it", 64, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			err := Bounds{Memory: 16 << 20}.Check(func() {
				blocks := make([][]byte, c.kept)
				for i := range 64 {
					blocks[i%c.kept] = make([]byte, 1<<20)
					runtime.GC()
				}
				runtime.KeepAlive(blocks)
			})
			if (err == nil) != c.passes {
				t.Errorf("got %v", err)
			}
		})
	}
}
