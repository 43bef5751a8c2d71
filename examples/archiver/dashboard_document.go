package main

import (
	"errors"
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"time"
)

type documentPage struct {
	summary
	OriginalName, SHA256 string
	Extractor, Note      string
	FirstPage            string
	Size                 int64
	IsPDF                bool
	StoreProblem         bool
	Inputs               []formField
	Changed              bool   // the inputs differ from the record
	NewName, Problem     string // one of them: what the inputs give
	Refusal              string // why the last request changed nothing
	HasNext              bool   // another document to review
	History              []historyEntry
}

// A formField is a field in the correction form.
type formField struct {
	Name, Value string
	Kind        kind
	Mandatory   bool
	Choices     []string // the only values
	Suggestions []string // those of other documents
}

type historyEntry struct {
	At           time.Time
	Kind, Detail string
}

func (d *dashboard) showDocument(w http.ResponseWriter, r *http.Request, doc *document) error {
	return d.renderDocument(w, r, doc, nil, "")
}

// renderDocument shows doc with changes in its form and, if they were refused, why.
func (d *dashboard) renderDocument(w http.ResponseWriter, r *http.Request, doc *document, changes values, refused string) error {
	page := documentPage{
		summary:      summarize(doc),
		OriginalName: doc.originalName,
		SHA256:       doc.sha256,
		Extractor:    doc.extractor,
		Note:         doc.note,
		FirstPage:    doc.firstPage,
		Size:         doc.size,
		Changed:      len(changes) > 0,
		Refusal:      refused,
	}
	file, err := d.openFile(r.Context(), doc)
	page.Missing = errors.Is(err, fs.ErrNotExist)
	if err == nil {
		page.IsPDF = file.isPDF
		file.Close()
	} else if !page.Missing { // the record is still worth showing
		d.log.Error("dashboard", "path", r.URL.Path, "error", err)
		page.StoreProblem = true
	}
	page.NewName, err = d.preview(r.Context(), doc.id, changes)
	if page.Problem, err = splitRefusal(err); err != nil {
		return err
	}
	if page.Inputs, err = d.inputs(r, doc, changes); err != nil {
		return err
	}
	next, err := d.catalog.nextToReview(r.Context(), doc.id)
	if err != nil {
		return err
	}
	page.HasNext = next != 0
	events, err := d.catalog.history(r.Context(), doc.id)
	if err != nil {
		return err
	}
	for _, e := range slices.Backward(events) {
		page.History = append(page.History, historyEntry{e.at.Local(), e.kind, e.detail})
	}
	code := http.StatusOK
	if refused != "" {
		code = http.StatusUnprocessableEntity
	}
	return d.render(w, r, code, "document", page)
}

// fieldNames lists the declared fields, then what an earlier config has left among stored.
func (d *dashboard) fieldNames(stored values) []string {
	names := slices.Clone(d.config.order)
	if len(d.config.templates) == 1 { // nothing to choose
		names = slices.DeleteFunc(names, func(name string) bool { return name == templateField })
	}
	for _, name := range slices.Sorted(maps.Keys(stored)) {
		names = including(names, name)
	}
	return names
}

func (d *dashboard) inputs(r *http.Request, doc *document, changes values) ([]formField, error) {
	var inputs []formField
	for _, name := range d.fieldNames(doc.fields) {
		f := d.config.fields[name]
		in := formField{Name: name, Value: doc.fields[name], Kind: f.kind, Mandatory: f.mandatory}
		if typed, changed := changes[name]; changed {
			in.Value = typed
		}
		switch {
		case name == templateField:
			in.Choices = including(slices.Sorted(maps.Keys(d.config.templates)), in.Value)
		case f.kind == kindBool:
			in.Choices = including([]string{"true", "false"}, in.Value)
		case f.kind == kindString:
			var err error
			if in.Suggestions, err = d.catalog.fieldValues(r.Context(), name); err != nil {
				return nil, err
			}
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}
