package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
)

const listsConfig = `// Fields and assignments as lists.
{
  "$schema": "./config.schema.json",
  "fields": [
    {"name": "shop", "type": "string", "mandatory": true},
    {"name": "template", "type": "string"},
    {"name": "type", "type": "string"},
    {"name": "date", "type": "string", "mandatory": true},
    {"name": "paid", "type": "boolean"},
    {"name": "total", "type": "number"},
  ],
  "rules": [{
    "when": "firstPageText contains 'Bakery'",
    "set": [
      {"field": "shop", "value": "Sam"},
      {"field": "shop", "eval": "shop + ' Bakery'"},
      {"field": "date", "eval": "firstMatch('on (.*)')"},
      {"field": "paid", "value": true},
      {"field": "total", "value": 12.50},
      {"field": "type", "eval": "paid ? 'Reçu' : 'Facture'"},
    ],
    "rules": [{"when": "type in ['Reçu']", "set": {"template": {"value": "receipt"}}, "delete": ["paid"]}],
  }],
  "templates": {"default": "{shop}.pdf", "receipt": "{shop}/{date:yyyy}/{date}_{type}.pdf"},
}`

func mustParse(t *testing.T, text string) *config {
	t.Helper()
	c, err := parseConfig("c", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAConfigOfListsFiles(t *testing.T) {
	t.Parallel()
	s := newSite(t, false)
	config := filepath.Join(t.TempDir(), "lists.jsonc")
	s.check(os.WriteFile(config, []byte(listsConfig), 0o600))
	dated, undated := string(extracttest.PDF("Bakery\non 03/04/2024")), string(extracttest.PDF("Bakery\non Monday"))
	s.put(contents{"inbox/a.pdf": dated, "inbox/b.pdf": undated})
	s.run("run", "-config", config)
	s.holds(contents{"files/Sam Bakery/2024/2024-04-03_Reçu.pdf": dated, "pending/b.pdf": undated})
	s.shows(s.run("list", "1"), `fields date="03/04/2024" shop="Sam Bakery" template="receipt" total="12.50" type="Reçu"`)
	s.shows(s.run("list", "2"), `date: "Monday" is not a date`)
	s.shows(s.run("correct", "-config", config, "2", "date=6/5/2024"), "files/Sam Bakery/2024/2024-05-06_Reçu.pdf")
}

func TestAConfigKeepsItsSourceAndOrder(t *testing.T) {
	for _, test := range []struct{ name, config, want string }{
		{"a list", listsConfig, "shop template type date paid total"},
		{"an object", withRules(""), "s i n b date template"},
	} {
		c := mustParse(t, test.config)
		if c.source != test.config || !slices.Equal(c.order, strings.Fields(test.want)) {
			t.Errorf("%s: got %q of\n%s", test.name, c.order, c.source)
		}
	}
}

func TestAStringNamedDate(t *testing.T) {
	const (
		listed     = `[{"name": "date", "type": "string"}, {"name": "due", "type": "string"}]`
		monthFirst = `[{"name": "date", "type": "string", "formats": ["01/02/2006"]}]`
		keyed      = `{"date": {"type": "string"}}`
	)
	for _, test := range []struct{ name, fields, template, value, want string }{
		{"the day comes first", listed, "{date}", "03/04/2024", "files/2024-04-03.pdf"},
		{"also with hyphens and single digits", listed, "{date}", "3-4-2024", "files/2024-04-03.pdf"},
		{"the year may come first", listed, "{date}", "2024/03/04", "files/2024-03-04.pdf"},
		{"a date's spellings are known", listed, "{date}", "March 4, 2024", "files/2024-03-04.pdf"},
		{"it has parts", listed, "{date:yyyy}/{date:mm}/{date:dd}", "03/04/2024", "files/2024/04/03.pdf"},
		{"formats can put the month first", monthFirst, "{date}", "03/04/2024", "files/2024-03-04.pdf"},
		{"then the day is never first", monthFirst, "{date}", "13/04/2024", "is not a date"},
		{"the month is never guessed to be first", listed, "{date}", "04/13/2024", `date: "04/13/2024" is not a date`},
		{"a day must exist", listed, "{date}", "30/02/2024", "is not a date"},
		{"a century is not guessed", listed, "{date:yyyy}", "03/04/24", "is not a date"},
		{"a template without it takes any text", listed, "a", "soon", "files/a.pdf"},
		{"another string stays as it is", listed, "{due}", "03/04/2024", "files/03-04-2024.pdf"},
		{"in an object of fields it stays as it is", keyed, "{date}", "03/04/2024", "files/03-04-2024.pdf"},
		{"and may be any text", keyed, "{date}", "Spring 2024", "files/Spring 2024.pdf"},
	} {
		t.Run(test.name, func(t *testing.T) {
			c := mustParse(t, fmt.Sprintf(`{"fields": %s, "templates": {"default": %q}}`, test.fields, test.template))
			got, err := c.destination(values{"date": test.value, "due": test.value})
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
