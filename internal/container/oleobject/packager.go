package oleobject

import (
	"cmp"
	"io"
	"strings"

	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/internal/shared/utf16"
)

// maxNames is the bytes that are read before a packed file and after it. Each has three paths of Windows.
const maxNames = 4 << 10

// namesWork is charged for the names of one file, whose code page may have to be guessed.
const namesWork = 16 << 10

// A packed file is the native data of the class Package, in which Windows wraps
// any file: its names, its bytes, and perhaps its names again in UTF-16.
type packed struct {
	narrow      string // its name in the code page of the author's machine, which is written nowhere
	wide        string // its name in Unicode, if that is known
	start, size int64
	isLink      bool // to a file elsewhere
}

// parsePacked reads the start of native data, and reports whether that is a packed file.
func parsePacked(head []byte) (packed, bool) {
	const signature, linkType = "\x02\x00", 1
	f := fields{rest: head}
	if string(f.take(int64(len(signature)))) != signature {
		return packed{}, false
	}
	label, source := f.terminated(), f.terminated()
	if f.uint32()>>16 == linkType {
		return packed{isLink: true}, true
	}
	f.counted() // the path of a temporary copy
	size := f.uint32()
	if f.short {
		return packed{}, false
	}
	return packed{narrow: nameOf(string(label), string(source)), start: int64(len(head) - len(f.rest)), size: int64(size)}, true
}

// hasSureName reports whether the name is the same in any code page, and lost no character to one.
func (p *packed) hasSureName() bool {
	return p.narrow != "" && !strings.ContainsFunc(p.narrow, isUnsure)
}

func isUnsure(r rune) bool { return r == '?' || r > '~' }

// readWideName takes the name from what follows the file's bytes, if it is there.
func (p *packed) readWideName(tail []byte) {
	f := fields{rest: tail}
	f.wide() // the path of a temporary copy
	label, source := f.wide(), f.wide()
	p.wide = nameOf(utf16.String(label, len(label)), utf16.String(source, len(source)))
}

// nameOf prefers the label, unless the author has put a caption in the place of the file's name.
func nameOf(label, source string) string {
	label, source = lastElement(label), lastElement(source)
	if strings.Contains(strings.TrimRight(label, "."), ".") {
		return label
	}
	return cmp.Or(source, label)
}

// lastElement leaves out the folders, which tell of the author's machine.
func lastElement(path string) string {
	return strings.Clone(strings.TrimSpace(path[strings.LastIndexAny(path, `/\:`)+1:]))
}

// name returns the file's name, or nothing. Without a wide one it guesses the code page.
func (p *packed) name() string {
	const longest = 255 // of a name on Windows
	if p.wide != "" || !strings.ContainsFunc(p.narrow, isUnsure) {
		return cmp.Or(p.wide, p.narrow)
	}
	written := strings.NewReader(p.narrow[:min(len(p.narrow), longest)])
	decoded, _ := io.ReadAll(charset.NewReader(written, "", nil)) // a string cannot fail
	return string(decoded)
}
