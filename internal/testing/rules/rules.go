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
		{"the note is one clean line", readtest.IsClean(r.Note, maxNote, nil) && !strings.Contains(r.Note, "\n")},
		{"the code is known", slices.Contains(codes, r.Code)},
		{"only text has text", r.Form == docread.FormText || r.Text == "" && r.Sections == nil && !r.Truncated},
		{"opaque has a code", r.Form != docread.FormOpaque || r.Code != ""},
		{"a picture has no code", r.Form != docread.FormImage || r.Code == ""},
		{"what is amiss has a note", r.Note != "" || r.Code == "" && !r.Truncated && (r.Text != "" || r.Form == docread.FormImage)},
		{"only a cut continues", r.Next == 0 || r.Truncated},
		{"the extractor is the type's", r.Extractor == version && (version != "" || r.Form != docread.FormText)},
		{"the type is bare", r.MediaType != "" && !strings.ContainsAny(r.MediaType, "; ")},
	} {
		if !rule.holds {
			r.Text, r.Sections = r.Text[:min(len(r.Text), 200)], r.Sections[:min(len(r.Sections), 5)]
			return fmt.Errorf("it is not so that %s: %+v", rule.promise, r)
		}
	}
	return nil
}
