package main

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
)

const accountAPI = "/api/collections/_superusers"

// A server is a running serve command, and a client of its API.
type server struct {
	*site
	greeting map[string]string // the first word of each line, by its label
	log      chan string
	stop     func()
	token    string
	account  string // its id
}

// lineWriter passes on what is written to it, a line of the log at a time.
type lineWriter chan string

func (w lineWriter) Write(line []byte) (int, error) {
	w <- string(line)
	return len(line), nil
}

func (s *site) serve() *server {
	ctx, cancel := context.WithCancel(s.Context())
	printed, stdout := io.Pipe()
	v := &server{site: s, greeting: map[string]string{}, log: make(chan string, 1000)}
	a := &app{stdout: stdout, stderr: lineWriter(v.log), openStore: openStore}
	var running sync.WaitGroup
	running.Go(func() {
		defer stdout.Close()
		if status := a.main(ctx, s.args("serve", "-addr", "127.0.0.1:0", "-interval", "50ms")); status != 0 {
			s.Errorf("serve: status %d: %s", status, <-v.log)
		}
	})
	v.stop = func() {
		cancel()
		running.Wait()
	}
	s.Cleanup(v.stop)
	for lines := bufio.NewScanner(printed); v.greeting["Password:"] == "" && lines.Scan(); {
		words := strings.Fields(lines.Text())
		v.greeting[words[0]] = words[1]
	}
	return v
}

// awaits reads the log up to a line that holds text.
func (v *server) awaits(text string) {
	for !strings.Contains(<-v.log, text) {
	}
}

// call sends a request such as "GET /api/health" as another site's script would.
func (v *server) call(route, body string) (code int, answer string) {
	v.Helper()
	method, path, _ := strings.Cut(route, " /")
	request, err := http.NewRequestWithContext(v.Context(), method, v.greeting["Dashboard:"]+path, strings.NewReader(body))
	v.check(err)
	request.Close = true
	request.Header = http.Header{"Content-Type": {"application/json"}, "Authorization": {v.token}, "Origin": {"https://example.com"}}
	response, err := http.DefaultTransport.RoundTrip(request)
	v.check(err)
	defer response.Body.Close()
	if allowed := response.Header.Get("Access-Control-Allow-Origin"); allowed != "" {
		v.Errorf("%s: the site %s may read the answer", route, allowed)
	}
	read, err := io.ReadAll(response.Body)
	v.check(err)
	return response.StatusCode, string(read)
}

func (v *server) answers(code int, text, route, body string) string {
	v.Helper()
	got, answer := v.call(route, body)
	if got != code || !strings.Contains(answer, text) {
		v.Errorf("%s: %d %.300s; want %d %s", route, got, answer, code, text)
	}
	return answer
}

func (v *server) offers(email, password string, code int) string {
	v.Helper()
	v.token = ""
	return v.answers(code, "", "POST "+accountAPI+"/auth-with-password", fmt.Sprintf(`{"identity": %q, "password": %q}`, email, password))
}

func (v *server) signIn(email, password string) {
	v.Helper()
	var session struct {
		Token  string
		Record struct{ ID string }
	}
	v.check(json.Unmarshal([]byte(v.offers(email, password, http.StatusOK)), &session))
	v.token, v.account = session.Token, session.Record.ID
}

func TestServeFilesTheInboxBesideOtherCommands(t *testing.T) {
	eachStore(t, func(s *site) {
		v := s.serve()
		v.signIn(v.greeting["Email:"], v.greeting["Password:"])
		s.put(contents{"inbox/empty.pdf": ""})
		v.awaits(`msg="left in the inbox: empty" key=inbox/empty.pdf`)
		s.put(contents{"inbox/a.pdf": letter})
		v.awaits("msg=filed id=1")
		s.run("approve", "1")
		v.answers(http.StatusOK, `"status":"validated"`, "GET /api/collections/documents/records/1", "")
		v.answers(http.StatusOK, `"payload":{"by":"approval"}`, "GET /api/collections/document_events/records?filter=document='1'", "")
		v.stop()
		s.holds(contents{letterKey: letter, "inbox/empty.pdf": ""})
		for len(v.log) > 0 {
			s.Errorf("the log goes on: %s", <-v.log)
		}
		s.checkNoLitter()
	})
}

func TestServeNamesAnAddressThatIsTaken(t *testing.T) {
	t.Parallel()
	address := strings.Trim(strings.TrimPrefix(newSite(t, false).serve().greeting["Dashboard:"], "http:"), "/")
	s := newSite(t, false)
	s.fails(1, "choose another address with -addr", "serve", "-addr", address)
	s.fails(1, "no archive yet", "list")
}

