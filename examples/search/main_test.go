package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivertype"

	"github.com/docread/docread"
	"github.com/docread/docread/examples/search/internal/scratchpg"
)

// asProgram makes the test binary act as the command, for tests that kill it.
const asProgram = "SEARCH_TEST_AS_PROGRAM"

var (
	server    *scratchpg.Server
	databases atomic.Int32
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		main()
	}
	var err error
	if server, err = scratchpg.Start(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "these tests need PostgreSQL:", err)
		os.Exit(1)
	}
	status := m.Run()
	if err := server.Stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

// A site is an empty database, in the C locale, and an empty store.
type site struct {
	*testing.T
	url, store string
	db         *pgxpool.Pool
}

func newSite(t *testing.T) *site {
	t.Parallel()
	s := &site{T: t, store: t.TempDir()}
	name := fmt.Sprint("test", databases.Add(1))
	admin, err := pgx.Connect(t.Context(), server.URL("postgres"))
	s.check(err)
	defer admin.Close(t.Context())
	_, err = admin.Exec(t.Context(), "CREATE DATABASE "+name)
	s.check(err)
	s.url = server.URL(name)
	s.db, err = pgxpool.New(t.Context(), s.url)
	s.check(err)
	t.Cleanup(s.db.Close)
	return s
}

func (s *site) check(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) args(command string, args ...string) []string {
	return append([]string{command, "-db", s.url, "-store", s.store}, args...)
}

func (s *site) try(command string, args ...string) (status int, stdout, stderr string) {
	ctx, cancel := context.WithTimeout(s.Context(), 2*time.Minute)
	defer cancel()
	var out, log bytes.Buffer
	return run(ctx, s.args(command, args...), &out, &log), out.String(), log.String()
}

func (s *site) run(command string, args ...string) string {
	s.Helper()
	status, stdout, stderr := s.try(command, args...)
	if status != 0 {
		s.Fatalf("%s %q: status %d: %s", command, args, status, stderr)
	}
	return stdout
}

func (s *site) fails(status int, message, command string, args ...string) {
	s.Helper()
	if got, _, stderr := s.try(command, args...); got != status || !strings.Contains(stderr, message) {
		s.Errorf("%s %q: status %d, %q; want %d, %q", command, args, got, stderr, status, message)
	}
}

func (s *site) file(name, content string) string {
	path := filepath.Join(s.TempDir(), name)
	s.check(os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (s *site) add(name, content string, flags ...string) {
	s.Helper()
	s.run("add", append(flags, s.file(name, content))...)
}

// finds checks the names that a search shows, in order.
func (s *site) finds(want string, args ...string) {
	s.Helper()
	var names []string
	for line := range strings.Lines(s.run("search", args...)) {
		if columns := strings.Split(strings.TrimSpace(line), "\t"); len(columns) == 3 {
			names = append(names, columns[2])
		}
	}
	if got := strings.Join(names, " "); got != want {
		s.Errorf("search %q found %q, want %q", args, got, want)
	}
}

func (s *site) page(args ...string) page {
	s.Helper()
	var found page
	s.check(json.Unmarshal([]byte(s.run("search", append([]string{"-json"}, args...)...)), &found))
	return found
}

// sub runs a subtest on the same database.
func (s *site) sub(name string, test func(s *site)) {
	s.Run(name, func(t *testing.T) { test(&site{t, s.url, s.store, s.db}) })
}

func (s *site) exec(sql string) {
	s.Helper()
	_, err := s.db.Exec(s.Context(), sql)
	s.check(err)
}

// rows returns a query's result as text, such as "(1,done) (2,failed)".
func (s *site) rows(sql string) string {
	s.Helper()
	var text string
	s.check(s.db.QueryRow(s.Context(), `SELECT coalesce(string_agg(r::text, ' '), '') FROM (`+sql+`) r`).Scan(&text))
	return text
}

func (s *site) expect(sql, want string) {
	s.Helper()
	if got := s.rows(sql); got != want {
		s.Errorf("%s\n got %s\nwant %s", sql, got, want)
	}
}

func (s *site) await(sql, want string) {
	s.Helper()
	for deadline := time.Now().Add(2 * time.Minute); s.rows(sql) != want; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("%s\nstayed %s\n  want %s", sql, s.rows(sql), want)
		}
	}
}

func (s *site) app() *app {
	objects, err := openObjects(s.Context(), s.db, s.store, true)
	s.check(err)
	return &app{db: s.db, objects: objects, log: slog.New(slog.DiscardHandler)}
}

func (s *site) object(id int) string {
	return s.app().objects.path(strings.Trim(s.rows(fmt.Sprint("SELECT object_key FROM files WHERE id = ", id)), "()"))
}

func (s *site) queue() *river.Client[pgx.Tx] {
	queue, err := river.NewClient(riverpgxv5.New(s.db), &river.Config{})
	s.check(err)
	return queue
}

// builtin reads all but PDFs, with the default limits.
var builtin = newReader(nil, docread.Limits{}, nil)

func (s *site) sweeper(r reader) *sweeper {
	return &sweeper{app: s.app(), reader: r, queue: s.queue(), batchSize: defaultBatch}
}

// runJob runs one attempt of a file's job, outside the queue.
func (s *site) runJob(a *app, r reader, id int64, attempt int) error {
	job := &river.Job[extractArgs]{JobRow: &rivertype.JobRow{Attempt: attempt}, Args: extractArgs{FileID: id}}
	return newExtractor(a, r, 1).Work(s.Context(), job)
}

func TestWrongUsage(t *testing.T) {
	s := newSite(t)
	s.fails(2, "Usage:", "find")
	s.fails(2, "name a file", "add")
	s.fails(2, "german", "add", "-language", "klingon", "a.txt")
	s.fails(2, "above zero", "work", "-workers", "0")
	for _, limit := range []string{"-max-entries", "-max-uncompressed", "-max-memory", "-max-depth", "-max-text", "-timeout", "-batch"} {
		s.fails(2, "above zero", "work", limit, "0")
	}
	s.fails(1, "no eng.traineddata", "work", "-ocr", "eng", "-tessdata", t.TempDir())
	s.fails(2, "-cursor is not from", "search", "-cursor", "nonsense", "walrus")
	s.fails(2, "not a file's id", "rm", "a.txt")
	s.fails(2, "give words", "search")
	s.fails(1, "7: no such file", "rm", "7")
	s.fails(1, "7: no such file", "status", "7")
}
