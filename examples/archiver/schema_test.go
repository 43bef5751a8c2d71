package main

import (
	"bytes"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// execute runs SQL on the site's database without the archiver's checks.
func (s *site) execute(script string) error {
	db, err := sql.Open("sqlite", "file:"+strings.ReplaceAll(s.database, "?", "%3f"))
	s.check(err)
	defer db.Close()
	_, err = db.Exec(script)
	return err
}

// The version1 files in testdata are frozen: every later release must pass
// this with them.
func TestAVersion1DatabaseOpensWhole(t *testing.T) {
	s := newSite(t, false)
	dump, err := os.ReadFile("testdata/version1.sql")
	s.check(err)
	s.check(s.execute(string(dump)))
	config := filepath.Join("testdata", "version1.jsonc")

	s.shows(s.run("list"), "1 filed files/Example Energy/2024/2024-03-01 Invoice A-17.pdf",
		"2 pending pending/b.pdf template invoice: the field company is not set", "3 moving files/other/Letter to Alex.pdf")
	s.shows(s.run("list", "1"), `amount="1234.50" company="Example Energy" date="2024-03-01"`, "original a.pdf",
		"received inbox/a.pdf", "filed", "duplicate inbox/copy.pdf")
	s.shows(s.run("search", "heating"), "1 files/Example Energy", "**heating**")

	// The records hold the checksums of these bytes. The interrupted move ends,
	// a duplicate is known, a correction works and new ids follow the old.
	s.put(contents{invoiceKey: "one", "inbox/again.pdf": "one", "pending/b.pdf": "two", "inbox/c.pdf": "three", "inbox/d.pdf": postcard})
	s.run("run", "-config", config)
	s.run("correct", "-config", config, "2", "company=Sam")
	s.holds(contents{invoiceKey: "one", "files/Sam/2024/2024-05-06 Invoice 9.pdf": "two", letterKey: "three", letterKey2: postcard})
	s.shows(s.run("list"), "1 filed", "2 filed", "3 filed", "4 filed "+letterKey2)
}

func TestADatabaseThatIsNotOursToChangeIsRefused(t *testing.T) {
	for change, want := range map[string]string{
		"PRAGMA user_version = 9999": "newer than this program",
		"PRAGMA application_id = 0":  "not an archiver's database",
	} {
		s := newSite(t, false)
		s.run("run")
		s.check(s.execute(change))
		before, err := os.ReadFile(s.database)
		s.check(err)
		s.put(contents{"inbox/a.pdf": letter})
		s.fails(1, want, "run")
		s.holds(contents{"inbox/a.pdf": letter})
		if after, _ := os.ReadFile(s.database); !bytes.Equal(before, after) {
			t.Errorf("after %s the database was changed", change)
		}
	}
}

func TestEventsAreAppendOnly(t *testing.T) {
	s := newSite(t, false)
	s.put(contents{"inbox/a.pdf": letter})
	s.run("run")
	for _, change := range []string{"UPDATE document_events SET detail = ''", "DELETE FROM document_events"} {
		if err := s.execute(change); err == nil || !strings.Contains(err.Error(), "append-only") {
			t.Errorf("%s: %v", change, err)
		}
	}
}
