package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"

	"github.com/pocketbase/pocketbase/core"
)

const (
	sessionCookie = "archiver_session"
	passwordAPI   = "/api/collections/" + core.CollectionNameSuperusers + "/auth-with-password"
)

// localAddress matches a path of this site. Browsers take //host and /\host
// for another site, also with a tab or a line break between the two.
var localAddress = regexp.MustCompile(`^/([\w?][^\\\x00-\x20]*)?$`)

// signInRefusals explain the answers of passwordAPI.
var signInRefusals = map[int]string{
	http.StatusBadRequest:      "The email address or the password is wrong.",
	http.StatusUnauthorized:    "This account needs a second factor, which the dashboard cannot ask for.",
	http.StatusForbidden:       "Signing in with a password is turned off in PocketBase.",
	http.StatusTooManyRequests: "Too many attempts. Wait a minute, then try again.",
}

type signInPage struct{ Email, Next, Problem string }

// account returns who is signed in, or nil.
func (d *dashboard) account(r *http.Request) *core.Record {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return nil
	}
	record, err := d.catalog.app.FindAuthRecordByToken(cookie.Value, core.TokenTypeAuth)
	if err != nil || !record.IsSuperuser() {
		return nil
	}
	return record
}

// signedIn sends a stranger to the sign-in page.
func (d *dashboard) signedIn(h handler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		if d.account(r) != nil {
			return h(w, r)
		}
		next := r.URL.RequestURI()
		if r.Method == http.MethodPost { // back to the form, which is one level up
			next = next[:strings.LastIndex(next, "/")]
		}
		if len(next) <= 1 {
			return redirect(w, r, "/sign-in")
		}
		return redirect(w, r, "/sign-in?next="+url.QueryEscape(next))
	}
}

func afterSignIn(r *http.Request) string {
	if next := r.FormValue("next"); localAddress.MatchString(next) {
		return next
	}
	return "/"
}

func (d *dashboard) showSignIn(w http.ResponseWriter, r *http.Request) error {
	if d.account(r) != nil {
		return redirect(w, r, afterSignIn(r))
	}
	return d.render(w, r, http.StatusOK, "signin", signInPage{Next: afterSignIn(r)})
}

func (d *dashboard) signIn(w http.ResponseWriter, r *http.Request) error {
	email := strings.TrimSpace(r.PostFormValue("email"))
	answer := d.checkPassword(r, email, r.PostFormValue("password"))
	if problem, refused := signInRefusals[answer.Code]; refused {
		return d.render(w, r, answer.Code, "signin", signInPage{email, afterSignIn(r), problem})
	}
	var session struct{ Token string }
	if err := json.Unmarshal(answer.Body.Bytes(), &session); err != nil || session.Token == "" {
		return fmt.Errorf("PocketBase answered a sign-in with status %d", answer.Code)
	}
	http.SetCookie(w, newSessionCookie(r, session.Token))
	return redirect(w, r, afterSignIn(r))
}

// checkPassword calls PocketBase's API within the process and in the name of
// r's sender, so that its settings and its rate limit apply.
func (d *dashboard) checkPassword(r *http.Request, email, password string) *httptest.ResponseRecorder {
	form := url.Values{"identity": {email}, "password": {password}}
	call := httptest.NewRequestWithContext(r.Context(), http.MethodPost, passwordAPI, strings.NewReader(form.Encode()))
	call.Host = r.Host
	call.RemoteAddr = r.RemoteAddr
	call.Header = r.Header.Clone()
	call.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	answer := httptest.NewRecorder()
	d.server.Handler.ServeHTTP(answer, call)
	return answer
}

// signOut voids all the account's tokens, since PocketBase cannot void just one.
func (d *dashboard) signOut(w http.ResponseWriter, r *http.Request) error {
	if account := d.account(r); account != nil {
		account.RefreshTokenKey()
		if err := d.catalog.app.Save(account); err != nil {
			return err
		}
	}
	cookie := newSessionCookie(r, "")
	cookie.MaxAge = -1
	http.SetCookie(w, cookie)
	return redirect(w, r, "/sign-in")
}

func newSessionCookie(r *http.Request, token string) *http.Cookie {
	return &http.Cookie{
		Name:     sessionCookie,
		Value:    token,
		Path:     "/",
		HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		Secure:   strings.HasPrefix(r.Header.Get("Origin"), "https:"), // as the browser sees it, also through a proxy
	}
}
