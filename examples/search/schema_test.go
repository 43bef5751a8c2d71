package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// restore loads a frozen dump and its objects. Every later release must open them.
func (s *site) restore(version string) {
	dump, err := os.ReadFile(filepath.Join("testdata", version+".sql"))
	s.check(err)
	conn, err := pgx.Connect(s.Context(), s.url) // its own, as the dump changes settings
	s.check(err)
	defer conn.Close(s.Context())
	_, err = conn.Exec(s.Context(), string(dump))
	s.check(err)
	s.check(os.CopyFS(s.store, os.DirFS(filepath.Join("testdata", version+"-store"))))
}

// version1Data is all that version 1 stored of its files.
const version1Data = `
	SELECT f.*, status, job_id, language, e.name, text, truncated, code, e.media_type, extractor, extracted_at, j.state
	FROM files f JOIN file_text_extracts e ON e.file_id = f.id LEFT JOIN river_job j ON j.id = e.job_id ORDER BY f.id`

func TestAVersion1DatabaseOpensWhole(t *testing.T) {
	s := newSite(t)
	s.restore("version1")
	before := s.rows(version1Data)
	if got, want := oneLine(s.run("status")), "done 2 0 failed object_missing 1 0 pending 1 0 unsupported 1 0"; !strings.HasSuffix(got, want) {
		t.Errorf("status printed %q, want %q", got, want)
	}
	s.finds("minutes.txt", "approving")
	s.finds("haus.txt", "-collection", "letters", "Hauses")
	s.finds("holiday.png", "holiday")
	s.finds("haus.txt", `"HÄUSER AM FLUSS"`)
	s.expect(version1Data, before)

	// The job that version 1 queued still runs, and new ids follow the old.
	s.add("new.txt", "walrus")
	s.run("work", "-drain")
	s.finds("queued.txt new.txt", "walrus")
	s.finds("minutes.txt", "approving")
	s.expect(`SELECT id FROM files WHERE name = 'new.txt'`, "(6)")
	s.expect(`SELECT name FROM file_text_extracts WHERE reading IS NULL ORDER BY 1`, "(gone.txt) (holiday.png)")
	s.sweepFindsNothing()
}

func TestAVersion2DatabaseOpensWhole(t *testing.T) {
	s := newSite(t)
	s.restore("version2")
	if got, want := oneLine(s.run("status")), "done 4 1 failed object_missing 1 0 pending 1 0 unsupported 1 0"; !strings.HasSuffix(got, want) {
		t.Errorf("status printed %q, want %q", got, want)
	}
	s.finds("minutes.txt", `"approving inv-20417"`)
	s.finds("haus.txt", "-collection", "letters", "Hauses")
	s.finds("holiday.png", "holiday")
	if h := s.page("otter").Hits; len(h) != 1 || h[0].Title != "Plans" || h[0].Excerpts[0].describe() != `attachment plan.html, under "Costs"` {
		t.Errorf("found %+v", h)
	}

	// The queued job still runs, and the text that -max-text cut is read again.
	s.finds("", "walrus or narwhal")
	s.run("work", "-drain")
	s.finds("long.txt queued.txt", "walrus or narwhal")
}

func TestAKilledMigrationLosesNothing(t *testing.T) {
	for name, obstacle := range map[string]string{
		"while the schema changes": `LOCK files IN ROW EXCLUSIVE MODE`,
		"between two files": `CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
				AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NEW; END';
			CREATE TRIGGER stall AFTER UPDATE ON file_text_extracts FOR EACH ROW WHEN (NEW.file_id = 2) EXECUTE FUNCTION stall();
			COMMIT; BEGIN; SELECT pg_advisory_xact_lock(1)`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.restore("version1")
			before := s.rows(version1Data)
			tx, err := s.db.Begin(t.Context())
			s.check(err)
			_, err = tx.Exec(t.Context(), obstacle)
			s.check(err)
			migration := s.start("status")
			s.await(`SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`, "(1)")
			s.check(migration.Process.Kill())
			_ = migration.Wait()
			s.check(tx.Rollback(t.Context()))

			s.finds("minutes.txt", "approving")
			s.finds("haus.txt", "Hauses")
			s.finds("holiday.png", "holiday")
			s.expect(version1Data, before)
		})
	}
}

func TestANewerDatabaseIsRefused(t *testing.T) {
	for name, change := range map[string]string{
		"our tables":  `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`,
		"the queue's": `INSERT INTO river_migration (line, version) VALUES ('main', 9999)`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t)
			s.run("status")
			s.exec(change)
			s.fails(1, "newer than this program", "add", s.file("a.txt", "words"))
			s.expect(`SELECT id FROM files`, "")
		})
	}
}
