package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/pocketbase/dbx"
)

// move records that d goes from source to wanted, or to a numbered name beside
// it, and only then touches the store. The payload of why gains that name.
func (a *archive) move(ctx context.Context, d *document, source, wanted string, text *string, why event, more ...event) error {
	key, err := a.freeKey(ctx, d, source, wanted)
	if err != nil {
		return err
	}
	d.key, d.source, d.missing = key, source, false
	if key == source {
		d.source = ""
	}
	why.payload.To = key
	if err := a.record(d, text, append([]event{why}, more...)...); err != nil {
		return err
	}
	return a.finishMove(ctx, d)
}

// freeKey returns the first name that neither the store nor another record
// holds. A document's present place is free to itself.
func (a *archive) freeKey(ctx context.Context, d *document, present, wanted string) (string, error) {
	for n := 1; n <= maxNameNumber; n++ {
		key := numbered(wanted, n)
		others, err := a.catalog.ids(ctx, dbx.And(dbx.HashExp{"key": key}, dbx.Not(dbx.HashExp{"number": d.id})))
		if err != nil {
			return "", err
		}
		if len(others) > 0 {
			continue
		}
		if key == present {
			return key, nil
		}
		if err := vacant(ctx, a.store, key); !errors.Is(err, fs.ErrExist) {
			return key, err
		}
	}
	return "", fmt.Errorf("%s: every number is taken", wanted)
}

// finishMove copies, verifies and deletes. It judges by the bytes in the store
// what is left to do, so it can start again after a stop at any point.
func (a *archive) finishMove(ctx context.Context, d *document) error {
	if d.source == "" {
		return nil
	}
	atKey, err := checksum(ctx, a.store, d.key)
	if err != nil {
		return err
	}
	if atKey != d.sha256 {
		atSource, err := checksum(ctx, a.store, d.source)
		switch {
		case err != nil:
			return err
		case atSource != d.sha256:
			gone := event{kind: eventMissing, detail: d.source + " was removed or replaced before it was moved", payload: payload{From: d.source}}
			d.source, d.missing = "", true
			return a.record(d, nil, gone)
		case atKey != "":
			return a.move(ctx, d, d.source, d.key, nil, event{kind: eventRenamed, detail: d.key + " was taken", payload: payload{From: d.key}})
		}
		if err := a.copyVerified(ctx, d); err != nil {
			return err
		}
	}
	// A scanner may have reused the name for its next document.
	if atSource, err := checksum(ctx, a.store, d.source); err != nil {
		return err
	} else if atSource == d.sha256 {
		if err := a.store.remove(ctx, d.source); err != nil {
			return err
		}
	}
	moved := event{
		kind:    eventMoved,
		detail:  strings.TrimSuffix(d.source+" -> "+d.key+": "+d.reason, ": "),
		payload: payload{From: d.source, To: d.key, Reason: d.reason},
	}
	d.source = ""
	return a.record(d, nil, moved)
}

func (a *archive) copyVerified(ctx context.Context, d *document) error {
	if err := a.store.copy(ctx, d.source, d.key); err != nil {
		return err
	}
	copied, err := checksum(ctx, a.store, d.key)
	if err != nil || copied == d.sha256 {
		return err
	}
	// Someone may have written over the copy. It goes only if the source, which has then changed, holds the same.
	atSource, err := checksum(ctx, a.store, d.source)
	if err == nil && copied != "" && atSource == copied {
		err = a.store.remove(ctx, d.key)
	}
	return errors.Join(fmt.Errorf("%s does not hold what was copied there", d.key), err)
}
