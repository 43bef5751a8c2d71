package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
	validator "github.com/santhosh-tekuri/jsonschema/v6"
	violation "github.com/santhosh-tekuri/jsonschema/v6/kind"
)

// configSchema generates config.schema.json.
func configSchema() ([]byte, error) {
	schema := (&jsonschema.Reflector{Anonymous: true, ExpandedStruct: true}).Reflect(configFile{})
	schema.Title = "The archiver's config"
	text, err := json.MarshalIndent(schema, "", "  ")
	return append(text, '\n'), err
}

func (fieldList) JSONSchema() *jsonschema.Schema { return listOrObject[fieldEntry, fieldDetails]() }

func (assignmentList) JSONSchema() *jsonschema.Schema {
	return listOrObject[assignmentEntry, assignmentDetails]()
}

func (templateList) JSONSchemaExtend(s *jsonschema.Schema) { s.Required = []string{defaultTemplate} }

func (scalar) JSONSchema() *jsonschema.Schema { return ofTypes("string", "number", "boolean") }

func (kind) JSONSchemaExtend(s *jsonschema.Schema) {
	s.Enum = []any{kindString, kindInt, kindNumber, kindBool, kindBoolean, kindDate}
}

// listOrObject needs no oneOf, so neither an editor nor we complain about the form that is not in use.
func listOrObject[Element, Member any]() *jsonschema.Schema {
	inline := &jsonschema.Reflector{Anonymous: true, DoNotReference: true}
	s := ofTypes("array", "object")
	s.Items, s.AdditionalProperties = inline.Reflect(new(Element)), inline.Reflect(new(Member))
	s.Items.Version, s.AdditionalProperties.Version = "", ""
	return s
}

func ofTypes(types ...string) *jsonschema.Schema {
	return &jsonschema.Schema{Extras: map[string]any{"type": types}}
}

// checkShape records where root, given as plain JSON in data, departs from the schema.
func checkShape(root node, data []byte) error {
	const location = "urn:archiver:config"
	text, err := configSchema()
	if err != nil {
		return err
	}
	document, schemaErr := validator.UnmarshalJSON(bytes.NewReader(text))
	instance, err := validator.UnmarshalJSON(bytes.NewReader(data))
	compiler := validator.NewCompiler()
	if err := errors.Join(schemaErr, err, compiler.AddResource(location, document)); err != nil {
		return err
	}
	schema, err := compiler.Compile(location)
	if err != nil {
		return err
	}
	err = schema.Validate(instance)
	if found, ok := errors.AsType[*validator.ValidationError](err); ok {
		report(root, found, compiler)
		return nil
	}
	return err
}

// report says in plain words what the validator has found.
func report(root node, found *validator.ValidationError, compiler *validator.Compiler) {
	n := root.at(found.InstanceLocation...)
	switch v := found.ErrorKind.(type) {
	case *violation.Type:
		n.rejectf("must be %s%s", typesInWords(v.Want), keysHint(compiler, found.SchemaURL))
	case *violation.Enum:
		n.rejectf("must be one of %v", v.Want)
	case *violation.Required:
		for _, key := range v.Missing {
			n.failf("%q is missing", key)
		}
	case *violation.AdditionalProperties:
		for _, key := range v.Properties {
			n.key(key).failf("unknown key%s", keysHint(compiler, found.SchemaURL))
		}
	case *violation.OneOf:
		n.failf(`needs either "value" or "eval"`)
	default:
		for _, cause := range found.Causes {
			report(root, cause, compiler)
		}
		if len(found.Causes) == 0 {
			n.failf("%v", found)
		}
	}
}

// keysHint lists the keys that a part of the schema names, if it has any.
func keysHint(compiler *validator.Compiler, location string) string {
	part, err := compiler.Compile(location)
	if err != nil || len(part.Properties) == 0 {
		return ""
	}
	return fmt.Sprint("; the keys here are ", strings.Join(slices.Sorted(maps.Keys(part.Properties)), ", "))
}

func typesInWords(types []string) string {
	var words []string
	for _, t := range [][]string{
		{"array", "an array"}, {"object", "an object"}, {"string", "a string"}, {"number", "a number"}, {"boolean", "true", "false"},
	} {
		if slices.Contains(types, t[0]) {
			words = append(words, t[1:]...)
		}
	}
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
