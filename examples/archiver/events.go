package main

import (
	"context"
	"strconv"
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/core"
)

// The kinds of event, and what their payloads hold.
const (
	eventClassified = "classified" // from, to, fields, reason
	eventMoved      = "moved"      // from, to, reason
	eventCorrected  = "corrected"  // from, to, changes, previous, fields
	eventValidated  = "validated"  // by
	eventReceived   = "received"   // from, to: it replaces a filed copy that was gone
	eventRenamed    = "renamed"    // from, to: its name was taken before it arrived
	eventMissing    = "missing"    // from
	eventDuplicate  = "duplicate"  // from, which was removed, is the same as to
)

// An event is a record of document_events.
type event struct {
	at      time.Time
	kind    string
	detail  string // one line for people
	payload payload
}

// A payload is an event's facts, for programs.
type payload struct {
	From     string `json:"from,omitempty"` // a key of the store
	To       string `json:"to,omitempty"`
	Fields   values `json:"fields,omitempty"`   // all of them, afterwards
	Changes  values `json:"changes,omitempty"`  // as they were asked for; "" deletes
	Previous values `json:"previous,omitempty"` // all fields before
	Reason   string `json:"reason,omitempty"`   // why the document is pending
	By       string `json:"by,omitempty"`       // approval or correction
}

// word is what the commands print for the event's kind. Scripts look for these.
func (e event) word() string {
	switch {
	case e.kind == eventClassified:
		return eventReceived
	case e.kind == eventMoved && e.payload.Reason != "":
		return statePending
	case e.kind == eventMoved:
		return stateFiled
	}
	return e.kind
}

func appendEvent(tx core.App, documentID string, e event) error {
	r, err := newRecord(tx, eventsCollection)
	if err != nil {
		return err
	}
	r.Set("document", documentID)
	r.Set("kind", e.kind)
	r.Set("detail", e.detail)
	r.Set("payload", e.payload)
	return tx.SaveNoValidate(r)
}

// history returns a document's events, oldest first.
func (c *catalog) history(ctx context.Context, id int64) ([]event, error) {
	var records []*core.Record
	err := c.app.RecordQuery(eventsCollection).Where(dbx.HashExp{"document": strconv.FormatInt(id, 10)}).
		OrderBy("number").WithContext(ctx).All(&records)
	if err != nil {
		return nil, err
	}
	events := make([]event, len(records))
	for i, r := range records {
		events[i] = event{at: r.GetDateTime("created").Time(), kind: r.GetString("kind"), detail: r.GetString("detail")}
		if err := r.UnmarshalJSONField("payload", &events[i].payload); err != nil {
			return nil, err
		}
	}
	return events, nil
}
