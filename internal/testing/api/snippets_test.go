package api_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// given is what a snippet of the manual may use without declaring it.
const given = `package snippet
import (
	"context"; "embed"; "io"; "log"; "os"
	"` + module + `"; "` + module + `/ocr"; "` + module + `/pdf"; "` + module + `/pdf/pdfium"
)
var (
	ctx    context.Context
	reader *docread.Reader
	file   io.Reader
	name   string
	index  interface{ Add(string, []docread.Section, []string) }
)
`

var (
	snippets     = regexp.MustCompile("(?s)```go\r?\n(.*?)```")
	declarations = regexp.MustCompile(`(?m)^func `)
)

func TestTheManualsSnippetsCompile(t *testing.T) {
	pages, err := filepath.Glob("../../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("no pages: %v", err)
	}
	packages, _ := compiled(t)
	for _, page := range append(pages, "../../../README.md") {
		content, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range snippets.FindAllStringSubmatch(string(content), -1) {
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, page, asFile(match[1]), 0)
			if err != nil {
				t.Fatal(err)
			}
			config := types.Config{Importer: packages, Error: func(err error) {
				if !strings.HasSuffix(err.Error(), "imported and not used") && !strings.Contains(err.Error(), "declared and not used") {
					t.Error(err)
				}
			}}
			_, _ = config.Check("snippet", files, []*ast.File{file}, nil) // Error has seen each
		}
	}
}

func asFile(snippet string) string {
	switch {
	case strings.HasPrefix(snippet, "package "):
		return snippet
	case declarations.MatchString(snippet):
		return given + snippet
	}
	return given + "func _() error {\n" + snippet + "return nil\n}"
}
