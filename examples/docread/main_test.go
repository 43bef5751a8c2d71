package main

import (
	"os"
	"strings"
	"testing"

	"github.com/docread/docread/extracttest"
)

func TestCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, body := range map[string][]byte{"a.docx": extracttest.DOCX("Alex rows"), "b.pdf": extracttest.PDF("one", "two"), "eng.traineddata": nil} {
		if err := os.WriteFile(name, body, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, c := range []struct {
		args, stdout, stderr string
		status               int
	}{
		{"a.docx b.pdf", "Alex rows\none\n\ntwo\n", "", 0},
		{"-limit 2 -offset 1 a.docx", "le\n", "a.docx: the rest of the text left out; continue at offset 3\n", 0},
		{"-pdf go -section 2 b.pdf", "two\n", "", 0},
		{"-style markdown -type text/csv -", "| a | b |\n| --- | --- |\n", "", 0},
		{"-pdf none b.pdf a.docx", "Alex rows\n", "b.pdf: unsupported: ", 1},
		{"missing a.docx", "Alex rows\n", "missing: open missing: ", 1},
		{"-json -", `{"name":"-","form":"text","text":"a,b","note":"","truncated":false,"next":0,"code":"","media_type":"text/plain","extractor":"builtin-text/2","sections":null}` + "\n", "", 0},
		{"-max-memory 100 a.docx", "", "a.docx: resource_exceeded: the file needs more memory", 1},
		{"-max-input 100 a.docx", "", "a.docx: input_too_large: ", 1},
		{"-max-uncompressed 10 a.docx", "", "a.docx: archive_size_exceeded: ", 1},
		{"-max-entries 1 a.docx", "", "a.docx: archive_entries_exceeded: ", 1},
		{"-max-text 4 a.docx", "Alex\n", "a.docx: the rest of the text left out; no offset reaches past 4 bytes", 0},
		{"-max-memory -1 a.docx", "", "docread: the -max flags", 2},
		{"-ocr eng+chi_sim -tessdata . b.pdf", "", "docread: no chi_sim.traineddata in .: install tesseract-ocr-chi-sim (Debian)", 2},
		{"-ocr eng,deu -tessdata . b.pdf", "", "docread: no deu.traineddata in .", 2},
		{"-ocr eng -tessdata . b.pdf", "", "docread: ocr: eng.traineddata: ", 2},
		{"-h", "", "Usage: docread", 0},
		{"", "", "docread: no file given\nUsage:", 2},
		{"-style fancy a.docx", "", `docread: unknown style "fancy"`, 2},
		{"-pdf other a.docx", "", `docread: unknown PDF engine "other"`, 2},
		{"-limit -1 a.docx", "", "docread: limit,", 2},
	} {
		var stdout, stderr strings.Builder
		status := run(strings.Fields(c.args), strings.NewReader("a,b"), &stdout, &stderr)
		if status != c.status || stdout.String() != c.stdout || !strings.HasPrefix(stderr.String(), c.stderr) || c.stderr == "" && stderr.Len() > 0 {
			t.Errorf("%q: got status %d, %q and %q", c.args, status, stdout.String(), stderr.String())
		}
	}
}
