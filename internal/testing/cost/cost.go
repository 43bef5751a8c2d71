// Package cost measures from outside whether a reading kept to its limits, so
// that it also finds time and memory that the budget was never told of.
package cost

import (
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"
)

// tries is how often a bound must be passed to count. A busy machine delays a
// run now and then, and a collection takes what is allocated meanwhile for live.
const tries = 3

// Bounds are what one run may cost.
type Bounds struct {
	Time   time.Duration // not checked if zero
	Memory int64         // live at once, beyond what was live before
}

// Check runs work, and again where that is needed to be sure. It returns the
// bound that work passes. Nothing else may allocate much meanwhile.
func (b Bounds) Check(work func()) error {
	before := read("/gc/heap/allocs:bytes")
	took := timed(work)
	allocated := read("/gc/heap/allocs:bytes") - before
	for try := 1; b.Time > 0 && took > b.Time; try++ {
		if try == tries {
			return fmt.Errorf("took %v, where %v is allowed", took, b.Time)
		}
		took = timed(work)
	}
	// No more can have been live than was allocated, which spares most runs the slow measurement.
	for try, live := 0, allocated; live > b.Memory; try++ {
		if try == tries {
			return fmt.Errorf("held %d KiB, where %d is allowed", live>>10, b.Memory>>10)
		}
		live = peak(work)
	}
	return nil
}

func timed(work func()) time.Duration {
	started := time.Now()
	work()
	return time.Since(started)
}

// peak returns the most that the live heap grows by while work runs, as seen by one collection after another.
func peak(work func()) int64 {
	before := live()
	done, most := make(chan struct{}), make(chan int64, 1)
	go func() {
		seen := before
		for {
			select {
			case <-done:
				most <- seen
				return
			default:
				seen = max(seen, live())
			}
		}
	}()
	func() {
		defer close(done)
		work()
	}()
	return <-most - before
}

func live() int64 {
	runtime.GC()
	return read("/gc/heap/live:bytes")
}

func read(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
