package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/pocketbase/dbx"
)

// unfinishedExtensions are those of downloads and uploads in progress.
var unfinishedExtensions = []string{".part", ".partial", ".filepart", ".crdownload", ".tmp"}

// A poller looks at the inbox again and again. Every piece of work is a named
// task that backs off by itself, so one bad object does not hold up the rest.
type poller struct {
	*archive
	interval time.Duration
	listings int
	previous map[string]stamp // the last listing
	listedAt time.Time
	measured int64    // the last document of version 1 that was tried
	waiting  []string // the keys that it found new, changed or empty
	empty    []string // those of them that were empty before too
	failures map[string]failure
}

type failure struct {
	tries   int
	retryAt time.Time
	err     error
}

// run polls until ctx ends if watch is set. Otherwise it stops after the second
// listing, once every task has succeeded or used up its tries.
func (p *poller) run(ctx context.Context, watch bool) error {
	for {
		p.poll(ctx)
		if !watch && p.finished() {
			break
		}
		select {
		case <-ctx.Done():
			if watch {
				return nil
			}
			return ctx.Err()
		case <-time.After(p.interval):
		}
	}
	for _, key := range p.waiting {
		p.log.Info("left in the inbox: empty or still changing", "key", key)
	}
	var err error
	for _, task := range slices.Sorted(maps.Keys(p.failures)) {
		err = errors.Join(err, fmt.Errorf("%s: %w", oneLine(task), p.failures[task].err))
	}
	return errors.Join(err, ctx.Err())
}

// follow polls at once and at each tick, until ctx ends.
func (p *poller) follow(ctx context.Context, ticks <-chan struct{}) {
	var reported []string
	for ctx.Err() == nil {
		// After a listing that was late, objects have had no time to change.
		if time.Since(p.listedAt) >= p.interval*3/4 {
			p.poll(ctx)
			reported = p.reportEmpty(reported)
		}
		select {
		case <-ctx.Done():
		case <-ticks:
		}
	}
}

// reportEmpty logs the files that stay empty, unless it has before, and returns them all.
func (p *poller) reportEmpty(before []string) []string {
	for _, key := range p.empty {
		if _, known := slices.BinarySearch(before, key); !known {
			p.log.Info("left in the inbox: empty", "key", key)
		}
	}
	return p.empty
}

func (p *poller) finished() bool {
	for _, f := range p.failures {
		if f.tries < onceTries {
			return false
		}
	}
	return p.listings >= 2 || len(p.failures) > 0
}

// poll finishes interrupted moves, then takes the objects that hold still.
func (p *poller) poll(ctx context.Context) {
	earlier := p.failures
	p.failures = map[string]failure{} // a task that is gone is forgotten
	attempt := func(task string, do func(context.Context) error) bool {
		return p.attempt(ctx, task, earlier[task], do)
	}
	attemptLocked := func(task string, do func(context.Context) error) bool {
		return attempt(task, func(ctx context.Context) error { return p.exclusively(ctx, do) })
	}

	var moving []*document
	var listing map[string]stamp
	listed := attemptLocked("list the inbox", func(ctx context.Context) (err error) {
		err = p.catalog.each(ctx, dbx.NewExp("source <> ''"), func(d *document) { moving = append(moving, d) })
		if err == nil {
			listing, err = p.store.list(ctx, inboxPrefix)
		}
		return err
	})
	if !listed {
		return
	}
	p.listedAt = time.Now()
	for _, d := range moving {
		delete(listing, d.source)
		attemptLocked("move "+d.source, func(ctx context.Context) error {
			_, err := p.settled(ctx, d.id) // another process may have been faster
			return err
		})
	}
	p.waiting, p.empty = nil, nil
	for _, key := range slices.Sorted(maps.Keys(listing)) {
		switch seen := listing[key]; {
		case ignored(key):
		case seen != p.previous[key]:
			p.waiting = append(p.waiting, key)
		case seen.size == 0:
			p.waiting, p.empty = append(p.waiting, key), append(p.empty, key)
		default:
			attempt("take "+key, func(ctx context.Context) error { return p.take(ctx, key, seen) })
		}
	}
	p.previous = listing
	p.listings++
	p.measureSome(ctx)
}

// measureSome completes a few documents of version 1, so that the inbox never
// waits long for them. One that fails is left to the next process.
func (p *poller) measureSome(ctx context.Context) {
	ids, err := p.catalog.ids(ctx, dbx.And(dbx.NewExp("size = 0"), numberAbove(p.measured)))
	if err != nil {
		return // the next listing reports it
	}
	start := time.Now()
	for _, id := range ids {
		if time.Since(start) > measureTime || ctx.Err() != nil {
			return
		}
		p.measured = id
		_ = p.measure(ctx, id)
	}
}

// attempt runs a task unless it is backing off, and reports whether it succeeded.
func (p *poller) attempt(ctx context.Context, task string, last failure, do func(context.Context) error) bool {
	if time.Now().Before(last.retryAt) {
		p.failures[task] = last
		return false
	}
	err := do(ctx)
	if err != nil && ctx.Err() == nil {
		wait := backoff(p.interval, last.tries)
		p.failures[task] = failure{last.tries + 1, time.Now().Add(wait), err}
		p.log.Warn("failed", "task", task, "error", err, "backoff", wait)
	}
	return err == nil
}

// backoff doubles with every earlier failure.
func backoff(wait time.Duration, failures int) time.Duration {
	for ; failures > 0 && wait < maxBackoff; failures-- {
		wait *= 2
	}
	return min(wait, maxBackoff)
}

// ignored reports hidden files, unfinished ones and S3's folder markers.
func ignored(key string) bool {
	return strings.Contains(key, "/.") || strings.HasSuffix(key, "/") ||
		slices.Contains(unfinishedExtensions, strings.ToLower(path.Ext(key)))
}
