package main

import (
	"fmt"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docread/docread/extracttest"
)

var newsPage = `<!DOCTYPE html><title>Ferry returns</title><nav><a href="/">Home</a> <a href="/sport">Sport</a></nav><article><h1>Ferry returns</h1>` +
	strings.Repeat("<p>After a winter in the yard, the ferry crosses again, and Robin says that the fares stay as they were.</p>", 12) + "</article>"

func TestAWebPageComesAsItsArticle(t *testing.T) {
	session := start(t, "-allow-private")
	page, _ := serve(t, "text/html", []byte(newsPage))
	address := serveFunc(t, func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, page, http.StatusFound) })
	r := fetch(t, session, arguments{URL: address, MaxLength: 500})
	if r.says("Sport") || !r.says("After a winter") || !r.says(`"full_page":true`) || !r.says("Title: Ferry returns\nURL: "+page) {
		t.Errorf("got %q", r.texts)
	}
	if r := fetch(t, session, *r.next); r.says("Title:") {
		t.Errorf("the second answer is %q", r.texts)
	}
	if r := fetch(t, session, arguments{URL: address, FullPage: true, StartIndex: 1}); !r.says("Sport") || r.says("For all of the page") {
		t.Errorf("the full page is %q", r.texts)
	}
	short, _ := serve(t, "text/html", []byte(`<!DOCTYPE html><a href="/">Home</a> <a href="/sport">Sport</a>`))
	if r := fetch(t, session, arguments{URL: short}); !r.says("Sport") || r.says("full_page") {
		t.Errorf("a page that came whole is %q", r.texts)
	}
}

func TestTheOutlineOfACutDocumentJumpsToItsHeadings(t *testing.T) {
	session := start(t, "-allow-private")
	entry := regexp.MustCompile(`(?m)^(\d+): (#+ .*)$`)
	for _, tt := range []struct {
		name                    string
		chapters, parts, listed int
	}{
		{"all of a few", 3, 2, 9},
		{"the upper level of many", 10, 10, 10},
		{"a spread of very many", 500, 0, maxOutlineHeadings},
		{"a spread beneath one title", 1, 100, maxOutlineHeadings},
	} {
		page := "<!DOCTYPE html>"
		for chapter := range tt.chapters {
			page += fmt.Sprintf("<h1>Étape %d</h1><p>Alex rows to Łódź.", chapter)
			for part := range tt.parts {
				page += fmt.Sprintf("<h2>Part %d.%d</h2><p>Sam steers.", chapter, part)
			}
		}
		args := arguments{FullPage: true, MaxLength: 20}
		args.URL, _ = serve(t, "text/html", []byte(page))
		entries := entry.FindAllStringSubmatch(fetch(t, session, args).texts[1], -1)
		if len(entries) != tt.listed {
			t.Fatalf("%s: got %q", tt.name, entries)
		}
		last := entries[len(entries)-1]
		args.StartIndex, _ = strconv.Atoi(last[1])
		if r := fetch(t, session, args); !strings.HasPrefix(r.texts[0], last[2]) || r.says("Outline") {
			t.Errorf("%s: %q leads to %q", tt.name, last[0], r.texts)
		}
	}
}

func TestAttachmentsAreNamedAndThenRead(t *testing.T) {
	session := start(t, "-allow-private")
	address, _ := serve(t, "application/zip", extracttest.Zip(
		extracttest.Part{Name: "fares.pdf", Body: string(extracttest.PDF("Four euros", "Five euros"))}, extracttest.Part{Name: "crew.txt", Body: "Robin"}))
	if r := fetch(t, session, arguments{URL: address}); r.says("Four euros") || !r.says("fares.pdf") || !r.says(`"attachments":true`) {
		t.Errorf("got %q", r.texts)
	}
	if r := fetch(t, session, arguments{URL: address, Attachments: true, StartIndex: 1}); !r.says("Four euros") || r.says("To read the attachments") {
		t.Errorf("got %q", r.texts)
	}
	if r := fetch(t, session, arguments{URL: address, Attachments: true, Section: 2}); r.says("Five euros") || !r.says("Robin") {
		t.Errorf("the second member is %q", r.texts)
	}
}

func TestAPasswordOpensAndIsNotRepeated(t *testing.T) {
	session := start(t, "-allow-private", "-max-pixels", "10000")
	address, _ := serve(t, "application/pdf", extracttest.PDFWithPassword("s3cret", "Alex rows far", ""))
	if r := fetch(t, session, arguments{URL: address, Password: "s3cret", MaxLength: 15}); !r.says("Alex") || r.says("s3cret") || !r.says("same password") {
		t.Errorf("got %q", r.texts)
	}
	if r := fetch(t, session, arguments{URL: address, StartIndex: 1}); r.says("Alex") || !r.says(`its "password"`) {
		t.Errorf("without it, the cache gives %q", r.texts)
	}
	if r := fetch(t, session, arguments{URL: address, Password: "s3cret", Section: 2}); len(r.pictures) != 1 {
		t.Errorf("the scanned page gives %q", r.texts)
	}
}

func TestPrompt(t *testing.T) {
	session := start(t, "-allow-private")
	page, _ := serve(t, "text/html", []byte(newsPage))
	for address, says := range map[string]string{page: "After a winter", serveFunc(t, http.NotFound): "404"} {
		result, err := session.GetPrompt(t.Context(), &mcp.GetPromptParams{Name: "fetch", Arguments: map[string]string{"url": address}})
		if err != nil {
			t.Fatal(err)
		}
		if block, ok := result.Messages[0].Content.(*mcp.TextContent); !ok || !strings.Contains(block.Text, says) {
			t.Errorf("got %+v", result.Messages[0].Content)
		}
	}
}

func TestNoPasswordIsAskedForWhereNoneHelps(t *testing.T) {
	session := start(t, "-allow-private")
	locked := extracttest.WithEncryptionFlag(extracttest.Zip(extracttest.Part{Name: "a.txt", Body: "Alex"}), "a.txt")
	mail := extracttest.EML(extracttest.Mail{From: "alex@example.com", Attachments: []extracttest.Part{{Name: "all.zip", Body: string(locked)}}})
	for mediaType, body := range map[string][]byte{"application/zip": locked, "message/rfc822": mail} {
		address, _ := serve(t, mediaType, body)
		if r := fetch(t, session, arguments{URL: address, Attachments: true}); !r.says("encrypted members") || r.says(`its "password"`) {
			t.Errorf("%s: got %q", mediaType, r.texts)
		}
	}
}
