package main

import (
	"html"
	"net/http"
	"net/url"
	"regexp"
	"testing"
)

var formInput = regexp.MustCompile(`<input[^>]* name="([^"]+)" value="([^"]*)"`)

// form returns what a browser would post of a page's inputs.
func (r reply) form() url.Values {
	form := url.Values{}
	for _, input := range formInput.FindAllStringSubmatch(r.body, -1) {
		form.Set(input[1], html.UnescapeString(input[2]))
	}
	return form
}

func TestAStaleFormUndoesNothing(t *testing.T) {
	t.Parallel()
	v := newSite(t, false).visit(contents{"inbox/a.pdf": letter}).signedIn()
	stale := v.get("/documents/1").form()
	v.run("correct", "1", "title=Walrus")
	before := v.records()
	v.sees(v.send(http.MethodPost, "/documents/1/approve", stale), http.StatusUnprocessableEntity, "changed after this page was loaded")
	stale.Set("field.company", "Sam")
	refused := v.send(http.MethodPost, "/documents/1/correct", stale)
	v.sees(refused, http.StatusUnprocessableEntity, "Walrus.pdf", "changed after this page was loaded")
	if after := v.records(); after != before {
		t.Errorf("the records changed:\n%s", after)
	}

	// The form that comes back has both changes, and a double click on it is no mistake.
	for range 2 {
		v.sees(v.follow(v.send(http.MethodPost, "/documents/1/correct", refused.form())), http.StatusOK, "Validated and filed")
	}
	v.shows(v.run("list", "1"), `fields company="Sam" title="Walrus"`)
}

func TestAnUntouchedFormIsNoCorrection(t *testing.T) {
	t.Parallel()
	v := newSite(t, false).visit(contents{"inbox/a.pdf": letter}).signedIn()
	v.run("correct", "1", "company=\u200f Sam \u200e & Robin+") // a page drops the marks
	before := v.records()
	v.sees(v.follow(v.send(http.MethodPost, "/documents/1/correct", v.get("/documents/1").form())), http.StatusOK, "Validated and filed")
	if after := v.records(); after != before {
		t.Errorf("the records changed:\n%s", after)
	}
}
