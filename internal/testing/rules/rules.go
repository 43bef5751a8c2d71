// Package rules checks a Result against what the root package promises of any file.
package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docread/docread"
	"github.com/docread/docread/internal/testing/readtest"
)

var codes = []docread.Code{
	"", "unsupported", "input_too_large", "archive_invalid", "archive_entries_exceeded", "archive_size_exceeded", "xml_doctype",
	"xml_invalid", "resource_exceeded", "encrypted", "no_text_layer", "text_unmapped", "malformed", "timeout", "canceled",
}

// Check returns the first promise that r, read by reader under a positive
// limit, breaks. A panic that the reader recovered from counts as one.
func Check(reader *docread.Reader, r docread.Result, limit int) error {
	const maxNote = 16 << 10
	version, _ := reader.Version(r.MediaType)
	for _, rule := range []struct {
		promise string
		holds   bool
	}{
		{"no panic was recovered", !strings.Contains(r.Note, "the reader failed")},
		{"the text is clean and within the limit", readtest.IsClean(r.Text, limit, r.Sections)},
		{"the note is one clean line", len(r.Note) <= maxNote && isOneLine(r.Note)},
		{"the code is known", slices.Contains(codes, r.Code)},
		{"only text has text", r.Form == docread.FormText || r.Text == "" && r.Sections == nil && !r.Truncated},
		{"opaque has a code", r.Form != docread.FormOpaque || r.Code != ""},
		{"a picture has no code", r.Form != docread.FormImage || r.Code == ""},
		{"what is amiss has a note", r.Note != "" || r.Code == "" && !r.Truncated && (r.Text != "" || r.Form == docread.FormImage)},
		{"only a cut continues", r.Next == 0 || r.Truncated},
		{"the extractor is the type's", r.Extractor == version && (version != "" || r.Form != docread.FormText)},
		{"headings and attachments lie within the text", arePlaced(r)},
		{"names and metadata are one clean line", areOneLine(r)},
		{"the type is bare", r.MediaType != "" && !strings.ContainsAny(r.MediaType, "; ")},
	} {
		if !rule.holds {
			r.Text, r.Sections = r.Text[:min(len(r.Text), 200)], r.Sections[:min(len(r.Sections), 5)]
			return fmt.Errorf("it is not so that %s: %+v", rule.promise, r)
		}
	}
	return nil
}

func arePlaced(r docread.Result) bool {
	return !slices.ContainsFunc(r.Outline, func(h docread.Heading) bool {
		return h.Start < 0 || h.Start >= len(r.Text) || h.Level < 1 || h.Level > 6
	}) && !slices.ContainsFunc(r.Attachments, func(a docread.Attachment) bool {
		return a.Start < 0 || a.End < a.Start || a.End > len(r.Text) || a.Path == "" || !slices.Contains(codes, a.Code)
	})
}

func areOneLine(r docread.Result) bool {
	lines := []string{r.Metadata.Title, r.Metadata.Author, r.Metadata.Subject, r.Metadata.Language}
	for _, h := range r.Outline {
		lines = append(lines, h.Text)
	}
	for _, s := range r.Sections {
		lines = append(lines, s.Name, s.Path)
	}
	for _, a := range r.Attachments {
		lines = append(lines, a.Path, a.MediaType)
	}
	return !slices.ContainsFunc(lines, func(s string) bool { return !isOneLine(s) })
}

func isOneLine(s string) bool {
	return readtest.IsClean(s, len(s), nil) && !strings.ContainsAny(s, "\t\n\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
}
