package budget

import (
	"context"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/docread/docread/internal/format/fault"
)

func within(t *testing.T, memory int64) *Budget {
	return New(t.Context(), Limits{Memory: memory, Unpacked: 100, Entries: 10})
}

func TestWorkNoticesTheContextAfterAFixedAmount(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	b := New(ctx, Limits{Memory: 100})
	for range 3 * workBetweenLooks / Step {
		if !b.Work(Step) {
			t.Fatal("stopped while the context lives")
		}
	}
	cancel()
	if !b.Overdue() || b.Err() != nil {
		t.Errorf("Overdue is %v and left the error %v", b.Overdue(), b.Err())
	}
	done := 0
	for done <= workBetweenLooks && b.Work(Step) {
		done += Step
	}
	if done > workBetweenLooks || !errors.Is(b.Err(), context.Canceled) {
		t.Errorf("went on for %d units, with %v", done, b.Err())
	}
	if b.Work(0) || b.Hold(1) {
		t.Error("went on after it had stopped")
	}
}

func TestARefusalStopsForGood(t *testing.T) {
	for name, size := range map[string]int64{"one byte too many": 41, "a size that overflowed": -1, "the largest size": math.MaxInt64} {
		t.Run(name, func(t *testing.T) {
			b := within(t, 100)
			if !b.Hold(60) || b.Scope().Hold(size) || b.Room() != 40 {
				t.Errorf("%d bytes are left", b.Room())
			}
			b.ReleaseAll()
			if b.Hold(1) || b.Work(1) || !errors.Is(b.Check(), fault.ErrMemory) {
				t.Errorf("went on, with %v", b.Err())
			}
		})
	}
}

func TestMemoryIsGivenBack(t *testing.T) {
	for _, c := range []struct {
		name string
		use  func(b *Budget)
		room int64
	}{
		{"a scope gives back only its own", func(b *Budget) {
			scope := b.Scope()
			scope.Hold(30)
			b.Hold(10)
			scope.Release(99)
		}, 90},
		{"a mark covers a forgotten scope", func(b *Budget) {
			b.Hold(10)
			mark, scope := b.Held(), b.Scope()
			scope.Hold(30)
			b.ReleaseTo(mark)
		}, 90},
		{"a mark above what is held takes nothing", func(b *Budget) {
			b.Hold(10)
			b.ReleaseTo(30)
		}, 90},
		{"what is kept outlives its document", func(b *Budget) {
			b.Keep(20)
			b.ReleaseAll()
		}, 80},
		{"a slice is held by its capacity", func(b *Budget) {
			s, _ := Make[uint32](b, 5)
			Make[uint16](b, 5)
			Free(b, &s)
		}, 90},
	} {
		t.Run(c.name, func(t *testing.T) {
			b := within(t, 100)
			c.use(b)
			if b.Room() != c.room || b.Err() != nil {
				t.Errorf("%d bytes are left, with %v; want %d", b.Room(), b.Err(), c.room)
			}
		})
	}
}

func TestAGrowingSliceIsHeldAndRefusedUnchanged(t *testing.T) {
	const limit = 4 << 20
	b := within(t, limit)
	var s []uint64
	copies := 0
	for before := 0; Append(b, &s, uint64(len(s))); before = cap(s) {
		if cap(s) != before {
			copies++
		}
		if b.Held() != 8*int64(cap(s)) {
			t.Fatalf("%d bytes are held for a capacity of %d", b.Held(), cap(s))
		}
	}
	if 8*len(s) < limit/2 || s[len(s)-1] != uint64(len(s)-1) || copies > 20 || !errors.Is(b.Err(), fault.ErrMemory) {
		t.Errorf("%d values after %d copies, with %v", len(s), copies, b.Err())
	}
}

func TestALargeSliceGrowsByHalf(t *testing.T) {
	const size = 2 << 20
	b := within(t, Unlimited)
	s, _ := Make[byte](b, size)
	if !Grow(b, &s, 1) || cap(s) != size+size/2 {
		t.Errorf("grew to %d bytes", cap(s))
	}
}

func TestWhatDoesNotFitIsRefused(t *testing.T) {
	var m map[int32]int32
	for name, allocate := range map[string]func(*Budget) bool{
		"a value":                  func(b *Budget) bool { return Alloc[[61]byte](b) != nil },
		"a string":                 func(b *Budget) bool { return b.String(make([]byte, 61)) != "" },
		"the first slots of a map": func(b *Budget) bool { return Put(b, &m, 1, 1) || m != nil },
	} {
		if b := within(t, 60); allocate(b) || !errors.Is(b.Err(), fault.ErrMemory) {
			t.Errorf("%s: got %v", name, b.Err())
		}
	}
}

