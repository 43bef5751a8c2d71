package main

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/pdf"
)

func (c *cache) has(url string) bool {
	_, ok := c.get(url)
	return ok
}

func TestCacheDropsWhatWasUsedLeastRecently(t *testing.T) {
	for _, tt := range []struct {
		name       string
		room, size int
	}{
		{"by number", maxCacheEntries, 1},
		{"by bytes", 32, maxCacheBytes / 32},
	} {
		var c cache
		doc := document{file: file{body: make([]byte, tt.size)}}
		for i := range tt.room {
			c.put(strconv.Itoa(i), doc)
		}
		c.get("0")
		c.put("new", doc)
		if !c.has("0") || c.has("1") || !c.has("2") || !c.has("new") {
			t.Errorf("%s: the wrong entry went", tt.name)
		}
	}
}

func TestCacheForgetsWhatLiesUnused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c cache
		c.put("used", document{})
		c.put("unused", document{})
		time.Sleep(maxCacheAge)
		c.get("used")
		time.Sleep(time.Second)
		if !c.has("used") || c.has("unused") {
			t.Error("the wrong entry went")
		}
	})
}

// counted counts the readings of a PDF engine.
type counted struct {
	docread.PDFPageExtractor
	readings int
}

func (c *counted) ExtractPages(ctx context.Context, body []byte, req docread.PDFRequest, yield func(docread.PDFPage) bool) error {
	c.readings++
	return c.PDFPageExtractor.ExtractPages(ctx, body, req, yield)
}

func TestPagingCostsOneReading(t *testing.T) {
	engine := &counted{PDFPageExtractor: pdf.New(nil)}
	f := fetcher{source: &source{transport: &http.Transport{}, maxBytes: 1 << 20}, reader: docread.New(engine)}
	address, _ := serve(t, "application/pdf", extracttest.PDF("Alex", "Sam", "Robin"))
	for _, args := range []arguments{{}, {StartIndex: 5}, {Section: 3}, {Section: 2, StartIndex: 1}, {StartIndex: 9}} {
		args.URL = address
		if _, err := f.read(t.Context(), args); err != nil {
			t.Fatal(err)
		}
	}
	if engine.readings != 1 {
		t.Errorf("the file was read %d times", engine.readings)
	}
}

func TestReadingThatHitsALimitContinuesAtItsLastSection(t *testing.T) {
	reader := docread.New(pdf.New(nil)).WithLimits(docread.Limits{MaxTextBytes: 200})
	doc := document{file: file{body: extracttest.PDF(strings.Repeat("a", 100), strings.Repeat("b", 150))}}
	args := arguments{MaxLength: 1000}
	doc.read(t.Context(), reader, args)
	first := sortBlocks(t, &mcp.CallToolResult{Content: answerText(doc, args)})
	if first.next == nil || doc.covers(*first.next) {
		t.Fatalf("got %q", first.texts)
	}
	doc.read(t.Context(), reader, *first.next)
	rest := sortBlocks(t, &mcp.CallToolResult{Content: answerText(doc, *first.next)})
	if joined := first.texts[0] + rest.texts[0]; !strings.HasSuffix(joined, "\n"+strings.Repeat("b", 150)) || rest.next != nil {
		t.Errorf("the pieces join to %q", joined)
	}
}

func TestAReadingThatRanOutOfTimeIsKeptOnlyForItsText(t *testing.T) {
	for _, tt := range []struct {
		name   string
		result docread.Result
		start  int
		covers bool
	}{
		{"no text", docread.Result{Form: docread.FormOpaque}, 0, false},
		{"within the text", docread.Result{Form: docread.FormText, Text: "Łódź"}, 3, true},
		{"beyond the text", docread.Result{Form: docread.FormText, Text: "Łódź"}, 4, false},
	} {
		tt.result.Code = docread.CodeTimeout
		doc := document{reading: arguments{}.reading(), section: 2, result: tt.result}
		if got := doc.covers(arguments{Section: 2, StartIndex: tt.start}); got != tt.covers {
			t.Errorf("%s: covers is %v", tt.name, got)
		}
	}
}
