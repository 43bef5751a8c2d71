package main

import (
	"context"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/docread/docread"
)

const pdfType = "application/pdf"

// mayBeScan reports whether args may start at a page that is better seen than
// read. Unless a section is named, a PDF with any text comes as text.
func mayBeScan(result docread.Result, args arguments) bool {
	if result.Form == docread.FormOpaque {
		return result.Code == docread.CodeNoTextLayer || result.Code == docread.CodeTextUnmapped
	}
	return hasUnreadPage(result) && args.Section > 0 && args.StartIndex == 0
}

// answerScan returns pictures of the pages without readable text that start at
// args.Section, or nil if that page has text.
func (f *fetcher) answerScan(ctx context.Context, doc document, args arguments) []mcp.Content {
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()

	var scans []docread.PDFPage
	request := docread.PDFRequest{First: args.Section, Limit: maxLength, Password: args.Password}
	// An error here is one that the document's own Note reports.
	_ = f.pages.ExtractPages(ctx, doc.body, request, func(page docread.PDFPage) bool {
		if page.Code != docread.CodeNoTextLayer && page.Code != docread.CodeTextUnmapped {
			return false
		}
		scans = append(scans, page)
		return len(scans) < maxPagePictures
	})
	if len(scans) == 0 {
		return nil
	}

	var content []mcp.Content
	if first := remarks(origin(doc, args), hints(docread.Result{Attachments: doc.result.Attachments}, args)); first.Text != "" {
		content = append(content, first)
	}
	var last docread.PDFPage
	for _, last = range scans {
		picture, err := f.drawPage(ctx, doc.body, args.Password, last.Number)
		if err != nil {
			content = append(content, remarks(fmt.Sprintf("Page %d of %d has no readable text and could not be drawn: %v.", last.Number, last.Total, err)))
			break // the time may be up, and the next call has its own
		}
		content = append(content, remarks(fmt.Sprintf("Page %d of %d has no readable text. It looks like this:", last.Number, last.Total)), picture)
	}
	if last.Number < last.Total {
		args.Section, args.StartIndex = last.Number+1, 0
		content = append(content, remarks(continueWith(args)))
	}
	return content
}

func (f *fetcher) drawPage(ctx context.Context, body []byte, password string, number int) (*mcp.ImageContent, error) {
	picture, err := f.painter.RenderPageWithPassword(ctx, body, password, number, f.maxPixels)
	if err != nil {
		return nil, err
	}
	return encode(picture)
}
