package main

import (
	"net/http"
	"strings"

	"github.com/pocketbase/pocketbase/apis"
	"github.com/pocketbase/pocketbase/core"
	"github.com/pocketbase/pocketbase/tools/hook"
)

const readOnlyMessage = "The archive is read-only here. Correct and approve documents in the dashboard or with the archiver's commands."

// guardAPI lets a stranger only sign in, and the account only read. It lists
// what is allowed, so that a route of a later PocketBase is closed too.
func guardAPI(e *core.ServeEvent) {
	settings := e.App.Settings()
	settings.Meta.AppName = "Archiver"
	settings.Meta.HideControls = true // those that edit collections
	settings.RateLimits = core.RateLimitsConfig{Enabled: true, Rules: []core.RateLimitRule{
		{Label: "*:auth", MaxRequests: signInTries, Duration: int64(signInWindow.Seconds())},
	}}
	e.App.OnMailerSend().BindFunc(func(*core.MailerEvent) error { return nil }) // such as the alert of a new sign-in
	e.Router.Unbind(apis.DefaultCorsMiddlewareId)                               // it admits every site
	e.Router.Unbind(apis.DefaultPanicRecoverMiddlewareId)                       // net/http's own writes to the archiver's log
	// The rate limit would answer first that a collection does not exist.
	e.Router.Bind(&hook.Handler[*core.RequestEvent]{Priority: apis.DefaultRateLimitMiddlewarePriority - 1, Func: admitRequest})
}

func admitRequest(e *core.RequestEvent) error {
	_, route, isAPI := strings.Cut(e.Request.Pattern, "/api/")
	switch {
	case !isAPI, isSignIn(e, route):
	case !e.HasSuperuserAuth():
		return e.UnauthorizedError("Sign in first.", nil)
	case strings.HasPrefix(route, "backups"): // they would hold the folder around the database
		return e.BadRequestError("To back up the archive, copy its database file and its store.", nil)
	case e.Request.Method == http.MethodGet, e.Request.Method == http.MethodHead:
	case route == "collections/{collection}/auth-refresh", route == "files/token":
	case route == "collections/{collection}/records/{id}" && e.Request.Method == http.MethodPatch && isOwnAccount(e):
	default:
		// The admin pages would take 403 for the end of the session.
		return e.BadRequestError(readOnlyMessage, nil)
	}
	return e.Next()
}

// isSignIn admits only the account's collection, so that a stranger cannot ask which others there are.
func isSignIn(e *core.RequestEvent, route string) bool {
	return e.Request.PathValue("collection") == core.CollectionNameSuperusers &&
		(route == "collections/{collection}/auth-methods" || route == "collections/{collection}/auth-with-password")
}

func isOwnAccount(e *core.RequestEvent) bool {
	collection, own := e.Request.PathValue("collection"), e.Auth.Collection()
	return (collection == own.Name || collection == own.Id) && e.Request.PathValue("id") == e.Auth.Id
}
