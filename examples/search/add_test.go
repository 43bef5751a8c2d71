package main

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

const picture = "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"

func (s *site) storedObjects() int {
	paths, err := filepath.Glob(filepath.Join(s.store, "*", "*", "*"))
	s.check(err)
	return len(paths)
}

func TestAddQueuesOnlyTheIDAndSkipsPictures(t *testing.T) {
	s := newSite(t)
	s.add("notes.txt", "Sam's notes")
	s.add("holiday.png", picture)
	s.add("misnamed.png", "plain words")
	s.add("clip", "declared as sound", "-type", "audio/ogg")
	s.expect(`SELECT status FROM file_text_extracts ORDER BY file_id`, "(pending) (unsupported) (pending) (unsupported)")
	s.expect(`SELECT args = jsonb_build_object('file_id', file_id) FROM river_job j
		LEFT JOIN file_text_extracts ON job_id = j.id`, "(t) (t)")
	s.finds("holiday.png", "holiday")
}

func TestAddIsAllOrNothing(t *testing.T) {
	s := newSite(t)
	s.run("status")
	s.exec(`ALTER TABLE file_text_extracts ADD CONSTRAINT refuse CHECK (false)`)
	s.fails(1, "refuse", "add", s.file("a.txt", "words"))
	s.expect(`SELECT id FROM files UNION ALL SELECT id FROM river_job`, "")
	if n := s.storedObjects(); n != 0 {
		t.Errorf("%d objects were left", n)
	}
}

func TestAddWalksFoldersAndGoesOnAfterAFailure(t *testing.T) {
	s := newSite(t)
	dir := t.TempDir()
	s.store = filepath.Join(dir, "store")
	for _, name := range []string{"a.txt", "sub/b.txt", ".git/config", ".hidden"} {
		s.check(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		s.check(os.WriteFile(filepath.Join(dir, name), []byte("words"), 0o600))
	}
	s.fails(1, "absent.txt", "add", filepath.Join(dir, "absent.txt"), dir)
	s.expect(`SELECT name FROM files ORDER BY id`, "(a.txt) (sub/b.txt)")
}

func TestSyncSkipsOnlyWhatIsThereUnchanged(t *testing.T) {
	s := newSite(t)
	s.add("a.txt", "walrus")
	s.add("lost.txt", "walrus")
	s.check(os.Remove(s.object(2)))
	for _, test := range []struct{ name, collection, file, content, want string }{
		{"the same file is skipped", "default", "a.txt", "walrus", "1 unchanged a.txt"},
		{"other bytes of the same size are added", "default", "a.txt", "otters", "3 pending a.txt"},
		{"and then skipped", "default", "a.txt", "otters", "3 unchanged a.txt"},
		{"another name is added", "default", "b.txt", "walrus", "4 pending b.txt"},
		{"another collection's file does not count", "other", "a.txt", "walrus", "5 pending a.txt"},
		{"a file whose object is lost is added", "default", "lost.txt", "walrus", "6 pending lost.txt"},
	} {
		if got := oneLine(s.run("add", "-sync", "-collection", test.collection, s.file(test.file, test.content))); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
	if n := s.storedObjects(); n != 5 {
		t.Errorf("%d objects are stored", n)
	}
	s.expect(`SELECT count(*) FROM files`, "(6)")
}

func TestSyncsAtOnceAddAFileOnce(t *testing.T) {
	s := newSite(t)
	path := s.file("a.txt", "walrus")
	var runs sync.WaitGroup
	for range 4 {
		runs.Go(func() { s.fails(0, "", "add", "-sync", path) })
	}
	runs.Wait()
	s.expect(`SELECT count(*) FROM files`, "(1)")
}

func TestAnotherStoreIsRefused(t *testing.T) {
	s := newSite(t)
	s.add("a.txt", "words")
	s.fails(1, "does not hold this database's files", "work", "-drain", "-store", t.TempDir())
	s.expect(`SELECT status FROM file_text_extracts`, "(pending)")
}

func TestRemoveDeletesTextAndObject(t *testing.T) {
	s := newSite(t)
	s.add("read.txt", "walrus")
	s.run("work", "-drain")
	s.add("queued.txt", "walrus")
	s.run("rm", "1", "2")
	s.check(s.runJob(s.app(), builtin, 2, 1))
	s.finds("", "walrus")
	s.expect(`SELECT file_id FROM file_text_extracts UNION SELECT file_id FROM passages`, "")
	if n := s.storedObjects(); n != 0 {
		t.Errorf("%d objects were left", n)
	}
}
