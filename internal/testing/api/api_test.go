// Package api_test holds the module to its promise that exported names only ever grow.
package api_test

import (
	"flag"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "record additions to the API")

const (
	module = "github.com/docread/docread"
	record = "../../../api.txt"
)

func TestTheAPIOnlyGrows(t *testing.T) {
	content, err := os.ReadFile(record)
	if err != nil {
		t.Fatal(err)
	}
	recorded := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' || r == '\r' })
	current := surface(t)
	for _, line := range recorded {
		if !slices.Contains(current, line) {
			t.Errorf("removed or changed: %s", line)
		}
	}
	if *update && !t.Failed() {
		if err := os.WriteFile(record, []byte(strings.Join(current, "\n")+"\n"), 0o644); err != nil {
			t.Fatal(err)
		}
		return
	}
	for _, line := range current {
		if !slices.Contains(recorded, line) {
			t.Errorf("added; if it is meant for good, run the test with -update: %s", line)
		}
	}
}

// compiled returns an importer of the module's packages and theirs, and the paths of the public ones.
func compiled(t *testing.T) (_ types.Importer, public []string) {
	list, err := exec.Command("go", "list", "-export", "-deps", "-f", "{{.ImportPath}}\t{{.Name}}\t{{.Export}}", module+"/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	exports := map[string]string{}
	for line := range strings.Lines(string(list)) {
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		exports[fields[0]] = fields[2]
		if strings.HasPrefix(fields[0], module) && fields[1] != "main" && !strings.Contains(fields[0], "/internal/") {
			public = append(public, fields[0])
		}
	}
	return importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) }), public
}

// surface lists every exported name of the public packages, a line each.
func surface(t *testing.T) []string {
	packages, public := compiled(t)
	var lines []string
	for _, path := range public {
		pkg, err := packages.Import(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					lines = append(lines, strings.TrimPrefix(path, "github.com/docread/")+": "+line)
				}
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func describe(object types.Object) []string {
	name := object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(object.Type()), object.Val().ExactString())}
	case *types.Var:
		return []string{fmt.Sprintf("var %s %s", name, spell(object.Type()))}
	case *types.Func:
		return []string{"func " + name + signature(object)}
	}
	named, ok := object.Type().(*types.Named)
	if !ok {
		return []string{fmt.Sprintf("type %s = %s", name, spell(types.Unalias(object.Type())))}
	}
	var lines []string
	switch underlying := named.Underlying().(type) {
	case *types.Struct:
		lines = append(lines, "type "+name+" struct")
		for i := range underlying.NumFields() {
			if field := underlying.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, field.Name(), spell(field.Type()), underlying.Tag(i))))
			}
		}
	case *types.Interface: // one line, since a further method breaks those who implement it
		var methods []string
		for method := range underlying.Methods() {
			methods = append(methods, method.Name()+signature(method))
		}
		lines = append(lines, fmt.Sprintf("type %s interface { %s }", name, strings.Join(methods, "; ")))
	default:
		lines = append(lines, fmt.Sprintf("type %s %s", name, spell(underlying)))
	}
	for method := range named.Methods() {
		if method.Exported() {
			lines = append(lines, fmt.Sprintf("method (%s) %s%s", spell(method.Signature().Recv().Type()), method.Name(), signature(method)))
		}
	}
	return lines
}

// signature spells a function's type without the names of its parameters, which may change.
func signature(f *types.Func) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	s := f.Signature()
	return strings.TrimPrefix(spell(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())), "func")
}

func spell(t types.Type) string { return types.TypeString(t, (*types.Package).Name) }
