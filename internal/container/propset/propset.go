// Package propset reads the metadata of a compound file from its property sets,
// as [MS-OLEPS] and [MS-OSHARED] 2.3.3 describe them, and their forms in XML.
package propset

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"io"
	"sync"
	"time"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/internal/shared/lcid"
	"github.com/docread/docread/internal/shared/utf16"
)

// The fixed bounds. What lies beyond one counts as missing.
const (
	maxStream     = 1 << 20 // bytes; four times what [MS-OLEPS] 2.21 lets a writer use
	maxProperties = 100     // of a set; the two that are read define fewer than 30
)

// The identifiers of properties: in any set, in the summary, and in the document's summary.
const (
	pidCodePage = 0x01
	pidLocale   = 0x80000000

	pidsiTitle       = 0x02
	pidsiSubject     = 0x03
	pidsiAuthor      = 0x04
	pidsiCreateDTM   = 0x0C
	pidsiLastSaveDTM = 0x0D

	piddsiLanguage = 0x1C
)

// The types of values.
const (
	vtI2       = 0x02
	vtUI4      = 0x13
	vtLPSTR    = 0x1E
	vtLPWSTR   = 0x1F
	vtFiletime = 0x40
)

// The first field of each set's FMTID.
const summaryID, documentSummaryID = 0xF29F85E0, 0xD5CDD502

var le = binary.LittleEndian

// Read fills meta with what the property sets in a storage say. A damaged property is a missing one.
func Read(storage *ole.Entry, meta *format.Metadata) {
	read(meta, func(name string) source {
		if stream, err := storage.Find(name).Peek(maxStream); err == nil {
			return stream
		}
		return nil
	})
}

// A source is the content of a stream.
type source interface {
	io.ReaderAt
	Size() int64
}

// read takes the streams from find, which returns nil for a missing one.
func read(meta *format.Metadata, find func(name string) source) {
	s := sets.Get().(*set)
	defer s.free()
	s.open(find("\x05SummaryInformation"), summaryID)
	meta.Title, meta.Subject, meta.Author = s.text(pidsiTitle), s.text(pidsiSubject), s.text(pidsiAuthor)
	meta.Created, meta.Modified = s.time(pidsiCreateDTM), s.time(pidsiLastSaveDTM)
	locale := s.locale()
	s.open(find("\x05DocumentSummaryInformation"), documentSummaryID)
	meta.Language = cmp.Or(s.text(piddsiLanguage), s.locale(), locale)
}

// A set is the first property set of a stream.
type set struct {
	stream source
	room   [1 << 10]byte
	head   []byte // of the stream, in room, which mostly has all that is wanted
	start  int64
	index  []byte // an identifier and an offset for each property
}

const indexEntrySize = 8

var sets = sync.Pool{New: func() any { return new(set) }}

func (s *set) free() {
	*s = set{}
	sets.Put(s)
}

// open leaves s empty unless stream holds a set of the given format.
func (s *set) open(stream source, formatID uint32) {
	const byteOrder, formatAt, offsetAt, headerSize, setHeaderSize = 0xFFFE, 28, 44, 48, 8
	s.index = nil
	if stream == nil {
		return
	}
	n, _ := stream.ReadAt(s.room[:], 0) // what is missing shows in n
	s.stream, s.head = stream, s.room[:n]
	if n < headerSize || le.Uint16(s.head) != byteOrder {
		return
	}
	// Office for the Macintosh has written the FMTID in its own byte order.
	if id := s.head[formatAt:]; le.Uint32(id) != formatID && binary.BigEndian.Uint32(id) != formatID {
		return
	}
	s.start = int64(le.Uint32(s.head[offsetAt:]))
	if header := s.bytes(s.start, setHeaderSize); header != nil {
		s.index = s.bytes(s.start+setHeaderSize, indexEntrySize*int64(min(le.Uint32(header[4:]), maxProperties)))
	}
}

// bytes returns n bytes of the stream, or nil.
func (s *set) bytes(offset, n int64) []byte {
	if offset+n <= int64(len(s.head)) {
		return s.head[offset : offset+n]
	}
	p := make([]byte, n)
	if _, err := s.stream.ReadAt(p, offset); err != nil {
		return nil
	}
	return p
}

// find returns the type of a property, the first four bytes of its value, and where it goes on. The type of a missing one is 0.
func (s *set) find(id uint32) (kind uint16, first uint32, rest int64) {
	const size = 8
	for index := s.index; len(index) > 0; index = index[indexEntrySize:] {
		if le.Uint32(index) != id {
			continue
		}
		offset := s.start + int64(le.Uint32(index[4:]))
		if value := s.bytes(offset, size); value != nil {
			return le.Uint16(value), le.Uint32(value[4:]), offset + size
		}
	}
	return 0, 0, 0
}

func (s *set) text(id uint32) string {
	const utf16Page = 1200
	const longest = 2 * format.MaxProperty // no encoding takes more than twice the bytes of UTF-8
	kind, count, rest := s.find(id)
	size, page := int64(count), s.codePage()
	if kind == vtLPWSTR {
		size, page = 2*size, utf16Page
	}
	if kind != vtLPSTR && kind != vtLPWSTR || rest+size > s.stream.Size() {
		return ""
	}
	written := s.bytes(rest, min(size, longest))
	if page == utf16Page {
		return utf16.String(written, len(written))
	}
	written, _, _ = bytes.Cut(written, []byte{0})
	return decode(written, page)
}

// decode guesses the encoding if the code page is unknown.
func decode(written []byte, page int) string {
	if !bytes.ContainsFunc(written, func(r rune) bool { return r < ' ' || r > '~' }) {
		return string(written)
	}
	var decoded []byte
	if encoding := charset.CodePage(page); encoding != nil {
		decoded, _ = encoding.NewDecoder().Bytes(written) // it replaces what it cannot decode
	} else {
		decoded, _ = io.ReadAll(charset.NewReader(bytes.NewReader(written), "", nil)) // bytes cannot fail
	}
	return string(decoded)
}

func (s *set) codePage() int {
	if kind, page, _ := s.find(pidCodePage); kind == vtI2 {
		return int(uint16(page))
	}
	return 0
}

func (s *set) locale() string {
	if kind, id, _ := s.find(pidLocale); kind == vtUI4 {
		return lcid.Tag(int(uint16(id)))
	}
	return ""
}

func (s *set) time(id uint32) time.Time {
	kind, low, rest := s.find(id)
	if kind != vtFiletime {
		return time.Time{}
	}
	high := s.bytes(rest, 4)
	if high == nil {
		return time.Time{}
	}
	return ole.Time(uint64(le.Uint32(high))<<32 | uint64(low))
}
