package main

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"strings"

	"github.com/pocketbase/dbx"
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

// take files one object of the inbox, unless it has changed since it was seen.
func (a *archive) take(ctx context.Context, key string, seen stamp) error {
	// One byte over the limit is enough for docread to call the file too large.
	sum, body, err := download(ctx, a.store, key, readLimits.MaxInputBytes+1)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if still, err := a.unchanged(ctx, key, seen); !still {
		return err
	}
	known, err := a.catalog.ids(ctx, dbx.HashExp{"sha256": sum})
	if err != nil {
		return err
	}
	if len(known) == 0 {
		d := &document{sha256: sum, size: seen.size, originalName: strings.TrimPrefix(key, inboxPrefix)}
		return a.admit(ctx, d, key, body)
	}

	d, err := a.settled(ctx, known[0])
	if err != nil {
		return err
	}
	kept, err := checksum(ctx, a.store, d.key)
	if err != nil {
		return err
	}
	if still, err := a.unchanged(ctx, key, seen); !still {
		return err // that move may have been this very object's
	}
	switch {
	case kept == sum:
		duplicate := event{kind: eventDuplicate, detail: key + " is the same as " + d.key, payload: payload{From: key, To: d.key}}
		if err := a.record(d, nil, duplicate); err != nil {
			return err
		}
		return a.store.remove(ctx, key)
	case d.status == statusPending: // moved back from pending/, to be read again
		d.size = seen.size
		return a.admit(ctx, d, key, body)
	}
	// The filed copy is gone, so this one takes its place, corrections and all.
	return a.move(ctx, d, key, d.key, nil, event{kind: eventReceived, detail: key, payload: payload{From: key}})
}

func (a *archive) unchanged(ctx context.Context, key string, seen stamp) (bool, error) {
	now, err := a.store.stat(ctx, key)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil && now == seen, err
}

// admit reads a document and moves it to files/ or to pending/.
func (a *archive) admit(ctx context.Context, d *document, key string, body []byte) error {
	v, err := a.classify(ctx, body)
	if err != nil {
		return err
	}
	if a.worthRetrying(v) {
		a.timeouts[d.sha256]++
		if a.timeouts[d.sha256] < timeoutTries {
			return v.Code
		}
	}
	delete(a.timeouts, d.sha256)
	wanted := v.key
	switch {
	case v.reason != "":
		d.status, d.reason, wanted = statusPending, v.reason, pendingKey(key)
	case d.status == statusPending: // only a correction leads out of pending
		d.reason, wanted = "save a correction to accept the name that the rules now give: "+v.key, pendingKey(key)
	default:
		d.status = statusProcessed
	}
	d.firstPage, d.extractor, d.note = v.page, v.Extractor, v.Note
	d.fields = values{}
	maps.Copy(d.fields, v.values)
	return a.move(ctx, d, key, wanted, &v.Text, event{
		kind:    eventClassified,
		detail:  strings.TrimSpace(key + " " + d.fields.String()),
		payload: payload{From: key, Fields: d.fields, Reason: d.reason},
	})
}
