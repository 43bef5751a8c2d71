package main

import (
	"context"
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/pocketbase/dbx"
)

// How version 1 wrote an event's detail.
const fieldPattern = `([^\s=]+)=("(?:[^"\\]|\\.)*")`

var (
	oneField       = regexp.MustCompile(fieldPattern)
	receivedDetail = regexp.MustCompile(`(?s)^(.*?)((?: ` + fieldPattern + `)*)$`)
	movedDetail    = regexp.MustCompile(`(?s)^(.*?) -> ((?:files|pending)/.*?)(?:: (.*))?$`)
)

// upgradeEvents gives the events of version 1 their payloads and kinds, and
// from then on keeps events as they are.
func upgradeEvents(tx dbx.Builder) error {
	var rows []struct {
		ID, Kind, Detail string
		First            bool
	}
	err := tx.NewQuery(`SELECT id, kind, detail, number = min(number) OVER (PARTITION BY document) AS first FROM document_events`).All(&rows)
	if err != nil {
		return err
	}
	for _, row := range rows {
		kind, p := parseEvent(row.Kind, row.Detail, row.First)
		encoded, err := json.Marshal(p)
		if err != nil {
			return err
		}
		_, err = tx.Update(eventsCollection, dbx.Params{"kind": kind, "payload": string(encoded)}, dbx.HashExp{"id": row.ID}).Execute()
		if err != nil {
			return err
		}
	}
	_, err = tx.NewQuery(`
		CREATE TRIGGER events_no_update BEFORE UPDATE ON document_events
		BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;
		CREATE TRIGGER events_no_delete BEFORE DELETE ON document_events
		BEGIN SELECT RAISE(ABORT, 'events are append-only'); END`).Execute()
	return err
}

// parseEvent reads the facts in a detail. first tells a document's first event.
func parseEvent(kind, detail string, first bool) (string, payload) {
	switch kind {
	case eventReceived:
		parts := receivedDetail.FindStringSubmatch(detail)
		if first || parts[2] != "" { // otherwise it may have been restored unread
			kind = eventClassified
		}
		return kind, payload{From: parts[1], Fields: parseFields(parts[2])}
	case stateFiled, statePending:
		if parts := movedDetail.FindStringSubmatch(detail); parts != nil {
			return eventMoved, payload{From: parts[1], To: parts[2], Reason: parts[3]}
		}
	case eventCorrected:
		return kind, payload{Changes: parseFields(detail)}
	case eventDuplicate:
		from, to, _ := strings.Cut(detail, " is the same as ")
		return kind, payload{From: from, To: to}
	case eventRenamed:
		return kind, payload{From: strings.TrimSuffix(detail, " was taken")}
	case eventMissing:
		return kind, payload{From: strings.TrimSuffix(detail, " was removed or replaced before it was moved")}
	}
	return kind, payload{}
}

// parseFields is the reverse of values.String.
func parseFields(text string) values {
	fields := values{}
	for _, pair := range oneField.FindAllStringSubmatch(text, -1) {
		if value, err := strconv.Unquote(pair[2]); err == nil {
			fields[pair[1]] = value
		}
	}
	return fields
}

// upgradeText indexes again the rows that hold a script without spaces.
func upgradeText(tx dbx.Builder) error {
	var ids []int64
	if err := tx.NewQuery(`SELECT rowid FROM document_text`).Column(&ids); err != nil {
		return err
	}
	for _, id := range ids {
		var labels, text string
		err := tx.Select("labels", "text").From("document_text").Where(dbx.HashExp{"rowid": id}).Row(&labels, &text)
		if err == nil && (strings.ContainsFunc(labels, unspaced) || strings.ContainsFunc(text, unspaced)) {
			err = index(tx, id, labels, &text)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// measure gives a document of version 1 the size and the first page that it lacks.
func (a *archive) measure(ctx context.Context, id int64) error {
	ctx, cancel := context.WithTimeout(ctx, taskTimeout)
	defer cancel()
	d, err := a.catalog.document(ctx, id)
	if err != nil {
		return err
	}
	v, err := a.reread(ctx, d)
	if err != nil {
		return err
	}
	if a.worthRetrying(v) {
		return v.Code
	}
	return a.exclusively(ctx, func(ctx context.Context) error {
		d, err := a.catalog.document(ctx, id) // it may have changed during the reading
		if err != nil || d.size > 0 {
			return err
		}
		seen, err := a.store.stat(ctx, d.key)
		if err != nil {
			return err
		}
		d.size, d.firstPage = seen.size, v.page
		return a.catalog.save(d, nil)
	})
}
