package main

import (
	"html"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"
)

// A visitor asks a running dashboard for pages, as a browser without scripts does.
type visitor struct {
	*site
	origin, password string
	header           http.Header // of every request
}

// visit files the inbox, serves the archive until the test ends, and returns a stranger.
func (s *site) visit(inbox contents) *visitor {
	s.put(inbox)
	s.run("run")
	greeting := s.serve().greeting
	return &visitor{s, strings.TrimSuffix(greeting["Dashboard:"], "/"), greeting["Password:"], http.Header{}}
}

// A reply is a whole response.
type reply struct {
	code   int
	header http.Header
	body   string
}

var (
	inlineTag = regexp.MustCompile(`</?(bdi|mark)\b[^>]*>`)
	anyTag    = regexp.MustCompile(`<[^>]*>`)
)

// text is what a person reads on a page.
func (r reply) text() string {
	return html.UnescapeString(anyTag.ReplaceAllString(inlineTag.ReplaceAllString(r.body, ""), " "))
}

// send follows no redirect.
func (v *visitor) send(method, address string, form url.Values) reply {
	v.Helper()
	request, err := http.NewRequestWithContext(v.Context(), method, v.origin+address, strings.NewReader(form.Encode()))
	v.check(err)
	request.Close = true
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	maps.Copy(request.Header, v.header)
	response, err := http.DefaultTransport.RoundTrip(request)
	v.check(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	v.check(err)
	return reply{response.StatusCode, response.Header, string(body)}
}

func (v *visitor) follow(r reply) reply {
	v.Helper()
	for r.code == http.StatusSeeOther {
		r = v.send(http.MethodGet, r.header.Get("Location"), nil)
	}
	return r
}

func (v *visitor) get(address string) reply {
	v.Helper()
	return v.follow(v.send(http.MethodGet, address, nil))
}

// post sends a document's form with fields.
func (v *visitor) post(address string, fields values) reply {
	v.Helper()
	form := url.Values{}
	for name, value := range fields {
		form.Set(fieldPrefix+name, value)
	}
	return v.follow(v.send(http.MethodPost, address, form))
}

// with returns the same visitor with one more header.
func (v *visitor) with(name, value string) *visitor {
	other := *v
	other.header = v.header.Clone()
	other.header.Set(name, value)
	return &other
}

func (v *visitor) trySignIn(password, next string) reply {
	v.Helper()
	return v.send(http.MethodPost, "/sign-in", url.Values{"email": {defaultEmail}, "password": {password}, "next": {next}})
}

func (v *visitor) signedIn() *visitor {
	v.Helper()
	cookie, err := http.ParseSetCookie(v.trySignIn(v.password, "").header.Get("Set-Cookie"))
	v.check(err)
	return v.with("Cookie", cookie.Name+"="+cookie.Value)
}

// sees checks a page's status, and that its text has the parts in order.
func (v *visitor) sees(r reply, code int, parts ...string) {
	v.Helper()
	if r.code != code {
		v.Errorf("status %d, want %d: %s", r.code, code, oneLine(r.text()))
	}
	v.shows(oneLine(r.text()), parts...)
}
