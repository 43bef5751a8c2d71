package odf_test

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/formats/odf"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

type (
	source = extracttest.ODF
	part   = extracttest.Part
)

const typePrefix = "application/vnd.oasis.opendocument."

var (
	markdown  = text.Options{Style: text.StyleMarkdown}
	zipLimits = zipguard.Limits{MaxEntries: 1000, MaxUncompressedBytes: 64 << 20}
)

func open(ctx context.Context, file []byte) (*odf.Document, error) {
	archive, err := zipguard.Open(ctx, bytes.NewReader(file), int64(len(file)), zipLimits)
	if err != nil {
		return nil, err
	}
	d, ok := odf.Open(archive)
	if !ok {
		return nil, fault.ErrUnsupported
	}
	return d, nil
}

// reading reads a package or a flat document.
func reading(file []byte) readtest.Read {
	return func(ctx context.Context, out *text.Builder) error {
		if !bytes.HasPrefix(file, []byte("PK")) {
			return odf.ReadFlat(readtest.Env(out), bytes.NewReader(file))
		}
		d, err := open(ctx, file)
		if err != nil {
			return err
		}
		return d.Read(readtest.Env(out))
	}
}

func render(o text.Options, file []byte) text.Output { return readtest.Render(o, reading(file)) }

// A sample is a document with its right text. An empty markdown is not checked.
type sample struct {
	name            string
	doc             source
	plain, markdown string
}

// checkSamples reads each sample as a package and, unless it has further parts, as flat XML.
func checkSamples(t *testing.T, kind string, samples []sample) {
	t.Helper()
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			s.doc.Type = kind
			files := [][]byte{s.doc.Zip()}
			if s.doc.Parts == nil {
				files = append(files, s.doc.Flat())
			}
			for _, file := range files {
				if got := render(text.Options{}, file); got.Text != s.plain || got.Err != nil {
					t.Errorf("plain: got %q, %v; want %q", got.Text, got.Err, s.plain)
				}
				if got := render(markdown, file); s.markdown != "" && got.Text != s.markdown {
					t.Errorf("Markdown: got %q; want %q", got.Text, s.markdown)
				}
				readtest.Invariants(t, reading(file))
			}
		})
	}
}

func without(file []byte, names ...string) []byte {
	return extracttest.Zip(slices.DeleteFunc(extracttest.Unzip(file), func(p part) bool { return slices.Contains(names, p.Name) })...)
}

func with(file []byte, name, body string) []byte {
	return extracttest.WithParts(file, part{Name: name, Body: body})
}

// edited returns file with a replacement made in one part.
func edited(file []byte, name, old, replacement string) []byte {
	parts := extracttest.Unzip(file)
	i := slices.IndexFunc(parts, func(p part) bool { return p.Name == name })
	return with(file, name, strings.Replace(parts[i].Body, old, replacement, 1))
}

const manifest = "META-INF/manifest.xml"

