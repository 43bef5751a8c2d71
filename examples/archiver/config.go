package main

import (
	"bytes"
	"os"
	"slices"
)

const (
	templateField   = "template" // declared in every config; chooses the template
	dateField       = "date"     // see field.namesDay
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

// parseConfig returns either a whole config or every mistake, each with its
// place. The schema checks the shape, and the methods below the meaning.
func parseConfig(name string, data []byte) (*config, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	root, plain, err := parseJSONC(name, data)
	if err != nil {
		return nil, err
	}
	if err := checkShape(root, plain); err != nil {
		return nil, err
	}
	var file configFile
	decodeWhatFits(plain, &file)
	c := &config{source: string(data), fields: map[string]field{}, templates: map[string]template{}}
	c.addFields(file.Fields, root.at("fields"))
	c.addTemplates(file.Templates, root.at("templates"))
	c.rules = c.compileRules(file.Rules, root.at("rules"))
	if err := root.source.err(); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *config) addFields(entries fieldList, list node) {
	for i, entry := range entries {
		n, name := list.entry(i, "name")
		f := compileField(entry, n, list.isList())
		switch {
		case !isFieldName(entry.Name):
			name.failf("a field's name is letters, digits and _, and not a word of the expression language")
		case slices.Contains(c.order, entry.Name):
			name.failf("%q is declared twice", entry.Name)
		default:
			c.fields[entry.Name] = f
			c.order = append(c.order, entry.Name)
		}
	}
	if !slices.Contains(c.order, templateField) {
		c.fields[templateField] = field{kind: kindString}
		c.order = append(c.order, templateField)
	}
}

func compileField(entry fieldEntry, n node, listed bool) field {
	f := field{kind: entry.Type, mandatory: entry.Mandatory, formats: entry.Formats}
	if f.kind == kindBoolean {
		f.kind = kindBool
	}
	if entry.Name == templateField && f.kind != kindString {
		n.at("type").failf("must be string")
		f.kind = kindString
	}
	f.namesDay = listed && entry.Name == dateField && f.kind == kindString
	if f.formats != nil && !f.isDay() {
		n.at("formats").failf("only a date has formats")
	}
	for i, layout := range f.formats {
		if !isDateLayout(layout) {
			n.at("formats").child(i).failf(`must spell the day 2 January 2006, as "01/02/2006" does`)
		}
	}
	return f
}

func (c *config) addTemplates(texts templateList, n node) {
	for name, text := range texts {
		t, err := parseTemplate(text, c.fields)
		if err != nil {
			n.at(name).failf("%v", err)
		}
		c.templates[name] = t // known, even if it is wrong
	}
}

func (c *config) compileRules(entries []ruleEntry, list node) []rule {
	var rules []rule
	for i, entry := range entries {
		n := list.child(i)
		r := rule{label: n.path, delete: entry.Delete, rules: c.compileRules(entry.Rules, n.at("rules"))}
		if entry.Name != nil {
			r.label += " (" + *entry.Name + ")"
		}
		if entry.When != nil {
			r.when = c.compileExpression(*entry.When, n.at("when"), kindBool)
		}
		for i, a := range entry.Set {
			place, name := n.at("set").entry(i, "field")
			if c.declared(name, a.Field) {
				r.set = append(r.set, c.compileAssignment(a, place))
			}
		}
		for i, name := range entry.Delete {
			c.declared(n.at("delete").child(i), name)
		}
		rules = append(rules, r)
	}
	return rules
}

func (c *config) compileAssignment(entry assignmentEntry, n node) assignment {
	a := assignment{field: entry.Field}
	if entry.Eval != nil {
		a.eval = c.compileExpression(*entry.Eval, n.at("eval"), kindString, c.fields[a.field].kind)
	}
	if entry.Value != nil {
		var err error
		if a.value, err = c.normalize(a.field, string(*entry.Value)); err != nil {
			n.at("value").failf("%v", err)
		}
	}
	return a
}

func (c *config) compileExpression(text string, n node, results ...kind) *expression {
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