func TestTheAPIIsClosedToStrangersAndReadOnly(t *testing.T) {
	t.Parallel()
	s := newSite(t, false)
	s.put(contents{"inbox/a.pdf": letter})
	s.run("run")
	before := s.records()
	v := s.serve()
	reads := []string{
		"GET /api/collections", "GET /api/collections/documents/records", "GET /api/collections/documents/records/1",
		"GET /api/collections/document_events/records", "GET " + accountAPI + "/records",
		"GET /api/settings", "GET /api/logs", "GET /api/logs/stats", "GET /api/crons", "GET /api/health",
		"POST " + accountAPI + "/auth-refresh", "POST /api/files/token",
	}
	writes := []string{
		"POST /api/batch", "POST /api/collections", "PUT /api/collections/import", "PATCH /api/settings",
		"POST /api/settings/test/email", "POST /api/settings/test/s3",
		"POST " + accountAPI + "/records", "POST " + accountAPI + "/request-password-reset",
	}
	for _, name := range []string{documentsCollection, eventsCollection} {
		for _, route := range []string{"POST %s/records", "PATCH %s/records/1", "DELETE %s/records/1", "DELETE %s/truncate", "PATCH %s", "DELETE %s"} {
			writes = append(writes, fmt.Sprintf(route, "/api/collections/"+name))
		}
	}
	backups := []string{"GET /api/backups", "POST /api/backups", "POST /api/backups/upload", "POST /api/backups/a.zip/restore"}
	for _, route := range slices.Concat(reads, writes, backups, []string{"GET /api/realtime", "GET /api/files/documents/1/a.pdf"}) {
		v.answers(http.StatusUnauthorized, "Sign in first", route, "{}")
	}
	for _, name := range []string{documentsCollection, "absent"} {
		v.answers(http.StatusUnauthorized, "Sign in first", "GET /api/collections/"+name+"/auth-methods", "")
		v.answers(http.StatusUnauthorized, "Sign in first", "POST /api/collections/"+name+"/auth-with-password", "{}")
	}
	v.answers(http.StatusOK, "password", "GET "+accountAPI+"/auth-methods", "")
	v.answers(http.StatusUnauthorized, "", "POST /api/collections/users/records", "{}") // no sign-up
	v.answers(http.StatusOK, "PocketBase", "GET /_/", "")                               // the admin pages' sign-in

	v.signIn(v.greeting["Email:"], v.greeting["Password:"])
	v.answers(http.StatusNotFound, "", "GET /api/collections/users", "") // PocketBase's sample is gone
	for _, route := range reads {
		v.answers(http.StatusOK, "", route, "")
	}
	for _, route := range append(writes, "DELETE "+accountAPI+"/records/"+v.account) {
		v.answers(http.StatusBadRequest, readOnlyMessage, route, `{"status": "validated", "listRule": ""}`)
	}
	for _, route := range backups {
		v.answers(http.StatusBadRequest, "copy its database file", route, "{}")
	}
	v.answers(http.StatusOK, "sam@example.com", "PATCH "+accountAPI+"/records/"+v.account, `{"email": "sam@example.com"}`)
	v.stop()
	if after := s.records(); after != before {
		t.Errorf("the API changed the records:\n%s", after)
	}
	s.checkNoLitter()
}

func TestThereIsOneAccountAndItsPasswordCanBeReset(t *testing.T) {
	t.Parallel()
	s := newSite(t, false)
	first := s.serve()
	first.stop()
	password := first.greeting["Password:"]
	v := s.serve()
	if v.greeting["Password:"] == password || password == newSite(t, false).serve().greeting["Password:"] {
		t.Errorf("the password %q is shown again, or is another archive's too", password)
	}
	v.signIn(defaultEmail, password)

	printed := strings.Fields(s.run("password"))
	v.answers(http.StatusUnauthorized, "", "GET /api/collections", "") // the session has ended
	v.offers(defaultEmail, password, http.StatusBadRequest)
	v.signIn(printed[1], printed[3])

	s.fails(1, "holds no password", "password", "-stdin")
	s.stdin = "short\n"
	s.fails(1, "at least 8", "password", "-stdin")
	s.stdin = "a chosen password\r\n"
	s.fails(1, "valid email", "password", "-stdin", "-email", "robin")
	s.run("password", "-stdin", "-email", "robin@example.com")
	v.signIn("robin@example.com", "a chosen password")
	v.answers(http.StatusOK, `"totalItems":1`, "GET "+accountAPI+"/records", "")
}

func TestSignInAttemptsAreLimited(t *testing.T) {
	t.Parallel()
	v := newSite(t, false).serve()
	for range signInTries {
		v.offers(defaultEmail, "", http.StatusBadRequest)
	}
	v.offers(defaultEmail, v.greeting["Password:"], http.StatusTooManyRequests)
}
