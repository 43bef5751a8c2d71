package ole

import (
	"slices"
	"strings"

	"github.com/docread/docread/internal/format/fault"
)

// A MainStream is a stream of the root storage that tells what a file is.
type MainStream struct {
	Name string
	// Starts are the ways in which its content starts, each of at most 8 bytes.
	// They find it when the directory is lost.
	Starts []string
	// Siblings are how the names beside it start, in a file that holds other
	// files. In such a file, a stream that is found by its start may be theirs.
	Siblings []string
}

// HasMain reports whether the root storage holds the stream.
func (f *File) HasMain(main MainStream) bool { return f.Has(main.Name) }

// salvage stands in for a directory that is lost. Office writes that last, so
// an upload that broke off has the start of its main stream and no name for it.
// The stream claims the size of the file, and so ends in fault.ErrMalformed.
func (f *File) salvage() error {
	if slices.ContainsFunc(f.root.Children(), f.isSibling) {
		return fault.ErrMalformed // a main stream would be an attachment's
	}
	t := &f.sectors
	start := make([]byte, 8)
	for sector := range t.count {
		if _, err := f.read(start, t.offset(sector)); err != nil {
			return err
		}
		for _, main := range f.known {
			if hasAnyPrefix(string(start), main.Starts) {
				return f.adopt(main.Name, sector)
			}
		}
	}
	return fault.ErrMalformed
}

func (f *File) isSibling(e *Entry) bool {
	return slices.ContainsFunc(f.known, func(main MainStream) bool { return hasAnyPrefix(e.Name, main.Siblings) })
}

func hasAnyPrefix(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func (f *File) adopt(name string, sector uint32) error {
	t := &f.sectors
	clear(t.claimed)
	t.adjacent = true
	s, err := t.follow(sector, f.size)
	if err != nil {
		return err
	}
	s.file = f
	f.root = &Entry{file: f, storage: true, children: []*Entry{{Name: name, Size: f.size, file: f, stream: s}}}
	return nil
}
