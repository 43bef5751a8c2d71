// Package archive reads an archive that is no document, and the parts of one that is.
package archive

import (
	"fmt"
	"io"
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
	out, sections := env.Out, 0
	var others []*zipguard.File
	for i, member := range archive.Files() {
		if out.Done() {
			return nil
		}
		content := func() (io.Reader, error) { return member.Open() }
		read, err := env.Member(sections+1, format.Attachment{Name: member.Name, Size: member.Size, Content: content})
		if err != nil {
			out.Lost(fmt.Sprintf("entry %d of the archive", i+1), err)
		}
		if read {
			sections++
		} else {
			budget.Append(env.Budget, &others, member)
		}
	}
	list(out, others)
	return nil
}

func list(out *text.Builder, members []*zipguard.File) {
	if len(members) == 0 || out.Done() {
		return
	}
	out.EndSection()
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