func TestImpossibleSizesAreRefused(t *testing.T) {
	var s []uint64
	for name, allocate := range map[string]func(*Budget) bool{
		"a negative length":             func(b *Budget) bool { _, ok := Make[byte](b, -1); return ok },
		"a size that overflows":         func(b *Budget) bool { _, ok := Make[uint64](b, int64(math.MaxInt64/4)); return ok },
		"one that wraps to a few bytes": func(b *Budget) bool { _, ok := Make[uint64](b, int64(1<<61+1)); return ok },
		"a negative one that does":      func(b *Budget) bool { _, ok := Make[uint64](b, int64(1-1<<61)); return ok },
		"a growth that would shorten":   func(b *Budget) bool { return Grow(b, &[]byte{1, 2}, -1) },
		"a negative growth":             func(b *Budget) bool { return Grow(b, &s, -1) },
		"a growth that overflows":       func(b *Budget) bool { return Grow(b, &s, math.MaxInt) },
	} {
		if b := within(t, Unlimited); allocate(b) || !errors.Is(b.Err(), fault.ErrMemory) {
			t.Errorf("%s: got %v", name, b.Err())
		}
	}
}

func TestAMapIsHeldByItsKeys(t *testing.T) {
	b := within(t, 1000)
	var m map[int32]int32
	for i := range int32(100) {
		Put(b, &m, 0, i)
	}
	if b.Err() != nil || m[0] != 99 {
		t.Fatalf("one key gave %v and %v", m, b.Err())
	}
	for i := range int32(100) {
		Put(b, &m, i, i)
	}
	if len(m) < 10 || len(m) > 1000/8 || b.Err() == nil {
		t.Errorf("%d keys gave %v", len(m), b.Err())
	}
}

func TestBudgetsOnOtherGoroutinesCountAgainstTheCall(t *testing.T) {
	call := within(t, 100)
	if From(call.Context(), 0) != call || From(call.Shared(), 0) == call {
		t.Fatal("only Context may carry the Budget itself")
	}
	var group sync.WaitGroup
	for range 4 {
		ctx := call.Shared()
		group.Go(func() {
			b := New(ctx, Limits{Memory: 20, Unpacked: Unlimited, Entries: Unlimited})
			defer b.Close()
			b.Unpack(20)
			b.List(2)
			if !b.Hold(20) || b.Hold(1) {
				t.Error("its own limit does not hold")
			}
		})
	}
	group.Wait()
	if call.Room() != 100 || call.UnpackedLeft() != 20 || call.EntriesLeft() != 2 || call.Err() != nil {
		t.Errorf("left: %d, %d and %d, with %v", call.Room(), call.UnpackedLeft(), call.EntriesLeft(), call.Err())
	}
	if New(call.Shared(), Limits{Memory: Unlimited}).Hold(101) {
		t.Error("the call's limit does not hold")
	}
}

func TestAReaderEndsWithItsBudget(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	n, err := io.Copy(io.Discard, New(ctx, Limits{}).Reader(strings.NewReader(strings.Repeat("x", 4*workBetweenLooks))))
	if n > 2*workBetweenLooks || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d bytes and %v", n, err)
	}
}

func TestASortEndsSoonAfterItsBudget(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	compared := 0
	slices.SortFunc(rand.New(rand.NewPCG(1, 2)).Perm(100_000), Comparing(New(ctx, Limits{}), func(x, y int) int {
		compared++
		return x - y
	}))
	if compared == 0 || compared > workBetweenLooks/Step {
		t.Errorf("compared %d times", compared)
	}
}

func TestALateCloseGivesNothingBackTwice(t *testing.T) {
	outer := within(t, 100)
	call := New(outer.Shared(), Limits{Memory: 100})
	abandoned := New(call.Shared(), Limits{Memory: 100})
	outer.Hold(50)
	abandoned.Hold(30)
	call.Close()
	abandoned.Close()
	if outer.Room() != 50 {
		t.Errorf("%d bytes are left", outer.Room())
	}
}

func TestLentRoomIsHeldUntilItIsOutgrown(t *testing.T) {
	b := From(t.Context(), 1<<10)
	var room [4]int64
	list := Lend(b, room[:])
	Append(b, &list, 1, 2, 3, 4)
	if room[3] != 4 || b.Held() != 32 {
		t.Errorf("the room has %v, and %d bytes are held", room, b.Held())
	}
	Append(b, &list, 5)
	Free(b, &list)
	if b.Held() != 0 {
		t.Errorf("%d bytes stay held", b.Held())
	}
	if Lend(b, make([]byte, 2<<10)) != nil {
		t.Error("room beyond the limit is lent")
	}
}
