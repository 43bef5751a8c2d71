package ocr

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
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

// Load is New for models that are installed on this machine. It takes what a command's -ocr and -tessdata give:
// languages parted by "+" or ",", as in "eng+deu", and the models' folder. If folder is empty it looks in
// $TESSDATA_PREFIX, and without that where Tesseract's packages put them.
//
// The error for a model that is missing wraps fs.ErrNotExist, and names the package to install. Others are New's.
func Load(languages, folder string) (*Engine, error) {
	names := strings.FieldsFunc(languages, func(r rune) bool { return r == '+' || r == ',' })
	models := modelFolders(folder)
	for _, name := range names {
		if _, err := fs.Stat(models, name+".traineddata"); errors.Is(err, fs.ErrNotExist) {
			return nil, missingModel{name, models}
		}
	}
	return New(models, names...)
}

type missingModel struct {
	language string
	searched folders
}

func (missingModel) Unwrap() error { return fs.ErrNotExist }

func (m missingModel) Error() string {
	where, formula := "in "+m.searched[0], "tesseract-lang"
	if slices.Equal(m.searched, usualFolders) {
		where = "in the usual places"
	}
	if m.language == "eng" {
		formula = "tesseract"
	}
	return fmt.Sprintf("no %s.traineddata %s: install tesseract-ocr-%s (Debian) or %s (Homebrew), or name its folder with -tessdata",
		m.language, where, strings.ReplaceAll(m.language, "_", "-"), formula)
}
