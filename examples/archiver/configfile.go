package main

import (
	"encoding/json"

	"github.com/tailscale/hujson"
)

// A configFile is a config as it is written. config.schema.json is generated
// from these types, and their descriptions are what an editor shows.
type configFile struct {
	Schema    string       `json:"$schema,omitempty" jsonschema_description:"Where an editor finds this schema. The archiver ignores it."`
	Fields    fieldList    `json:"fields,omitempty" jsonschema_description:"What is known of a document: a list, or an object by name."`
	Rules     []ruleEntry  `json:"rules,omitempty" jsonschema_description:"Every rule runs, in order, and sees what earlier rules have set."`
	Templates templateList `json:"templates" jsonschema_description:"Paths beneath files/, such as {company}/{date:yyyy}/{title}.pdf. The field template chooses one, else default is used."`
}

type fieldEntry struct {
	Name string `json:"name" jsonschema_description:"Letters, digits and _. A string named date is written as yyyy-mm-dd in a file's name."`
	fieldDetails
}

type fieldDetails struct {
	Type      kind     `json:"type" jsonschema_description:"What the field holds. bool and boolean are the same."`
	Mandatory bool     `json:"mandatory,omitempty" jsonschema_description:"A document without this field waits in pending/."`
	Formats   []string `json:"formats,omitempty" jsonschema_description:"More ways to write a date, each spelling 2 January 2006, such as 01/02/2006."`
}

type ruleEntry struct {
	Name   *string        `json:"name,omitempty" jsonschema_description:"A label for explain and for reasons."`
	When   *string        `json:"when,omitempty" jsonschema_description:"A condition in expr, over firstPageText, firstMatch(regex) and the fields. Unless it holds, the rest is skipped."`
	Set    assignmentList `json:"set,omitempty" jsonschema_description:"Assignments: a list, or an object by field. Each sees the ones before it."`
	Delete []string       `json:"delete,omitempty" jsonschema_description:"Fields to unset, after the assignments."`
	Rules  []ruleEntry    `json:"rules,omitempty" jsonschema_description:"Further rules, which run if this one's condition holds."`
}

type assignmentEntry struct {
	Field string `json:"field" jsonschema_description:"The name of a declared field."`
	assignmentDetails
}

type assignmentDetails struct {
	Value *scalar `json:"value,omitempty" jsonschema:"oneof_required=value" jsonschema_description:"A constant of the field's type."`
	Eval  *string `json:"eval,omitempty" jsonschema:"oneof_required=eval" jsonschema_description:"An expression. An empty result leaves the field as it was."`
}

type (
	fieldList      []fieldEntry
	assignmentList []assignmentEntry
	templateList   map[string]string
	// A scalar is a string, or a number or a boolean as it is written: 12.50 keeps its zero.
	scalar string
)

func (s *scalar) UnmarshalJSON(data []byte) error { //nolint:unparam // json.Unmarshaler prescribes it
	*s = scalar(hujson.Literal(data).String())
	return nil
}

func (l *fieldList) UnmarshalJSON(data []byte) (err error) {
	*l, err = decodeEntries(data, func(key string) fieldEntry { return fieldEntry{Name: key} })
	return err
}

func (l *assignmentList) UnmarshalJSON(data []byte) (err error) {
	*l, err = decodeEntries(data, func(key string) assignmentEntry { return assignmentEntry{Field: key} })
	return err
}

// decodeEntries reads a list, or in the order written an object whose keys name the entries.
func decodeEntries[T any](data []byte, named func(key string) T) (entries []T, err error) {
	parsed, err := hujson.Parse(data)
	if err != nil {
		return nil, err
	}
	object, ok := parsed.Value.(*hujson.Object)
	if !ok {
		decodeWhatFits(data, &entries)
		return entries, nil
	}
	for _, m := range object.Members {
		entry := named(keyOf(m))
		decodeWhatFits(m.Value.Pack(), &entry)
		entries = append(entries, entry)
	}
	return entries, nil
}

// decodeWhatFits skips a value of the wrong type, which the schema reports, so
// that the rest can still be searched for mistakes.
func decodeWhatFits[T any](data []byte, into *T) { _ = json.Unmarshal(data, into) }
