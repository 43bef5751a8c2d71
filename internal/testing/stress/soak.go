package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/testing/rules"
)

const (
	soakTimeout = 5 * time.Second
	soakLimit   = 1 << 20
	heapSamples = 10
	maxHeapRise = 32 << 20 // from the first half of the run to the second
)

// A task is a file, a request, and what a lone read made of them.
type task struct {
	document
	req  docread.Request
	want docread.Result
}

func isStopped(r docread.Result) bool {
	return r.Code == docread.CodeTimeout || r.Code == docread.CodeCanceled
}

// soak shares one Reader among goroutines that read the documents and damaged
// copies of them, and cancel some reads. Every result must be that of a lone
// read, which also shows that no pooled buffer carries text across documents.
func soak(reader *docread.Reader, documents []document, duration time.Duration, goroutines int) error {
	reader = reader.WithLimits(docread.Limits{Timeout: soakTimeout})
	var tasks []task
	for i, d := range documents {
		req := docread.Request{Name: d.name, Style: docread.Style(i % 2), Limit: soakLimit, Attachments: true}
		for _, body := range [][]byte{d.body, damaged(d.body, rand.New(rand.NewPCG(uint64(i), 0)))} {
			want, _ := reader.Extract(context.Background(), bytes.NewReader(body), req)
			tasks = append(tasks, task{document{d.name, body}, req, want})
		}
	}

	var reads, stopped, failures atomic.Int64
	var heaps []uint64
	before := settledGoroutines(0)
	for round := range heapSamples {
		var group sync.WaitGroup
		end := time.Now().Add(duration / heapSamples)
		for g := range goroutines {
			group.Go(func() {
				for random := rand.New(rand.NewPCG(uint64(round), uint64(g))); time.Now().Before(end); reads.Add(1) {
					t := &tasks[random.IntN(len(tasks))]
					got, err := t.try(reader, random)
					if isStopped(got) {
						stopped.Add(1)
					}
					if err != nil {
						failures.Add(1)
						log.Printf("%s: %v", t.name, err)
					}
				}
			})
		}
		group.Wait()
		heaps = append(heaps, liveHeap())
	}
	after := settledGoroutines(before)
	early, late := slices.Max(heaps[:heapSamples/2]), slices.Min(heaps[heapSamples/2:])
	if after > before || late > early+maxHeapRise {
		failures.Add(1)
	}
	runtime.KeepAlive(tasks)
	return verdict(int(failures.Load()), fmt.Sprintf("%d reads of %d inputs (%d stopped), goroutines %d to %d, live heap %d to %d MiB",
		reads.Load(), len(tasks), stopped.Load(), before, after, heaps[0]>>20, heaps[heapSamples-1]>>20))
}

func (t *task) try(reader *docread.Reader, random *rand.Rand) (docread.Result, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if random.IntN(4) == 0 {
		defer time.AfterFunc(time.Microsecond<<random.IntN(18), cancel).Stop()
	}
	var src io.Reader = bytes.NewReader(t.body)
	if random.IntN(4) == 0 {
		src = io.MultiReader(src) // as a stream
	}
	got, _ := reader.Extract(ctx, src, t.req)
	if !isStopped(got) && !isStopped(t.want) && !reflect.DeepEqual(got, t.want) {
		return got, fmt.Errorf("got %d bytes (%s), but a lone read %d (%s)", len(got.Text), got.Note, len(t.want.Text), t.want.Note)
	}
	return got, rules.Check(reader, got, soakLimit)
}

// settledGoroutines counts goroutines, giving any beyond those expected a few seconds to end.
func settledGoroutines(expected int) int {
	for i := 0; i < 30 && runtime.NumGoroutine() > expected; i++ {
		time.Sleep(100 * time.Millisecond)
	}
	return runtime.NumGoroutine()
}

func liveHeap() uint64 {
	runtime.GC()
	runtime.GC() // empties the pools
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
