package ocr_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/docread/docread/ocr"
)

func TestLoad(t *testing.T) {
	parent, empty := t.TempDir(), t.TempDir()
	folder := filepath.Join(parent, "tessdata")
	if err := os.CopyFS(folder, models); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name, languages, folder, variable, want string
		missing                                 bool
	}{
		{"a plus parts languages", "bars+other", folder, "", "+other:", false},
		{"so does a comma", "bars,other", folder, "", "+other:", false},
		{"the variable names the folder", "bars", "", folder, " bars:", false},
		{"or its parent", "bars", "", parent, " bars:", false},
		{"a named folder is the only one", "bars", empty, folder, "no bars.traineddata in " + empty, true},
		{"a missing model names its package", "chi_sim", empty, "", "install tesseract-ocr-chi-sim", true},
		{"a damaged model is not missing", "bad", folder, "", "ocr: bad.traineddata: ", false},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("TESSDATA_PREFIX", test.variable)
			engine, err := ocr.Load(test.languages, test.folder)
			var got string
			if err != nil {
				got = err.Error()
			} else {
				got = engine.Version()
			}
			if !strings.Contains(got, test.want) || errors.Is(err, fs.ErrNotExist) != test.missing {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
