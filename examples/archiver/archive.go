package main

import (
	"context"
	"log/slog"
)

// An archive files the objects of a store and keeps the record of it.
type archive struct {
	*classifier
	catalog  *catalog
	store    store
	log      *slog.Logger
	timeouts map[string]int // readings that ran out of time, by SHA-256
}

// exclusively runs do while no other goroutine or process changes the archive.
func (a *archive) exclusively(ctx context.Context, do func(context.Context) error) error {
	return a.catalog.locked(ctx, func() error {
		ctx, cancel := context.WithTimeout(ctx, taskTimeout)
		defer cancel()
		return do(ctx)
	})
}

// record saves d with events, and logs them.
func (a *archive) record(d *document, text *string, events ...event) error {
	if err := a.catalog.save(d, text, events...); err != nil {
		return err
	}
	for _, e := range events {
		if e.word() != eventReceived { // its outcome follows at once
			a.log.Info(e.word(), "id", d.id, "detail", e.detail)
		}
	}
	return nil
}
