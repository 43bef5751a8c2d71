package ooxml_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/ooxml"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// withManyRelationships opens a Word file whose relationships take over a MiB.
func withManyRelationships(t *testing.T) *zipguard.Archive {
	t.Helper()
	var body bytes.Buffer
	w := zip.NewWriter(&body)
	for name, content := range map[string]string{
		"word/document.xml":            "<document><body><p><r><t>Alex</t></r></p></body></document>",
		"word/_rels/document.xml.rels": "<Relationships>" + strings.Repeat(`<Relationship Target="x"/>`, 30_000) + "</Relationships>",
	} {
		part, err := w.Create(name)
		if err == nil {
			_, err = part.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	limits := zipguard.Limits{MaxEntries: 10, MaxUncompressedBytes: 1 << 30}
	archive, err := zipguard.Open(t.Context(), bytes.NewReader(body.Bytes()), int64(body.Len()), limits)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func TestMemoryIsBoundedWithoutAReader(t *testing.T) {
	tests := []struct {
		name string
		room int64
		want error
	}{
		{"each reading gives its memory back", 8 << 20, nil},
		{"relationships beyond the default limit are refused", 1 << 20, fault.ErrMemory},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			archive := withManyRelationships(t)
			budget.Of(archive).Hold(budget.DefaultMemory - test.room)
			for range 10 {
				document, ok := ooxml.Open(archive)
				if !ok {
					t.Fatal("not recognised")
				}
				if err := document.Read(text.NewBuilder(t.Context(), text.Options{})); !errors.Is(err, test.want) {
					t.Fatalf("got %v, want %v", err, test.want)
				}
			}
		})
	}
}
