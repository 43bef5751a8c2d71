package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"strings"

	"github.com/gofrs/flock"

	"github.com/docread/docread"
)

// An archive files the objects of a store and keeps the record of it.
type archive struct {
	*classifier
	catalog  *catalog
	store    store
	lock     *flock.Flock
	log      *slog.Logger
	timeouts map[string]int // readings that ran out of time, by SHA-256
}

// exclusively runs do while no other process changes the archive. The system
// frees the lock of a process that is killed.
func (a *archive) exclusively(ctx context.Context, do func(context.Context) error) error {
	if _, err := a.lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	return errors.Join(do(ctx), a.lock.Unlock())
}

// record saves d with an event, and logs it.
func (a *archive) record(ctx context.Context, d *document, text *string, kind, detail string) error {
	if err := a.catalog.save(ctx, d, text, event{kind: kind, detail: detail}); err != nil {
		return err
	}
	if kind != eventReceived { // its outcome follows at once
		a.log.Info(kind, "id", d.id, "detail", detail)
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
	known, err := a.catalog.documents(ctx, "sha256 = ?", sum)
	if err != nil {
		return err
	}
	if len(known) == 0 {
		d := &document{sha256: sum, originalName: strings.TrimPrefix(key, inboxPrefix)}
		return a.admit(ctx, d, key, body)
	}

	d := &known[0]
	if err := a.finishMove(ctx, d); err != nil {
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
		if err := a.record(ctx, d, nil, eventDuplicate, key+" is the same as "+d.key); err != nil {
			return err
		}
		return a.store.remove(ctx, key)
	case d.reason != "": // moved back from pending/, to be tried again
		return a.admit(ctx, d, key, body)
	}
	// The filed copy is gone, so this one takes its place, corrections and all.
	return a.move(ctx, d, key, d.key, nil, event{kind: eventReceived, detail: key})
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
	if v.Code == docread.CodeTimeout {
		a.timeouts[d.sha256]++
		if a.timeouts[d.sha256] < timeoutTries {
			return v.Code
		}
	}
	delete(a.timeouts, d.sha256)
	d.reason, d.extractor, d.note = v.reason, v.Extractor, v.Note
	d.fields = values{}
	maps.Copy(d.fields, v.values)
	received := event{kind: eventReceived, detail: strings.TrimSpace(key + " " + d.fields.String())}
	return a.move(ctx, d, key, cmp.Or(v.key, pendingKey(key)), &v.Text, received)
}

// correct changes fields, where an empty value deletes one, and files the
// document again. It changes nothing unless the result is valid.
func (a *archive) correct(ctx context.Context, id int64, changes values) (*document, error) {
	d, err := a.catalog.document(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := a.finishMove(ctx, d); err != nil {
		return nil, err
	}
	for name, text := range changes {
		if _, set := d.fields[name]; text == "" && (set || a.config.fields[name].kind != "") {
			delete(d.fields, name)
		} else if d.fields[name], err = a.config.normalize(name, text); err != nil {
			return nil, fmt.Errorf("nothing changed: %s: %w", name, err)
		}
	}
	wanted, err := a.config.destination(d.fields)
	if err != nil {
		return nil, fmt.Errorf("nothing changed: %w", err)
	}
	if kept, err := checksum(ctx, a.store, d.key); err != nil {
		return nil, err
	} else if kept != d.sha256 {
		return nil, fmt.Errorf("nothing changed: %s is missing or altered in the store", d.key)
	}
	d.reason = ""
	return d, a.move(ctx, d, d.key, wanted, nil, event{kind: eventCorrected, detail: changes.String()})
}
