package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docread/docread"
	"github.com/docread/docread/pdf/pdfium"
	"github.com/docread/docread/text"
)

// arguments are those of the reference fetch server, and more.
type arguments struct {
	URL         string `json:"url" jsonschema:"The URL to fetch."`
	MaxLength   int    `json:"max_length,omitempty" jsonschema:"The most characters to return."`
	StartIndex  int    `json:"start_index,omitempty" jsonschema:"The character to start at, counted from the start of the section."`
	Raw         bool   `json:"raw,omitempty" jsonschema:"Return the source, such as HTML, in place of Markdown."`
	Section     int    `json:"section,omitempty" jsonschema:"The page, slide, sheet, chapter or archive member to start at, from 1."`
	FullPage    bool   `json:"full_page,omitempty" jsonschema:"Return all of a web page, not only its main content."`
	Attachments bool   `json:"attachments,omitempty" jsonschema:"Also read the documents inside a mail, an archive, a PDF or an Office file."`
	Password    string `json:"password,omitempty" jsonschema:"The password of an encrypted file. It is not sent to the site."`
}

func describeTool(root string) (*mcp.Tool, error) {
	schema, err := jsonschema.For[arguments](nil)
	if err != nil {
		return nil, err
	}
	length := schema.Properties["max_length"]
	length.Default = json.RawMessage(strconv.Itoa(defaultLength))
	length.Minimum, length.Maximum = new(1.0), new(float64(maxLength))
	schema.Properties["start_index"].Minimum = new(0.0)
	schema.Properties["section"].Minimum = new(0.0)

	description := "Fetches an http or https URL. Web pages, PDFs, Office documents, e-books, mail and other text come as Markdown, " +
		"a web page as its main content; " +
		"pictures and scanned pages come as pictures. A long answer ends with the arguments that continue it."
	if root != "" {
		description += " It also reads file: URLs beneath " + root + "."
	}
	return &mcp.Tool{Name: "fetch", Description: description, InputSchema: schema, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true}}, nil
}

// A fetcher answers calls of the tool.
type fetcher struct {
	options
	source  *source
	reader  *docread.Reader
	pages   docread.PDFPageExtractor
	painter *pdfium.Extractor
	cache   cache
	calls   chan struct{} // holds a value for each call under way
}

// handle returns no structured output: some hosts drop the content beside it.
func (f *fetcher) handle(ctx context.Context, _ *mcp.CallToolRequest, args arguments) (*mcp.CallToolResult, any, error) {
	content, err := f.fetch(ctx, args)
	if err != nil {
		return nil, nil, err
	}
	return &mcp.CallToolResult{Content: content}, nil, nil
}

func (f *fetcher) fetch(ctx context.Context, args arguments) ([]mcp.Content, error) {
	select {
	case f.calls <- struct{}{}:
		defer func() { <-f.calls }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	doc, err := f.read(ctx, args)
	if refusal, ok := errors.AsType[*statusError](err); ok {
		return nil, errors.New(f.explain(ctx, refusal))
	} else if err != nil {
		return nil, err
	}
	return f.answer(ctx, doc, args), nil
}

// explain gives a status with what the site says of it.
func (f *fetcher) explain(ctx context.Context, refusal *statusError) string {
	lines := []string{refusal.Error()}
	if refusal.retryAfter != "" {
		lines = append(lines, "Retry-After: "+text.OneLine(refusal.retryAfter, maxTitleBytes))
	}
	if page := f.reader.Read(ctx, refusal.page.mediaType, "", refusal.page.body, maxErrorText); page.Text != "" {
		lines = append(lines, "Its page starts: "+text.OneLine(page.Text, maxErrorText))
	}
	return strings.Join(lines, "\n")
}

// read returns a document that covers args. A call for the start of a URL
// always downloads it anew; a call that continues uses the cache.
func (f *fetcher) read(ctx context.Context, args arguments) (document, error) {
	doc, cached := f.cache.get(args.URL)
	if !cached || args.StartIndex == 0 && args.Section == 0 {
		file, err := f.source.get(ctx, args.URL)
		if err != nil {
			return document{}, err
		}
		doc = document{file: file}
	}
	if doc.covers(args) {
		return doc, nil
	}
	doc.read(ctx, f.reader, args)
	if err := ctx.Err(); err != nil {
		return document{}, err
	}
	f.cache.put(args.URL, doc)
	return doc, nil
}

func (f *fetcher) answer(ctx context.Context, doc document, args arguments) []mcp.Content {
	if mayBeScan(doc.result, args) {
		if content := f.answerScan(ctx, doc, args); content != nil {
			return content
		}
	}
	switch {
	case doc.result.Form == docread.FormText, doc.result.Code == docread.CodeNoTextLayer: // a scan, beyond its last page
		return answerText(doc, args)
	case doc.result.Form == docread.FormImage:
		content, err := answerPicture(doc.body, f.maxPixels)
		if err != nil {
			return answerOpaque(doc, args, "the picture could not be converted: "+err.Error())
		}
		return content
	default:
		return answerOpaque(doc, args, doc.result.Note)
	}
}

func answerOpaque(doc document, args arguments, why string) []mcp.Content {
	about := fmt.Sprintf("The file is %s, %d bytes.", doc.result.MediaType, len(doc.body))
	if more := hints(doc.result, args); more != "" {
		about += "\n" + more
	}
	if len(doc.body) > maxResourceBytes {
		return []mcp.Content{remarks(origin(doc, args), note(why), about, "It is too large to attach.")}
	}
	resource := &mcp.ResourceContents{URI: args.URL, MIMEType: doc.result.MediaType, Blob: doc.body}
	return []mcp.Content{remarks(origin(doc, args), note(why), about), &mcp.EmbeddedResource{Resource: resource}}
}

// remarks returns a block of the server's own words, a line each.
func remarks(lines ...string) *mcp.TextContent {
	return &mcp.TextContent{Text: strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")}
}

func note(clauses string) string {
	if clauses == "" {
		return ""
	}
	return "Note: " + clauses
}

func continueWith(args arguments) string {
	var line strings.Builder
	if args.Password != "" {
		args.Password = ""
		line.WriteString("Add the same password to the arguments below.\n")
	}
	line.WriteString("To continue, call fetch with ")
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false) // a model should see the & of a URL as it is
	_ = encoder.Encode(args)     // strings and numbers always encode
	return strings.TrimSpace(line.String())
}
