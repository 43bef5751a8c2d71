package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/docread/docread/ocr"
)

// usualFolders are where Debian, other Linux systems and Homebrew put Tesseract's models.
var usualFolders = []string{
	"/usr/share/tesseract-ocr/5/tessdata", "/usr/share/tesseract-ocr/4.00/tessdata", "/usr/share/tessdata", "/usr/share/tesseract/tessdata",
	"/opt/homebrew/share/tessdata", "/usr/local/share/tessdata", "/home/linuxbrew/.linuxbrew/share/tessdata",
}

// folders is a file system in which the first folder that has a file gives it.
type folders []string

func (f folders) Open(name string) (file fs.File, err error) {
	for _, folder := range f {
		file, err = os.DirFS(folder).Open(name)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return file, err
}

// modelFolders returns where to look. A folder that the user names is the only one, so that no other model is used unnoticed.
func modelFolders(flagged string) folders {
	if named := cmp.Or(flagged, os.Getenv("TESSDATA_PREFIX")); named != "" {
		return folders{named, filepath.Join(named, "tessdata")} // the variable once named the parent
	}
	return usualFolders
}

// newOCR loads the models of languages, which "+" or "," parts.
func newOCR(languages, folder string) (*ocr.Engine, error) {
	names, models := strings.FieldsFunc(languages, func(r rune) bool { return r == '+' || r == ',' }), modelFolders(folder)
	missing := slices.IndexFunc(names, func(name string) bool {
		_, err := fs.Stat(models, name+".traineddata")
		return errors.Is(err, fs.ErrNotExist)
	})
	if missing < 0 {
		return ocr.New(models, names...)
	}
	name, where, formula := names[missing], "in "+models[0], "tesseract-lang"
	if slices.Equal(models, usualFolders) {
		where = "in the usual places"
	}
	if name == "eng" {
		formula = "tesseract"
	}
	return nil, fmt.Errorf("no %s.traineddata %s: install tesseract-ocr-%s (Debian) or %s (Homebrew), or name its folder with -tessdata",
		name, where, strings.ReplaceAll(name, "_", "-"), formula)
}
