package main

import (
	"bytes"
	"flag"
	"os"
	"strings"
	"testing"
)

func TestTheCommittedSchemaIsCurrent(t *testing.T) {
	const name = "config.schema.json"
	generated, err := configSchema()
	if err == nil && *update {
		err = os.WriteFile(name, generated, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if committed, err := os.ReadFile(name); err != nil || !bytes.Equal(committed, generated) {
		t.Errorf("%s is outdated (%v): go test -run %s -update", name, err, t.Name())
	}
}

var update = flag.Bool("update", false, "write config.schema.json anew")

// Each config has its fields on line 2 and its rules on line 3, and want is the whole report.
func TestAMistakeIsReportedOnce(t *testing.T) {
	const listed = `[{"name": "s", "type": "string"}]`
	set := func(assignments string) string { return `[{"set": ` + assignments + `}]` }
	for _, test := range []struct{ name, fields, rules, want string }{
		{"fields of neither form", `"s"`, `[]`, "c:2:1: fields: must be an array or an object"},
		{"a field that is only a name", `["s"]`, `[]`, "c:2:2: fields[0]: must be an object; the keys here are formats, mandatory, name, type"},
		{"a field without a name", `[{"type": "int"}]`, `[]`, `c:2:2: fields[0]: "name" is missing`},
		{"a name that is a number", `[{"name": 1, "type": "int"}]`, `[]`, "c:2:11: fields[0].name: must be a string"},
		{"a name under a name", `{"s": {"name": "t", "type": "int"}}`, `[]`,
			"c:2:8: fields.s.name: unknown key; the keys here are formats, mandatory, type"},
		{"a name twice in a list", `[{"name": "s", "type": "int"}, {"name": "s", "type": "int"}]`, `[]`, `c:2:41: fields[1].name: "s" is declared twice`},
		{"a name twice in an object", `{"s": {"type": "int"}, "s": {"type": 1}}`, `[]`, "c:2:24: fields.s: given twice"},
		{"a key twice in an entry", `[{"name": "s", "name": "t", "type": "int"}]`, `[]`, "c:2:16: fields[0].name: given twice"},
		{"an unknown type", `[{"name": "é", "type": "text"}]`, `[]`, "c:2:24: fields[0].type: must be one of [string int number bool boolean date]"},
		{"a field of an unknown type is still declared", `[{"name": "s", "type": "text"}]`, `[{"delete": ["s"]}]`,
			"c:2:24: fields[0].type: must be one of [string int number bool boolean date]"},
		{"template of another type", `[{"name": "template", "type": "int"}]`, `[]`, "c:2:31: fields[0].type: must be string"},
		{"formats of a string", `{"date": {"type": "string", "formats": []}}`, `[]`, "c:2:40: fields.date.formats: only a date has formats"},
		{"a key in capitals", listed, `[{"When": "x"}]`, "c:3:3: rules[0].When: unknown key; the keys here are delete, name, rules, set, when"},
		{"a condition that is null", listed, `[{"when": null}]`, "c:3:11: rules[0].when: must be a string"},
		{"a condition without quotes", listed, `[{"when": true}]`, "c:3:11: rules[0].when: must be a string"},
		{"rules as an object", listed, `{"when": "x"}`, "c:3:1: rules: must be an array"},
		{"an assignment without a field", listed, set(`[{"value": 1}]`), `c:3:11: rules[0].set[0]: "field" is missing`},
		{"an assignment of nothing", listed, set(`[{"field": "s"}]`), `c:3:11: rules[0].set[0]: needs either "value" or "eval"`},
		{"an undeclared field in a list", listed, set(`[{"field": "x", "value": 1}]`), `c:3:21: rules[0].set[0].field: "x" is not a declared field`},
		{"a value that is a list", listed, set(`[{"field": "s", "value": []}]`), "c:3:35: rules[0].set[0].value: must be a string, a number, true or false"},
		{"shape and meaning come together, in the file's order", `[{"name": "in", "type": "int", "mandatory": 1}]`, `[7, {"when": "x", "delete": [1, "y"]}]`, `
c:2:11: fields[0].name: a field's name is letters, digits and _, and not a word of the expression language
c:2:45: fields[0].mandatory: must be true or false
c:3:2: rules[0]: must be an object; the keys here are delete, name, rules, set, when
c:3:14: rules[1].when: unknown name x (at character 1 of the expression)
c:3:30: rules[1].delete[0]: must be a string
c:3:33: rules[1].delete[1]: "y" is not a declared field`},
	} {
		t.Run(test.name, func(t *testing.T) {
			text := `{"templates": {"default": "a"}, /* a comment */ "fields":` + "\n" + test.fields + `, "rules":` + "\n" + test.rules + ",}"
			c, err := parseConfig("c", []byte(text))
			if want := strings.TrimSpace(test.want); c != nil || err == nil || err.Error() != want {
				t.Errorf("got\n%v\nwant\n%s", err, want)
			}
		})
	}
}
