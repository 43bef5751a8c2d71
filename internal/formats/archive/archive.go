// Package archive reads an archive that is no document, and the parts of one that is.
package archive

import (
	"fmt"
	"path"
	"strings"

	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// OpenZip opens any archive.
func OpenZip(archive *zipguard.Archive) (format.Document, bool) {
	return format.Document{MediaType: detect.Zip, Read: func(env *format.Env) error { return Read(env, archive) }}, true
}

// Read writes the members that are text underneath under their names, a section each, and
// then lists the other members with their sizes.
func Read(env *format.Env, archive *zipguard.Archive) error {
	out, r := env.Out, reader{env: env, head: make([]byte, detect.HeadSize)}
	var others []*zipguard.File
	for i, member := range archive.Files() {
		if out.Done() {
			return nil
		}
		read, err := r.member(member)
		if err != nil {
			out.Lost(fmt.Sprintf("entry %d of the archive", i+1), err)
		}
		if !read {
			budget.Append(env.Budget, &others, member)
		}
	}
	list(out, others)
	return nil
}

type reader struct {
	env      *format.Env
	head     []byte // serves each member in turn
	sections int
}

// member writes a member if the dispatcher has a reader for it, and reports whether it has.
func (r *reader) member(member *zipguard.File) (bool, error) {
	content, err := member.Open()
	if err != nil {
		return false, err
	}
	defer content.Close()
	in := format.FromPart(r.env.Budget, content, member.Name, r.head)
	head, err := in.Head(detect.HeadSize)
	if len(head) == 0 {
		return false, err
	}
	document := r.env.Open(r.env, in)
	if document.Read == nil {
		return false, err
	}
	r.sections++
	if !r.env.Out.Section(text.KindMember, r.sections, member.Name) {
		return true, nil
	}
	return true, document.Read(r.env)
}

func list(out *text.Builder, members []*zipguard.File) {
	if len(members) == 0 || out.Done() {
		return
	}
	out.EndSection()
	out.Note("the other files are listed, not read")
	out.Heading(2, "")
	out.String("Other files")
	for _, member := range members {
		if out.Done() {
			return
		}
		out.Item(0, "")
		out.String(strings.Join(strings.Fields(member.Name), " "))
		out.String(fmt.Sprintf(" (%d bytes)", member.Size))
	}
}

// ReadSource writes the XML parts of a document as they are, under their names, a section each.
func ReadSource(env *format.Env, archive *zipguard.Archive) error {
	out := env.Out
	var parts []*zipguard.File
	for _, part := range archive.Files() {
		switch strings.ToLower(path.Ext(part.Name)) {
		case ".xml", ".rels", ".vml", ".rdf", ".opf", ".ncx", ".xhtml", ".html", ".htm":
			budget.Append(env.Budget, &parts, part)
		}
	}
	if err := archive.Afford(parts...); err != nil {
		return err
	}
	out.SetTotal(len(parts))
	for i, part := range parts {
		if out.Done() {
			break
		}
		if out.Section(text.KindMember, i+1, part.Name) {
			out.Lost(fmt.Sprintf("member %d", i+1), readPart(out, part))
		}
	}
	return nil
}

func readPart(out *text.Builder, part *zipguard.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return text.Read(out, content, detect.XML)
}
