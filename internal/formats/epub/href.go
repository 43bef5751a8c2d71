package epub

import (
	"bytes"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/zipguard"
)

// fileBytes is the size of a zipguard.File without its name, rounded up.
const fileBytes = 64

// resolve returns the part that href leads to from a folder, or nil. Producers
// do not always escape, or compose letters as their archiver does.
func resolve(archive *zipguard.Archive, folder string, href []byte) *zipguard.File {
	b := budget.Of(archive)
	href = bytes.TrimSpace(href)
	if len(href) == 0 || len(href) > maxHref || !b.Work(budget.Step+len(folder)+len(href)) {
		return nil
	}
	if href[0] == '/' {
		folder = ""
	}
	literal := string(href)
	target, _, _ := strings.Cut(literal, "#")
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	names := [...]string{target, literal, norm.NFC.String(target), norm.NFD.String(target)}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			continue
		}
		part := archive.Find(path.Clean("/" + folder + "/" + strings.ReplaceAll(name, `\`, "/")))
		if part == nil {
			continue
		}
		// For a name that two entries match, Find makes a new empty one each time, which callers keep.
		if part.Size == 0 && !b.Hold(int64(fileBytes+len(part.Name))) {
			return nil
		}
		return part
	}
	return nil
}

// hasExtension reports whether a name ends in extension, in any letter case.
func hasExtension[T string | []byte](name T, extension string) bool {
	return len(name) >= len(extension) && strings.EqualFold(string(name[len(name)-len(extension):]), extension)
}

func isPage[T string | []byte](name T) bool {
	return hasExtension(name, ".xhtml") || hasExtension(name, ".html") || hasExtension(name, ".htm")
}
