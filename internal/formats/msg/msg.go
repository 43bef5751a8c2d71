// Package msg reads Outlook messages, as [MS-OXMSG] describes them.
package msg

import (
	"cmp"
	"io"
	"iter"
	"strings"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/formats/mail"
	"github.com/docread/docread/text"
)

// maxString is the bytes that are read of a property other than a body. It is
// decoded in one step, so this bounds the time between two looks at the context.
const maxString = 256 << 10

// Streams tell a message among compound files.
var Streams = []ole.MainStream{{Name: tableName, Siblings: []string{propertyPrefix, attachmentPrefix}}}

// Read writes the message's header and body to out, and names its attachments
// in a note. It returns the guard's errors, fault.ErrMalformed or fault.ErrEncrypted.
func Read(env *format.Env, file *ole.File) error {
	out := env.Out
	m := &message{env: env, out: out, file: file}
	m.root = m.open(file.Root(), messageHeaderSize)
	m.charset = m.stringCharset()
	m.header().Write(out)
	out.Lost("the header", m.damage)

	attached := m.storages(attachmentPrefix)
	if len(attached) == 1 && isSMIME(m.root.text(pidMessageClass)) {
		if content := m.open(attached[0], childHeaderSize).stream(pidAttachData, typeBinary); content != nil {
			return m.readSMIME(content)
		}
	}
	var attachments mail.Attachments
	protected := false
	for a := range m.objects(attached) {
		name := cmp.Or(a.text(pidAttachLongFilename), a.text(pidAttachFilename), a.text(pidDisplayName))
		protected = protected || name == mail.ProtectedName
		attachments.Add(name)
	}
	attachments.Note(out)
	err := m.writeBody()
	if err == nil && protected {
		return fault.ErrEncrypted
	}
	return err
}

type message struct {
	env     *format.Env
	out     *text.Builder
	file    *ole.File
	root    object
	charset string // of 8-bit strings; empty if unknown
	damage  error  // the first that a property had
}

// storages returns the recipients or the attachments.
func (m *message) storages(prefix string) []*ole.Entry {
	var found []*ole.Entry
	for _, e := range m.file.Root().Children() {
		if !m.env.Budget.Work(budget.Step + len(e.Name)) {
			break
		}
		if e.IsStorage() && strings.HasPrefix(strings.ToLower(e.Name), prefix) {
			budget.Append(m.env.Budget, &found, e)
		}
	}
	return found
}

// objects opens each of the storages and frees it after its turn, until the budget stops.
func (m *message) objects(storages []*ole.Entry) iter.Seq[object] {
	return func(yield func(object) bool) {
		for _, storage := range storages {
			if !m.env.Budget.Work(budget.Step) {
				return
			}
			o := m.open(storage, childHeaderSize)
			more := yield(o)
			o.free()
			if !more {
				return
			}
		}
	}
}

// isSMIME reports whether a message of the class keeps its body in its one attachment ([MS-OXOSMIME]).
func isSMIME(class string) bool {
	class = strings.ToLower(class)
	return strings.HasSuffix(class, ".smime") || strings.HasSuffix(class, ".smime.multipartsigned")
}

// readSMIME reads a signed MIME entity, or S/MIME's binary wrapping of one.
func (m *message) readSMIME(content *ole.Entry) error {
	const sequenceTag = 0x30
	s, err := content.Open()
	if err != nil {
		return err
	}
	var header string
	if first, _ := content.Bytes(1); len(first) == 1 && first[0] == sequenceTag {
		header = "Content-Type: application/pkcs7-mime\r\n\r\n"
	}
	return mail.ReadBody(m.env, io.MultiReader(strings.NewReader(header), io.NewSectionReader(s, 0, s.Size())))
}
