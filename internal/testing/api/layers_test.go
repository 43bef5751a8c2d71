package api_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestImportsFollowTheDesign(t *testing.T) {
	list, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"/internal/...").Output()
	if err != nil || !strings.Contains(string(list), "/internal/detect ") {
		t.Fatalf("got %q, %v", list, err)
	}
	within := func(path, folder string) bool { return strings.HasPrefix(path+"/", module+"/internal/"+folder+"/") }
	for line := range strings.Lines(string(list)) {
		paths := strings.Fields(line)
		from := paths[0]
		for _, to := range paths[1:] {
			broken := ""
			switch {
			case within(from, "testing"):
			case to == module, within(to, "testing"):
				broken = "only the test tools import the root or each other"
			case within(to, "registry"):
				broken = "a reader reaches the dispatcher through its Env"
			case within(to, "formats") && !within(from, "formats") && !within(from, "registry"):
				broken = "only the registry and other readers import a reader"
			case within(to, "pdf") && !within(from, "pdf"):
				broken = "only the engines import the Go engine's parts"
			}
			if broken != "" {
				t.Errorf("%s imports %s, but %s", from, to, broken)
			}
		}
	}
}

func TestOnlyOCRBringsDecoders(t *testing.T) {
	list, err := exec.Command("go", "list", "-deps", module, module+"/pdf").Output()
	if err != nil || !strings.Contains(string(list), "/internal/raster\n") {
		t.Fatalf("got %q, %v", list, err)
	}
	for path := range strings.FieldsSeq(string(list)) {
		switch strings.TrimPrefix(path, "golang.org/x/") {
		case "image/gif", "image/jpeg", "image/png", "image/bmp", "image/tiff", "image/webp", module + "/ocr":
			t.Errorf("every program would link %s, which registers formats with package image", path)
		}
	}
}
