package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

func TestMain(m *testing.M) {
	if step := os.Getenv(killAtStep); step != "" {
		os.Exit(runUntilKilled(step))
	}
	stop, err := startMinIO()
	if err != nil {
		fmt.Fprintln(os.Stderr, "these tests need MinIO:", err)
		os.Exit(1)
	}
	status := m.Run()
	stop()
	os.Exit(status)
}

// The documents, and where the config.jsonc of this folder files them.
var (
	invoice = string(extracttest.PDF(
		"energy.example.com\nInvoice no. A-17\nDate: 01.03.2024\nTotal: 1,234.50", "Terms for the heating of Robin's house"))
	stranger = string(extracttest.PDF("Sam's Bakery\nInvoice no. 9\n2024-05-06"))
	letter   = string(extracttest.PDF("Letter to Alex\nabout the walrus", "Invoice no. 1 is on page two"))
	postcard = string(extracttest.PDF("Letter to Alex\nabout the narwhal"))
)

const (
	invoiceKey = "files/Example Energy/2024/2024-03-01 Invoice A-17.pdf"
	letterKey  = "files/other/Letter to Alex.pdf"
	letterKey2 = "files/other/Letter to Alex (2).pdf"
)

// contents maps keys to what the objects hold.
type contents map[string]string

// A site is an empty store and the place for a database.
type site struct {
	*testing.T
	location, database string
	store              store
	wrap               func(store) store // around the store that commands see
	loadOCR            func(languages, folder string) (docread.OCR, error)
	stdin              string
	countWrites        bool // as steps at which to kill a command
}

func newSite(t *testing.T, s3 bool) *site {
	s := &site{T: t, loadOCR: loadOCR, location: t.TempDir(), database: filepath.Join(t.TempDir(), "an archive?.db")}
	if s3 {
		s.location = newS3Location()
	}
	var err error
	s.store, err = openStore(s.location)
	s.check(err)
	t.Cleanup(func() { s.store.Close() })
	return s
}

func eachStore(t *testing.T, test func(*site)) {
	t.Parallel()
	t.Run("folder", func(t *testing.T) { t.Parallel(); test(newSite(t, false)) })
	t.Run("s3", func(t *testing.T) { t.Parallel(); test(newSite(t, true)) })
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) put(objects contents) {
	for key, body := range objects {
		if b, ok := s.store.(*bucket); ok {
			_, err := b.client.PutObject(s.Context(), b.name, b.prefix+key, strings.NewReader(body), int64(len(body)), minio.PutObjectOptions{})
			s.check(err)
			continue
		}
		name := filepath.Join(s.location, key)
		s.check(os.MkdirAll(filepath.Dir(name), 0o700))
		s.check(os.WriteFile(name, []byte(body), 0o600))
	}
}

func (s *site) contents() contents {
	listing, err := s.store.list(s.Context(), "")
	s.check(err)
	all := contents{}
	for key := range listing {
		src, err := s.store.open(s.Context(), key)
		s.check(err)
		body, err := io.ReadAll(src)
		s.check(err)
		src.Close()
		all[key] = string(body)
	}
	return all
}

// holds checks the whole store.
func (s *site) holds(want contents) {
	s.Helper()
	if got := s.contents(); !maps.Equal(got, want) {
		s.Errorf("the store differs in keys or bytes:\n got %q\nwant %q", slices.Sorted(maps.Keys(got)), slices.Sorted(maps.Keys(want)))
	}
}

func (s *site) args(command string, args ...string) []string {
	line := []string{command, "-db", s.database, "-store", s.location}
	if command == "run" {
		line = append(line, "-interval", "1ms")
	}
	return append(line, args...)
}

func (s *site) try(ctx context.Context, command string, args ...string) (status int, output string) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	var out bytes.Buffer
	a := &app{stdin: strings.NewReader(s.stdin), stdout: &out, stderr: &out, openStore: func(location string) (store, error) {
		opened, err := openStore(location)
		if s.wrap != nil {
			opened = s.wrap(opened)
		}
		return opened, err
	}}
	a.ocr.load = s.loadOCR
	return a.main(ctx, s.args(command, args...)), out.String()
}

func (s *site) run(command string, args ...string) string {
	s.Helper()
	status, output := s.try(s.Context(), command, args...)
	if status != 0 {
		s.Fatalf("%s %q: status %d: %s", command, args, status, output)
	}
	return output
}

func (s *site) fails(status int, message, command string, args ...string) {
	s.Helper()
	if got, output := s.try(s.Context(), command, args...); got != status || !strings.Contains(output, message) {
		s.Errorf("%s %q: status %d, %q; want %d, %q", command, args, got, output, status, message)
	}
}

// shows checks that output has the parts in order, however they are spaced.
func (s *site) shows(output string, parts ...string) {
	s.Helper()
	rest := oneLine(output)
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			s.Errorf("%q is missing from, or out of order in:\n%s", part, output)
			return
		}
	}
}

// A spy calls a hook around every operation of a store. The hook's error
// takes the place of the operation's.
type spy struct {
	store
	hook func(operation, key string) error
}

func (s *site) spy(hook func(operation, key string) error) {
	s.wrap = func(inner store) store { return spy{inner, hook} }
}

func (s spy) list(ctx context.Context, prefix string) (map[string]stamp, error) {
	if err := s.hook("list", prefix); err != nil {
		return nil, err
	}
	return s.store.list(ctx, prefix)
}

func (s spy) stat(ctx context.Context, key string) (stamp, error) {
	if err := s.hook("stat", key); err != nil {
		return stamp{}, err
	}
	return s.store.stat(ctx, key)
}

func (s spy) open(ctx context.Context, key string) (io.ReadSeekCloser, error) {
	if err := s.hook("open", key); err != nil {
		return nil, err
	}
	return s.store.open(ctx, key)
}

func (s spy) copy(ctx context.Context, from, to string) error {
	return s.around("copy", "copied", to, func() error { return s.store.copy(ctx, from, to) })
}

func (s spy) remove(ctx context.Context, key string) error {
	return s.around("remove", "removed", key, func() error { return s.store.remove(ctx, key) })
}

func (s spy) around(before, after, key string, do func() error) error {
	if err := s.hook(before, key); err != nil {
		return err
	}
	if err := do(); err != nil {
		return err
	}
	return s.hook(after, key)
}

func TestWrongUsage(t *testing.T) {
	s := newSite(t, false)
	s.fails(2, "Usage:", "file")
	s.fails(2, "name a PDF", "explain")
	s.fails(2, "give words", "search")
	s.fails(2, "not FIELD=VALUE", "correct", "1", "title")
	s.fails(2, "not a document's id", "correct", "title=a")
	s.fails(2, "give a document's id", "approve")
	s.fails(2, "not a document's id", "approve", "1", "all")
	s.fails(2, "-status of pending", "list", "-status", "filed")
	s.fails(2, "either -pending", "list", "-pending", "-status", "validated")
	s.fails(2, "serve takes no arguments", "serve", "-interval", "0")
	s.fails(2, "use -stdin", "password", "secret")
	s.fails(1, "no archive yet", "list")
	s.fails(1, "no archive yet", "approve", "1")
	s.fails(1, "no archive yet", "explain", "1")
	s.fails(1, "no archive yet", "password")
	s.run("run")
	s.fails(1, "7: no such document", "list", "7")
}
