// Package opctest runs the readers of Office Open XML packages in tests.
package opctest

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// A Reader reads a package, given its main part.
type Reader func(*format.Env, *opc.Package, *zipguard.File) error

var limits = zipguard.Limits{MaxEntries: 10_000, MaxUncompressedBytes: 64 << 20}

// Of returns the reading of one file.
func (read Reader) Of(file []byte) readtest.Read {
	return func(ctx context.Context, out *text.Builder) error {
		archive, err := zipguard.Open(ctx, bytes.NewReader(file), int64(len(file)), limits)
		if err != nil {
			return err
		}
		pkg := opc.New(archive)
		return read(readtest.Env(out), pkg, pkg.Relationships(nil).Find("officeDocument", ""))
	}
}

// A Case is a file and what it must read as.
type Case struct {
	Name     string
	File     []byte
	Plain    string
	Markdown string // not compared if empty
	Note     string // all clauses, joined by "; "
	Err      error
}

// Check reads each case in both styles, whole and in pieces.
func (read Reader) Check(t *testing.T, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			got := readtest.Render(text.Options{}, read.Of(c.File))
			if note := strings.Join(got.Notes, "; "); got.Text != c.Plain || note != c.Note || !errors.Is(got.Err, c.Err) {
				t.Errorf("got  %.500q, note %q, error %v\nwant %.500q, note %q, error %v", got.Text, note, got.Err, c.Plain, c.Note, c.Err)
			}
			got = readtest.Render(text.Options{Style: text.StyleMarkdown}, read.Of(c.File))
			if c.Markdown != "" && got.Text != c.Markdown {
				t.Errorf("got  %.500q\nwant %.500q", got.Text, c.Markdown)
			}
			if len(c.File) < 8<<10 && len(c.Plain) < 8<<10 {
				readtest.Invariants(t, read.Of(c.File))
			}
		})
	}
}

// Benchmark reads a file in both styles. Its speed is counted in inflated bytes.
func (read Reader) Benchmark(b *testing.B, file []byte) {
	b.Helper()
	for style, name := range []string{text.StylePlain: "plain", text.StyleMarkdown: "markdown"} {
		b.Run(name, func(b *testing.B) {
			counted := Reader(func(env *format.Env, pkg *opc.Package, main *zipguard.File) error {
				err := read(env, pkg, main)
				b.SetBytes(pkg.Inflated())
				return err
			})
			b.ReportAllocs()
			for b.Loop() {
				if got := readtest.Render(text.Options{Style: text.Style(style)}, counted.Of(file)); got.Err != nil || got.Empty {
					b.Fatalf("empty: %v, error: %v", got.Empty, got.Err)
				}
			}
		})
	}
}
