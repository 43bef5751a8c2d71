package zipguard

import (
	"hash/crc32"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/transform"

	"github.com/docread/docread/internal/shared/charset"
)

// legacyEncoding returns the encoding of the names in records that are not UTF-8.
// The format prescribes code page 437, but programs write their system's.
func (a *Archive) legacyEncoding(records []byte) encoding.Encoding {
	const enough = 4 << 10
	var sample []byte
	for ; a.lenient && recordSize(records) > 0 && len(sample) < enough; records = records[recordSize(records):] {
		if name, extra := nameAndExtra(records); !utf8.Valid(name) && unicodePath(name, extra) == nil {
			sample = append(append(sample, name[:min(len(name), enough)]...), '\n')
		}
	}
	if sample == nil {
		return charmap.CodePage437
	}
	a.flaws.LegacyNames = true
	return charset.OfNames(sample)
}

// A nameDecoder reads names in a legacy encoding through one buffer.
type nameDecoder struct {
	*encoding.Decoder
	buffer []byte
}

// nameIn returns the name in a directory record.
func (a *Archive) nameIn(record []byte, legacy *nameDecoder) string {
	name, extra := nameAndExtra(record)
	if path := unicodePath(name, extra); a.lenient && path != nil {
		return string(path)
	}
	if !utf8.Valid(name) {
		legacy.buffer, _, _ = transform.Append(legacy.Decoder, legacy.buffer[:0], name) // what it cannot decode becomes U+FFFD
		name = legacy.buffer
	}
	return string(name)
}

// unicodePath returns the name in Info-ZIP's field (APPNOTE.TXT, section 4.6.9), or
// nil if there is none or the entry has been renamed since.
func unicodePath(name, extra []byte) []byte {
	const id, version, headerSize = 0x7075, 1, 5
	field := extraField(extra, id)
	if len(field) <= headerSize || field[0] != version || le.Uint32(field[1:]) != crc32.ChecksumIEEE(name) || !utf8.Valid(field[headerSize:]) {
		return nil
	}
	return field[headerSize:]
}
