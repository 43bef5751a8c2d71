package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// withRules is a config whose rules stand on line 2.
func withRules(rules string) string {
	return `{"fields": {"s": {"type": "string"}, "i": {"type": "int"}, "n": {"type": "number"}, "b": {"type": "bool"}, ` +
		`"date": {"type": "date", "formats": ["01/02/2006"]}}, "templates": {"default": "a", "other": "{s}/{date}"}, "rules": [` +
		"\n" + rules + "\n]}"
}

func withField(field string) string {
	return `{"templates": {"default": "a"}, "fields": {` + "\n" + field + "}}"
}

func withTemplate(template string) string {
	return `{"fields": {"s": {"type": "string"}}, "templates": {"default":` + "\n" + template + "}}"
}

func TestAnInvalidConfigIsRefusedWithThePlace(t *testing.T) {
	for _, test := range []struct{ name, config, want string }{
		{"bad syntax", "{\n\"fields\": {]}", "line 2, column 12"},
		{"not an object", `[]`, "c:1:1: must be an object"},
		{"no templates", `{}`, `"templates" is missing`},
		{"no default template", `{"templates": {"a": "a"}}`, `c:1:15: templates: "default" is missing`},
		{"an unknown type", withField(`"a": {"type": "text"}`), "c:2:15: fields.a.type: must be one of"},
		{"no type", withField(`"a": {}`), `c:2:6: fields.a: "type" is missing`},
		{"a reserved name", withField(`"firstPageText": {"type": "string"}`), "c:2:18: fields.firstPageText: a field's name"},
		{"a keyword as a name", withField(`"in": {"type": "string"}`), "fields.in: a field's name"},
		{"a format that is no layout", withField(`"a": {"type": "date", "formats": ["dd/mm/yyyy"]}`), "c:2:35: fields.a.formats[0]: must spell"},
		{"a quoted boolean", withField(`"a": {"type": "int", "mandatory": "yes"}`), "must be true or false"},
		{"an undeclared placeholder", withTemplate(`"{x}"`), "c:2:1: templates.default: {x} is not a declared field"},
		{"a part of a string", withTemplate(`"{s:yyyy}"`), "only a date has parts"},
		{"an open brace", withTemplate(`"{s"`), "not matched"},
		{"a template that climbs", withTemplate(`"../{s}"`), "cannot name a folder"},
		{"an absolute template", withTemplate(`"/{s}"`), "cannot name a folder"},
		{"an unknown key", withRules(`{}, {"rules": [{"if": "b"}]}`), "c:2:17: rules[1].rules[0].if: unknown key"},
		{"a key twice", withRules(`{"when": "b", "when": "b"}`), "c:2:15: rules[0].when: given twice"},
		{"an unknown name", withRules(`{"when": "b && x"}`), "c:2:10: rules[0].when: unknown name x (at character 6"},
		{"a condition that is text", withRules(`{"when": "firstMatch('a')"}`), "gives string, not bool"},
		{"mismatched types", withRules(`{"when": "s > 1"}`), "mismatched types"},
		{"a bad pattern in firstMatch", withRules(`{"when": "firstMatch('(') != ''"}`), "missing closing )"},
		{"a bad pattern in matches", withRules(`{"when": "s matches '('"}`), "missing closing )"},
		{"a string compared with nil", withRules(`{"when": "s == nil"}`), "s is never nil"},
		{"a default that never applies", withRules(`{"set": {"s": {"eval": "firstMatch('a') ?? 'b'"}}}`), "is never nil"},
		{"setting an undeclared field", withRules(`{"set": {"x": {"value": 1}}}`), `rules[0].set.x: "x" is not a declared field`},
		{"deleting an undeclared field", withRules(`{"delete": ["x"]}`), `c:2:13: rules[0].delete[0]: "x" is not`},
		{"both value and eval", withRules(`{"set": {"s": {"value": "a", "eval": "s"}}}`), `either "value" or "eval"`},
		{"a bare value", withRules(`{"set": {"s": "a"}}`), "c:2:15: rules[0].set.s: must be an object; the keys here are eval, value"},
		{"a value of another type", withRules(`{"set": {"i": {"value": 1.5}}}`), `c:2:25: rules[0].set.i.value: "1.5" is not a valid int`},
		{"a result of another type", withRules(`{"set": {"date": {"eval": "i + 1"}}}`), "gives int, not date"},
		{"an unknown template", withRules(`{"set": {"template": {"value": "x"}}}`), `no template "x"`},
		{"every mistake is listed", withRules(`{"a": 1}, {"b": 2}`), "when\nc:2:12: rules[1].b"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, err := parseConfig("c", []byte(test.config))
			if c != nil || err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

func TestAnInvalidConfigTouchesNothing(t *testing.T) {
	s := newSite(t, false)
	s.put(contents{"inbox/a.pdf": letter})
	config := filepath.Join(t.TempDir(), "bad.jsonc")
	s.check(os.WriteFile(config, []byte(withRules(`{"when": "x"}`)), 0o600))
	s.fails(1, "bad.jsonc:2:10", "validate", "-config", config)
	s.fails(1, "bad.jsonc:2:10", "run", "-config", config)
	s.holds(contents{"inbox/a.pdf": letter})
	s.shows(s.run("validate"), "config.jsonc is valid")
}

func TestRules(t *testing.T) {
	const page = "Order 42 of 03/04/2024\nfor Sam  Example, due 5 MARCH 2025"
	set := func(field, eval string) string { return `{"set": {"` + field + `": {"eval": "` + eval + `"}}},` }
	for _, test := range []struct{ name, rules, want string }{
		{"a group is the match", set("i", "firstMatch('Order ([0-9]+)')"), `i="42" files/a.pdf`},
		{"the group that took part counts", set("s", "firstMatch('(Robin)|for (Sam)')"), `s="Sam" files/a.pdf`},
		{"spacing is evened", set("s", "firstMatch('(?s)2024.*Example')"), `s="2024 for Sam Example" files/a.pdf`},
		{"no match leaves a field", set("s", "'a'") + set("s", "firstMatch('Robin')"), `s="a" files/a.pdf`},
		{"a field's format is used", set("date", "firstMatch('of (.*)')"), `date="2024-03-04" files/a.pdf`},
		{"month names are known", set("date", "firstMatch('due (.*)')"), `date="2025-03-05" files/a.pdf`},
		{"fields have their types", `{"set": {"i": {"value": 2}, "n": {"eval": "i * 1.25"}, "b": {"eval": "n > 2"}}}`,
			`b="true" i="2" n="2.5" files/a.pdf`},
		{"dates compare", set("date", "'2024-03-01'") + set("b", "date.Year() == 2024 && date > ::date('2024-01-31')"),
			`b="true" date="2024-03-01" files/a.pdf`},
		{"unset fields can be tested", `{"when": "s == '' && !b && i != 1 && date == nil && (n ?? 0) < 1", "set": {"i": {"value": 1}}}`,
			`i="1" files/a.pdf`},
		{"a later rule wins and deletes", set("s", "'a'") + set("i", "1") + `{"set": {"s": {"value": "b"}}, "delete": ["i"]}`,
			`s="b" files/a.pdf`},
		{"inner rules need the outer", `{"when": "false", "rules": [` + set("s", "'a'") + `]}`, " files/a.pdf"},
		{"template chooses the name", set("template", "'other'") + set("s", "'a'") + set("date", "'1.3.2024'"), " files/a/2024-03-01.pdf"},
		{"a computed template must exist", set("template", "'x'"), `there is no template "x"`},
		{"a wrong value is a reason", set("i", "'many'"), `rules[0]: set i: "many" is not a valid int`},
		{"a later rule mends a wrong value", set("i", "'many'") + set("i", "3"), `i="3" files/a.pdf`},
		{"a failing condition is a reason", `{"when": "n > 1"}`, "rules[0]: when: invalid operation"},
		{"a huge value is a reason", set("s", "repeat('a', 2000)"), "the value is over"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c, err := parseConfig("c", []byte(withRules(test.rules)))
			if err != nil {
				t.Fatal(err)
			}
			e := c.evaluate(page)
			result, err := e.destination()
			if err != nil {
				result = err.Error()
			}
			if got := e.values.String() + " " + result; !strings.Contains(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
