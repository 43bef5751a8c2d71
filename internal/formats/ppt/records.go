package ppt

import (
	"encoding/binary"
	"iter"

	"github.com/docread/docread/internal/shared/odraw"
)

// The types of record, [MS-PPT] 2.13.24.
const (
	rtDocument                = 0x03E8
	rtDocumentAtom            = 0x03E9
	rtSlide                   = 0x03EE
	rtSlideAtom               = 0x03EF
	rtNotes                   = 0x03F0
	rtNotesAtom               = 0x03F1
	rtEnvironment             = 0x03F2
	rtSlidePersistAtom        = 0x03F3
	rtMainMaster              = 0x03F8
	rtExternalObjectList      = 0x0409
	rtDrawing                 = 0x040C
	rtRoundTripHFPlaceholder  = 0x0420
	rtList                    = 0x07D0
	rtFontCollection          = 0x07D5
	rtPlaceholderAtom         = 0x0BC3
	rtOutlineTextRefAtom      = 0x0F9E
	rtTextHeaderAtom          = 0x0F9F
	rtTextCharsAtom           = 0x0FA0
	rtStyleTextPropAtom       = 0x0FA1
	rtTextMasterStyleAtom     = 0x0FA3
	rtTextBytesAtom           = 0x0FA8
	rtStyleTextProp9Atom      = 0x0FAC
	rtOutlineTextProps9       = 0x0FAE
	rtOutlineTextPropsHeader9 = 0x0FAF
	rtFontEntityAtom          = 0x0FB7
	rtCString                 = 0x0FBA
	rtExternalOleObjectAtom   = 0x0FC3
	rtExternalOleEmbed        = 0x0FCC
	rtExternalOleLink         = 0x0FCE
	rtExternalHyperlinkAtom   = 0x0FD3
	rtExternalHyperlink       = 0x0FD7
	rtSlideNumberMetaChar     = 0x0FD8
	rtHeadersFooters          = 0x0FD9
	rtHeadersFootersAtom      = 0x0FDA
	rtTextInteractiveInfoAtom = 0x0FDF
	rtExternalOleControl      = 0x0FEE
	rtSlideListWithText       = 0x0FF0
	rtInteractiveInfo         = 0x0FF2
	rtInteractiveInfoAtom     = 0x0FF3
	rtUserEditAtom            = 0x0FF5
	rtCurrentUserAtom         = 0x0FF6
	rtDateTimeMetaChar        = 0x0FF7
	rtGenericDateMetaChar     = 0x0FF8
	rtHeaderMetaChar          = 0x0FF9
	rtFooterMetaChar          = 0x0FFA
	rtExternalOleObjectStg    = 0x1011
	rtRtfDateTimeMetaChar     = 0x1015
	rtProgTags                = 0x1388
	rtProgBinaryTag           = 0x138A
	rtBinaryTagDataBlob       = 0x138B
	rtPersistDirectoryAtom    = 0x1772
	rtCryptSession10Container = 0x2F14
)

var le = binary.LittleEndian

// A place is a record in the stream whose body has not been read.
type place struct {
	odraw.Header
	offset int64 // of the header
}

func (p place) body() int64 { return p.offset + odraw.HeaderSize }
func (p place) end() int64  { return p.body() + int64(p.Length) }

func (r *reader) placeAt(offset int64) (place, error) {
	if header := r.view(offset, odraw.HeaderSize); header != nil {
		return place{odraw.ParseHeader(header), offset}, nil
	}
	header, err := r.read(r.header[:0], offset, odraw.HeaderSize)
	if err != nil {
		return place{}, err
	}
	return place{odraw.ParseHeader(header), offset}, nil
}

// places returns the records between two offsets. An error ends them.
func (r *reader) places(offset, end int64) iter.Seq2[place, error] {
	return func(yield func(place, error) bool) {
		for offset+odraw.HeaderSize <= end {
			p, err := r.placeAt(offset)
			if !yield(p, err) || err != nil {
				return
			}
			offset = p.end()
		}
	}
}

// load reads a record, into buffer if that has the room, or else into one that
// is held in its place. With an error it returns what is there.
func (r *reader) load(p place, buffer []byte) (odraw.Record, error) {
	body, err := r.read(buffer, p.body(), int64(p.Length))
	return odraw.Record{Header: p.Header, Body: body}, err
}

// loadPage reads a record into the buffers that slides share. It is valid until the next call.
func (r *reader) loadPage(p place) (odraw.Record, error) {
	if body := r.view(p.body(), int64(p.Length)); body != nil {
		return odraw.Record{Header: p.Header, Body: body}, nil
	}
	if p.Length <= smallPage {
		return r.load(p, r.smallPage[:])
	}
	record, err := r.load(p, r.largePage)
	r.largePage = record.Body
	return record, err
}

// loadStart reads what it can of the start of a record, and leaves the page as it is.
func (r *reader) loadStart(p place) odraw.Record {
	p.Length = min(p.Length, maxString)
	record, _ := r.load(p, r.start[:])
	return record
}

// pass charges for one pass over a large record's children, of which there can be
// millions, and returns the record. Once that is refused the record is empty.
func (r *reader) pass(record odraw.Record) odraw.Record {
	if len(record.Body) > smallPage { // loading has charged enough for a small one
		record.Body = r.chargeFor(record.Body)
	}
	return record
}

// chargeFor stands apart so that pass can be inlined.
//
//go:noinline
func (r *reader) chargeFor(body []byte) []byte {
	if !r.budget.Work(len(body)) {
		return nil
	}
	return body
}

// extension9 returns the records that PowerPoint 2000 added to a container, [MS-PPT] 2.11.
func extension9(container odraw.Record) odraw.Record {
	const name = "_\x00_\x00_\x00P\x00P\x00T\x009\x00"
	for tag := range container.Find(rtProgTags).Children() {
		if tag.Type == rtProgBinaryTag && string(tag.Find(rtCString).Body) == name {
			return tag.Find(rtBinaryTagDataBlob)
		}
	}
	return odraw.Record{}
}

// A cursor reads fields in turn. Past the end they are zero, and short is set.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) more() bool { return len(c.rest) > 0 }

func (c *cursor) skip(n int) {
	if n > len(c.rest) {
		c.rest, c.short = nil, true
	} else {
		c.rest = c.rest[n:]
	}
}

func (c *cursor) uint16() (v uint16) {
	if len(c.rest) >= 2 {
		v = le.Uint16(c.rest)
	}
	c.skip(2)
	return v
}

func (c *cursor) uint32() uint32 {
	if len(c.rest) >= 4 {
		v := le.Uint32(c.rest)
		c.rest = c.rest[4:]
		return v
	}
	low := c.uint16()
	return uint32(c.uint16())<<16 | uint32(low)
}

// count reads the number of values of a size that follow. It gives at most one
// more than there is room for, so that their length cannot overflow.
func (c *cursor) count(size int) int {
	n := c.uint32()
	return int(min(int64(n), int64(len(c.rest)/size+1)))
}

// optional reads a field of two bytes that is present if masks has any of the given bits.
func (c *cursor) optional(masks, bits uint32) uint16 {
	if masks&bits == 0 {
		return 0
	}
	return c.uint16()
}
