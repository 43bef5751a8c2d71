// Package msg reads Outlook's items, which are sets of properties, in both forms
// that hold them: a compound file ([MS-OXMSG]) and TNEF ([MS-OXTNEF]).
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

// Read writes the message's header and body to out, and attaches its
// attachments. It returns the guard's errors, fault.ErrMalformed or fault.ErrEncrypted.
func Read(env *format.Env, file *ole.File) error {
	return readStorage(env, file, file.Root(), messageHeaderSize)
}

// readStorage reads the file's own message, or one that is embedded in it.
func readStorage(env *format.Env, file *ole.File, storage *ole.Entry, headerSize int) error {
	m := &message{env: env, out: env.Out, file: file}
	m.root = m.open(storage, headerSize)
	m.recipientObjects = m.objects(m.storages(recipientPrefix))
	m.attachmentObjects = m.objects(m.storages(attachmentPrefix))
	return m.write()
}

type message struct {
	env       *format.Env
	out       *text.Builder
	file      *ole.File // nil for TNEF
	root      object
	charset   string // of 8-bit strings; empty if unknown
	localDate string // when it was sent, by a clock of no known zone
	damage    error  // the first that a property had

	recipientObjects, attachmentObjects iter.Seq[object]
}

func (m *message) write() error {
	m.charset = cmp.Or(m.charset, m.stringCharset())
	header := m.header()
	header.Describe(m.env.Meta)
	header.Write(m.out)
	class := strings.ToLower(m.root.text(pidMessageClass))
	m.writeItem(class)
	m.out.Lost("the header", m.damage)

	if content := m.signedContent(class); content != nil {
		return m.readSMIME(content)
	}
	err := m.writeBody()
	if protected := m.attachAll(); err == nil && protected {
		return fault.ErrEncrypted
	}
	return err
}

// storages returns the recipients or the attachments.
func (m *message) storages(prefix string) []*ole.Entry {
	var found []*ole.Entry
	for _, e := range m.root.storage.Children() {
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

// signedContent returns the one attachment in which a message of some classes keeps its body ([MS-OXOSMIME]), or nil.
func (m *message) signedContent(class string) (content *stream) {
	if !strings.HasSuffix(class, ".smime") && !strings.HasSuffix(class, ".smime.multipartsigned") {
		return nil
	}
	count := 0
	for a := range m.attachmentObjects {
		count++
		if count > 1 {
			return nil
		}
		content = a.stream(pidAttachData, typeBinary)
	}
	return content
}

// readSMIME reads a signed MIME entity, or S/MIME's binary wrapping of one.
func (m *message) readSMIME(content *stream) error {
	const sequenceTag = 0x30
	s, err := content.open()
	if err != nil {
		return err
	}
	var header string
	var first [1]byte
	if _, err := s.ReadAt(first[:], 0); err == nil && first[0] == sequenceTag {
		header = "Content-Type: application/pkcs7-mime\r\n\r\n"
	}
	return mail.ReadBody(m.env, io.MultiReader(strings.NewReader(header), s))
}
