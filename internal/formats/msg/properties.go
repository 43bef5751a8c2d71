package msg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/mail"
	"github.com/docread/docread/internal/shared/utf16"
)

const (
	recipientPrefix  = "__recip_version1.0_"
	attachmentPrefix = "__attach_version1.0_"
	propertyPrefix   = "__substg1.0_"
	tableName        = "__properties_version1.0"

	// The table has a header, then entries of a type, an id, flags and a value.
	messageHeaderSize  = 32
	embeddedHeaderSize = 24
	childHeaderSize    = 8
	entrySize          = 16
	valueOffset        = 8
)

// Property types and ids, named as in [MS-OXCDATA] and [MS-OXPROPS].
const (
	typeInteger32 = 0x0003
	typeBoolean   = 0x000b
	typeObject    = 0x000d
	typeString8   = 0x001e
	typeString    = 0x001f
	typeTime      = 0x0040
	typeBinary    = 0x0102

	pidMessageClass                 = 0x001a
	pidSubject                      = 0x0037
	pidClientSubmitTime             = 0x0039
	pidSentRepresentingName         = 0x0042
	pidSentRepresentingEmailAddress = 0x0065
	pidConversationTopic            = 0x0070
	pidTransportMessageHeaders      = 0x007d
	pidRecipientType                = 0x0c15
	pidSenderName                   = 0x0c1a
	pidSenderEmailAddress           = 0x0c1f
	pidDisplayCc                    = 0x0e03
	pidDisplayTo                    = 0x0e04
	pidMessageDeliveryTime          = 0x0e06
	pidNormalizedSubject            = 0x0e1d
	pidBody                         = 0x1000
	pidRTFCompressed                = 0x1009
	pidHTML                         = 0x1013
	pidDisplayName                  = 0x3001
	pidEmailAddress                 = 0x3003
	pidAttachData                   = 0x3701
	pidAttachFilename               = 0x3704
	pidAttachLongFilename           = 0x3707
	pidAttachMIMETag                = 0x370e
	pidAttachContentID              = 0x3712
	pidAttachFlags                  = 0x3714
	pidSMTPAddress                  = 0x39fe
	pidInternetCodepage             = 0x3fde
	pidMessageLocaleID              = 0x3ff1
	pidMessageCodepage              = 0x3ffd
	pidSenderSMTPAddress            = 0x5d01
	pidSentRepresentingSMTPAddress  = 0x5d02
	pidAttachmentHidden             = 0x7ffe
)

const utf16Label = "utf-16le"

// An object is the message, a recipient or an attachment.
type object struct {
	m       *message
	storage *ole.Entry
	table   []byte            // the properties of fixed size
	loaded  []byte            // the table with its header
	listed  map[uint32][]byte // in TNEF all properties by their tags, in place of the above
	memory  *budget.Budget    // holds the strings that were read
}

func (m *message) open(storage *ole.Entry, headerSize int) object {
	loaded := m.bytes(storage.Find(tableName), budget.Unlimited)
	return object{m: m, storage: storage, table: loaded[min(headerSize, len(loaded)):], loaded: loaded, memory: m.env.Budget.Scope()}
}

// free gives back the memory of the table and of all strings that were read.
func (o object) free() {
	budget.Free(o.m.env.Budget, &o.loaded)
	o.memory.ReleaseAll()
}

// bytes returns what can be read of a stream, which may be missing. It is held in the call's budget.
func (m *message) bytes(e *ole.Entry, limit int64) []byte {
	if e == nil {
		return nil
	}
	content, err := e.Bytes(limit)
	if m.damage == nil {
		m.damage = err
	}
	return content
}

// A stream is a value of no fixed size: an entry of a compound file, or else bytes of TNEF.
type stream struct {
	entry *ole.Entry
	data  []byte
}

func (s *stream) open() (*io.SectionReader, error) {
	if s.entry == nil {
		return io.NewSectionReader(bytes.NewReader(s.data), 0, s.size()), nil
	}
	content, err := s.entry.Open()
	if err != nil {
		return nil, err
	}
	return io.NewSectionReader(content, 0, content.Size()), nil
}

func (s *stream) size() int64 {
	if s.entry == nil {
		return int64(len(s.data))
	}
	return s.entry.Size
}

func tagOf(id, kind uint16) uint32 { return uint32(id)<<16 | uint32(kind) }

func (o object) entry(id, kind uint16) *ole.Entry {
	if o.storage == nil || !o.memory.Work(budget.Step*len(o.storage.Children())) {
		return nil
	}
	return o.storage.Find(fmt.Sprintf(propertyPrefix+"%08X", tagOf(id, kind)))
}

// stream returns a value that is not empty, or nil.
func (o object) stream(id, kind uint16) *stream {
	if data := o.listed[tagOf(id, kind)]; len(data) > 0 {
		return &stream{data: data}
	}
	if e := o.entry(id, kind); e != nil && !e.IsStorage() && e.Size > 0 {
		return &stream{entry: e}
	}
	return nil
}

// textStream returns a string's stream, if it has one, and its charset.
func (o object) textStream(id uint16) (*stream, string) {
	if e := o.stream(id, typeString); e != nil {
		return e, utf16Label
	}
	return o.stream(id, typeString8), o.m.charset
}

// text returns a string, which is held until o is freed.
func (o object) text(id uint16) string {
	e, label := o.textStream(id)
	if e == nil {
		return ""
	}
	if e.size() > maxString {
		o.m.out.Note(mail.LongFieldNote)
	}
	written := e.data[:min(len(e.data), maxString)]
	if e.entry != nil {
		written = o.m.bytes(e.entry, maxString)
		defer budget.Free(o.m.env.Budget, &written)
	}
	o.memory.Work(len(written))
	scratch := mail.DecodingSize * int64(len(written))
	if !o.memory.Hold(scratch) {
		return ""
	}
	s := strings.Clone(strings.TrimSpace(decode(written, label)))
	o.memory.Release(scratch - int64(len(s)))
	return s
}

// decode returns a string up to its first NUL.
func decode(written []byte, label string) string {
	if label != utf16Label {
		s, _, _ := strings.Cut(mail.ToUTF8(written, label), "\x00")
		return s
	}
	written = utf16.UntilNUL(written)
	s := utf16.String(written, len(written))
	if len(written)%2 != 0 { // half a character
		s += string(utf8.RuneError)
	}
	return s
}

// value returns a property of fixed size, or 0.
func (o object) value(id, kind uint16) uint64 {
	if data, found := o.listed[tagOf(id, kind)]; found {
		var value [8]byte
		copy(value[:], data)
		return binary.LittleEndian.Uint64(value[:])
	}
	if !o.memory.Work(len(o.table)) {
		return 0
	}
	for table := o.table; len(table) >= entrySize; table = table[entrySize:] {
		if binary.LittleEndian.Uint32(table) == tagOf(id, kind) {
			return binary.LittleEndian.Uint64(table[valueOffset:])
		}
	}
	return 0
}

func (o object) integer(id uint16) uint32 { return uint32(o.value(id, typeInteger32)) }

// time returns a moment, or the zero time.
func (o object) time(id uint16) time.Time { return ole.Time(o.value(id, typeTime)) }

// date returns a moment as the header shows it, or nothing.
func (o object) date(id uint16) string {
	if t := o.time(id); !t.IsZero() {
		return mail.FormatDate(t)
	}
	return ""
}
