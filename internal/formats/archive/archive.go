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
	"github.com/docread/docread/internal/format/fault"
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
	m := members{env: env}
	if archive.Flaws().Repeats {
		env.Out.Note("a name occurs more than once in the archive")
	}
	if archive.Flaws().LegacyNames {
		env.Out.Note("the charset of some names in the archive is guessed")
	}
	for _, member := range archive.Files() {
		if env.Out.Done() {
			return nil
		}
		content := func() (io.Reader, error) {
			switch {
			case member.Encrypted():
				return nil, fault.ErrZipEncrypted
			case !member.HasKnownMethod():
				return nil, fault.ErrZipMethod
			}
			return member.Open()
		}
		m.lose(m.read(format.Attachment{Name: member.Name, Size: member.Size, Content: content}))
	}
	m.list()
	return nil
}

// members writes those of an archive of any kind.
type members struct {
	env             *format.Env
	count, sections int
	others          []other
}

// An other is a member without a section.
type other struct {
	name string
	size int64  // negative if unknown
	kind string // said in place of the size
}

// read gives a member its section or its place in the list. It returns the error of its content.
func (m *members) read(a format.Attachment) error {
	m.count++
	hasSection, err := m.env.Member(m.sections+1, a)
	if hasSection {
		m.sections++
	} else {
		budget.Append(m.env.Budget, &m.others, other{name: a.Name, size: a.Size})
	}
	return err
}

// lose reports the error, if any, of the member that was read last.
func (m *members) lose(err error) {
	if err != nil {
		m.env.Out.Lost(fmt.Sprintf("entry %d of the archive", m.count), err)
	}
}

func (m *members) list() {
	out := m.env.Out
	if len(m.others) == 0 || out.Done() {
		return
	}
	out.EndSection()
	out.Heading(2, "")
	out.String("Other files")
	for _, member := range m.others {
		if out.Done() {
			return
		}
		out.Item(0, "")
		out.String(strings.Join(strings.Fields(member.name), " "))
		if member.kind != "" {
			out.String(" (" + strings.Join(strings.Fields(member.kind), " ") + ")")
		} else if member.size >= 0 {
			out.String(fmt.Sprintf(" (%d bytes)", member.size))
		}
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
