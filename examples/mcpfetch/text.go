package main

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docread/docread"
)

// A document is a file and its latest reading, which runs from a section to the
// end. Every later call is a slice of that reading.
type document struct {
	file
	reading reading
	section int
	result  docread.Result
}

// A reading is the part of the arguments that decides the text.
type reading struct {
	raw, article, attachments bool
	password                  string
}

func (a arguments) reading() reading {
	return reading{raw: a.Raw, article: !a.FullPage && !a.Raw, attachments: a.Attachments, password: a.Password}
}

func (d *document) read(ctx context.Context, reader *docread.Reader, args arguments) {
	d.reading, d.section = args.reading(), args.Section
	request := docread.Request{
		MediaType: d.mediaType, Name: d.name, BaseURL: d.url, Style: docread.StyleMarkdown, Section: d.section,
		Article: d.reading.article, Attachments: d.reading.attachments, Password: d.reading.password,
	}
	if args.Raw {
		request.Style = docread.StyleSource
	}
	// The Result is always usable, and its Note says what the error does.
	d.result, _ = reader.Extract(ctx, bytes.NewReader(d.body), request)
	// The section argument counts only the file's own.
	d.result.Sections = slices.DeleteFunc(d.result.Sections, func(s docread.Section) bool { return s.Path != "" })
}

// covers reports whether the reading holds all that args could ask for.
func (d *document) covers(args arguments) bool {
	if d.result.Form == "" || d.reading != args.reading() {
		return false
	}
	if d.result.Code == docread.CodeTimeout && args.StartIndex >= utf8.RuneCountInString(d.result.Text) {
		return false // the machine may have been busy, so a call that would get nothing tries again
	}
	if d.section == args.Section || d.section == 0 && d.result.Code == docread.CodeNoTextLayer {
		return true
	}
	return d.find(args.Section) >= 0 && !d.result.Truncated
}

// find returns the place of a section in the reading's list, or -1.
func (d *document) find(number int) int {
	return slices.IndexFunc(d.result.Sections, func(s docread.Section) bool { return s.Number == number })
}

// answerText returns the characters that args asks for, and in a block of its
// own whatever else the model should know.
func answerText(doc document, args arguments) []mcp.Content {
	text, base := doc.result.Text, 0
	if i := doc.find(args.Section); i >= 0 && args.Section != doc.section {
		base = doc.result.Sections[i].Start
	}
	start := base + skip(text[base:], args.StartIndex)
	end := start + skip(text[start:], args.MaxLength)
	if start == end {
		return []mcp.Content{remarks("No more content available.", origin(doc, args), note(doc.result.Note), hints(doc.result, args))}
	}

	var place, headings, next string
	if end < len(text) {
		onward := args
		onward.StartIndex += args.MaxLength
		place = fmt.Sprintf("Characters %d to %d of %d%s.", args.StartIndex, onward.StartIndex,
			utf8.RuneCountInString(text[base:]), within(doc.result, end))
		next = continueWith(onward)
		if args.StartIndex == 0 {
			headings = outline(doc.result, base)
		}
	} else if sections := doc.result.Sections; doc.result.Truncated && len(sections) > 1 {
		// The reading hit a limit. A new one can take up the section that was cut.
		onward := args
		last := sections[len(sections)-1]
		onward.Section, onward.StartIndex = last.Number, utf8.RuneCountInString(text[last.Start:])
		next = continueWith(onward)
	}
	content := []mcp.Content{&mcp.TextContent{Text: text[start:end]}}
	if after := remarks(origin(doc, args), note(doc.result.Note), hints(doc.result, args), place, headings, next); after.Text != "" {
		content = append(content, after)
	}
	return content
}

// skip returns the bytes that the first count characters of text take up.
func skip(text string, count int) int {
	for offset := range text {
		if count == 0 {
			return offset
		}
		count--
	}
	return len(text)
}

// within names the section in which text that ends at offset was cut.
func within(result docread.Result, offset int) string {
	i := slices.IndexFunc(result.Sections, func(s docread.Section) bool { return s.Start < offset && offset <= s.End })
	if i < 0 {
		return ""
	}
	place := fmt.Sprintf(", up to %s %d", result.Sections[i].Kind, result.Sections[i].Number)
	if result.Truncated {
		return place
	}
	return fmt.Sprintf("%s of %d", place, result.Sections[len(result.Sections)-1].Number)
}
