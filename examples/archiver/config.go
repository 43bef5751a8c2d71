package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/tailscale/hujson"
)

const (
	templateField   = "template" // declared in every config; chooses the template
	defaultTemplate = "default"
)

// A config is a checked and compiled config.jsonc.
type config struct {
	source    string // the file as written
	fields    map[string]field
	order     []string // the fields' names as declared; template is last unless it is declared
	rules     []rule
	templates map[string]template
}

func loadConfig(name string) (*config, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	return parseConfig(name, data)
}

// parseConfig returns either a whole config or every mistake, each with its place.
func parseConfig(name string, data []byte) (*config, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	parsed, err := hujson.Parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	root := node{source: &source{name: name, data: data}, json: parsed}
	c := &config{
		source:    string(data),
		fields:    map[string]field{templateField: {kind: kindString}},
		templates: map[string]template{},
	}
	parts := root.object("fields", "rules", "templates")
	if fields, ok := parts["fields"]; ok {
		for _, m := range fields.members() {
			c.parseField(m)
		}
	}
	if !slices.Contains(c.order, templateField) {
		c.order = append(c.order, templateField)
	}
	if templates, ok := parts["templates"]; ok {
		c.parseTemplates(templates)
	} else {
		root.failf(`"templates" is missing`)
	}
	if rules, ok := parts["rules"]; ok {
		c.rules = c.parseRules(rules)
	}
	if err := errors.Join(root.source.mistakes...); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *config) parseField(m member) {
	if !isFieldName(m.key) {
		m.failf("a field's name is letters, digits and _, and not a word of the expression language")
		return
	}
	f := field{kind: kindString}
	keys := m.object("type", "mandatory", "formats")
	if n, ok := keys["type"]; !ok {
		m.failf(`"type" is missing`)
	} else if name, ok := n.text(); ok {
		switch {
		case !slices.Contains(kinds, kind(name)):
			n.failf("must be one of %v", kinds)
		case m.key == templateField && kind(name) != kindString:
			n.failf("must be string")
		default:
			f.kind = kind(name)
		}
	}
	if n, ok := keys["mandatory"]; ok {
		f.mandatory = n.boolean()
	}
	if formats, ok := keys["formats"]; ok {
		if f.kind != kindDate {
			formats.failf("only a date has formats")
		}
		for _, n := range formats.elements() {
			layout, ok := n.text()
			if ok && !isDateLayout(layout) {
				n.failf(`must spell the day 2 January 2006, as "01/02/2006" does`)
			}
			f.formats = append(f.formats, layout)
		}
	}
	c.fields[m.key] = f
	c.order = append(c.order, m.key)
}

func (c *config) parseTemplates(templates node) {
	for _, m := range templates.members() {
		c.templates[m.key] = nil // known, even if it is wrong
		if text, ok := m.text(); ok {
			var err error
			if c.templates[m.key], err = parseTemplate(text, c.fields); err != nil {
				m.failf("%v", err)
			}
		}
	}
	if _, ok := c.templates[defaultTemplate]; !ok {
		templates.failf("%q is missing", defaultTemplate)
	}
}

func (c *config) parseRules(list node) []rule {
	var rules []rule
	for _, n := range list.elements() {
		r := rule{label: n.path}
		for _, m := range n.members("name", "when", "set", "delete", "rules") {
			switch m.key {
			case "name":
				name, _ := m.text()
				r.label += " (" + name + ")"
			case "when":
				r.when = c.parseExpression(m.node, kindBool)
			case "set":
				for _, target := range m.members() {
					r.set = append(r.set, c.parseAssignment(target))
				}
			case "delete":
				for _, element := range m.elements() {
					if name, ok := element.text(); ok && c.declared(element, name) {
						r.delete = append(r.delete, name)
					}
				}
			case "rules":
				r.rules = c.parseRules(m.node)
			}
		}
		rules = append(rules, r)
	}
	return rules
}

func (c *config) parseAssignment(m member) assignment {
	a := assignment{field: m.key}
	if !c.declared(m.node, m.key) {
		return a
	}
	if _, ok := m.json.Value.(*hujson.Object); !ok {
		m.failf(`must be {"value": ...} or {"eval": "..."}`)
		return a
	}
	keys := m.object("value", "eval")
	if len(keys) != 1 {
		m.failf(`needs either "value" or "eval"`)
	} else if eval, ok := keys["eval"]; ok {
		a.eval = c.parseExpression(eval, kindString, c.fields[m.key].kind)
	} else if text, ok := keys["value"].scalar(); ok {
		var err error
		if a.value, err = c.normalize(m.key, text); err != nil {
			keys["value"].failf("%v", err)
		}
	}
	return a
}

func (c *config) parseExpression(n node, results ...kind) *expression {
	text, ok := n.text()
	if !ok {
		return nil
	}
	e, err := compile(text, c.fields, results)
	if err != nil {
		n.failf("%v", err)
	}
	return e
}

func (c *config) declared(n node, name string) bool {
	_, ok := c.fields[name]
	if !ok {
		n.failf("%q is not a declared field", name)
	}
	return ok
}