func TestMediaType(t *testing.T) {
	template := source{Type: "spreadsheet-template"}.Zip()
	type test struct {
		name string
		file []byte
		want string
	}
	tests := []test{
		{"white space and capitals in the mimetype entry", with(template, "mimetype", " "+typePrefix+"Text\r\n"), "text"},
		{"no mimetype entry: the manifest tells", without(template, "mimetype"), "spreadsheet-template"},
		{"a generic mimetype entry", with(template, "mimetype", "application/zip"), "spreadsheet-template"},
		{"no manifest either: the content tells", without(source{Type: "graphics"}.Zip(), "mimetype", manifest), "graphics"},
		{"encrypted without a mimetype entry", without(source{Type: "text"}.Encrypted(true), "mimetype"), "text"},
		{"a database is not read", source{Type: "base"}.Zip(), ""},
		{"some other content.xml", extracttest.Zip(part{Name: "content.xml", Body: "<site><body><text/></body></site>"}), ""},
	}
	for _, kind := range strings.Fields(`text text-template text-master text-web spreadsheet spreadsheet-template
		presentation presentation-template graphics graphics-template`) {
		tests = append(tests, test{kind, source{Type: kind}.Zip(), kind})
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			got := ""
			if d, err := open(t.Context(), tt.file); err == nil {
				got = strings.TrimPrefix(d.MediaType(), typePrefix)
			}
			if got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestFlatType(t *testing.T) {
	flat := source{Type: "text"}.Flat()
	for _, tt := range []struct {
		name string
		head []byte
		want string
	}{
		{"the head alone", flat[:len(flat)-100], typePrefix + "text-flat-xml"},
		{"a template is its family", source{Type: "presentation-template"}.Flat(), typePrefix + "presentation-flat-xml"},
		{"a drawing", source{Type: "graphics"}.Flat(), typePrefix + "graphics-flat-xml"},
		{"a chart is not read", source{Type: "chart"}.Flat(), ""},
		{"another vocabulary", []byte(`<w:document mimetype="text"/>`), ""},
		{"nothing", nil, ""},
	} {
		if got := odf.FlatType(tt.head); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
}

func TestTrouble(t *testing.T) {
	const (
		manifestRoot = "<manifest:manifest "
		oldDoctype   = `<!DOCTYPE manifest:manifest PUBLIC "-//OpenOffice.org//DTD Manifest 1.0//EN" "Manifest.dtd">` + manifestRoot
		entity       = `<!DOCTYPE d [<!ENTITY e SYSTEM "canary.txt">]><office:document`
	)
	sound, locked := extracttest.ODT("Alex", "Sam"), source{Type: "text"}.Encrypted(false)
	noted := source{Type: "text", Body: p("Alex"+note(p("Robin"))) + p("Sam")}.Zip()
	object := source{Type: "text", Body: p("Alex" + embedded), Parts: []part{{Name: "Object 1/content.xml", Body: "<math><mi>x</mi><"}}}
	for _, tt := range []struct {
		name string
		file []byte
		text string
		err  error
	}{
		{"a doctype in the manifest does no harm", edited(sound, manifest, manifestRoot, oldDoctype), "Alex\nSam", nil},
		{"styles and manifest are optional", without(sound, "styles.xml", manifest), "Alex\nSam", nil},
		{"a password", locked, "", fault.ErrEncrypted},
		{"a password and an old manifest", edited(locked, manifest, manifestRoot, oldDoctype), "", fault.ErrEncrypted},
		{"a password on the whole package", source{Type: "text"}.Encrypted(true), "", fault.ErrEncrypted},
		{"content that is no XML", with(sound, "content.xml", "\x9c\x04"), "", xmlguard.ErrInvalid},
		{"no content", without(sound, "content.xml"), "", zipguard.ErrInvalid},
		{"no body", with(sound, "content.xml", "<a/>"), "", fault.ErrMalformed},
		{"an entity declaration", edited(sound, "content.xml", "<office:document", entity), "", xmlguard.ErrDoctype},
		{"an entity declaration in flat XML", bytes.Replace(source{Type: "text"}.Flat(), []byte("<office:document"), []byte(entity), 1), "", xmlguard.ErrDoctype},
		{"styles declared too large", extracttest.WithDeclaredSize(sound, "styles.xml", 1<<30), "", zipguard.ErrSize},
		{"damage keeps the text and notes before it", edited(noted, "content.xml", "Sam", "&e;"), "Alex\nRobin", xmlguard.ErrInvalid},
		{"damaged styles cost no text", with(sound, "styles.xml", "<a><b></a>"), "Alex\nSam", xmlguard.ErrInvalid},
		{"a damaged formula costs only itself", object.Zip(), "Alex x", xmlguard.ErrInvalid},
		{"nesting without end", source{Type: "text", Body: p("Alex") + strings.Repeat("<text:section>", 600)}.Zip(), "Alex", xmlguard.ErrLimit},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got := render(text.Options{}, tt.file); got.Text != tt.text || !errors.Is(got.Err, tt.err) {
				t.Errorf("got %q, %v; want %q, %v", got.Text, got.Err, tt.text, tt.err)
			}
		})
	}
}

func TestBuildersRoundTrip(t *testing.T) {
	for want, file := range map[string][]byte{
		"Alex & Sam\na   b\tc\nd":     extracttest.ODT("Alex & Sam", "a   b\tc\nd"),
		"Sheet1\nAlex\t\tSam\nRobin":  extracttest.ODS([]string{"Alex", "", "Sam"}, []string{"Robin"}),
		"Plan\nAlex\nSam\n\nThe rest": extracttest.ODP([]string{"Plan", "Alex", "Sam"}, nil, []string{"The rest"}),
	} {
		if got := render(text.Options{}, file); got.Text != want {
			t.Errorf("got %q, want %q", got.Text, want)
		}
	}
}

func TestEndedContextStopsRepeats(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	out := text.NewBuilder(ctx, text.Options{})
	err := reading(endlessSheet(p("word")).Flat())(ctx, out)
	if got := out.Finish(); err != nil || got.Text != "" || !errors.Is(got.Err, context.Canceled) {
		t.Errorf("got %d bytes, %v and %v", len(got.Text), err, got.Err)
	}
}

func TestAnObjectIsFoundAfterLongContent(t *testing.T) {
	frame := `<draw:frame><draw:object xlink:href="./Object 1"><!--` + strings.Repeat("x", 100_000) + `--></draw:object></draw:frame>`
	file := source{Type: "text", Body: p("Alex " + frame), Parts: []part{{Name: "Object 1/content.xml", Body: "<math><mi>y</mi></math>"}}}.Zip()
	if got := render(text.Options{}, file); got.Text != "Alex y" {
		t.Errorf("got %q", got.Text)
	}
}
