package archive

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/docread/docread/internal/shared/charset"
)

const (
	blockSize = 512
	// Each is handled in one step, so these bound the time between two looks at
	// the context. More is fault.ErrResource.
	maxExtended = 1 << 20
	maxTarName  = 64 << 10 // as in a zip

	maxTarSize     = 1 << 60 // which leaves room to add padding
	maxDecodedSize = 3       // bytes of UTF-8 for a byte of a name
)

// The kinds of entry, from POSIX's pax and GNU tar's manual. Any other is a file.
const (
	kindHardLink        = '1'
	kindSymbolicLink    = '2'
	kindCharacterDevice = '3'
	kindBlockDevice     = '4'
	kindFolder          = '5'
	kindPipe            = '6'
	kindDump            = 'D'
	kindLongLink        = 'K'
	kindLongName        = 'L'
	kindSparse          = 'S'
	kindVolume          = 'V'
	kindGlobal          = 'g'

	extendedKinds = "xXgKL"
)

// A tarHeader is a block in the layout of Version 7, ustar, star or GNU.
type tarHeader [blockSize]byte

func (h *tarHeader) size() []byte { return h[124:136] }
func (h *tarHeader) kind() byte   { return h[156] }

func (h *tarHeader) name() string {
	prefix := h[345:500]
	if string(h[508:]) == "tar\x00" { // star keeps times at its end
		prefix = h[345:476]
	}
	if string(h[257:263]) == "ustar\x00" && prefix[0] != 0 {
		return untilNUL(prefix) + "/" + untilNUL(h[:100])
	}
	return untilNUL(h[:100])
}

// isTarHeader reports whether p starts with a block whose checksum fits. Old programs add signed bytes.
func isTarHeader(p []byte) bool {
	const sumStart, sumEnd = 148, 156
	if len(p) < blockSize || bytes.IndexByte(p[:blockSize], 0) < 0 {
		return false
	}
	declared, ok := tarNumber(p[sumStart:sumEnd])
	if !ok || declared == 0 {
		return false
	}
	var unsigned, signed int64
	for i, c := range p[:blockSize] {
		if i >= sumStart && i < sumEnd {
			c = ' '
		}
		unsigned, signed = unsigned+int64(c), signed+int64(int8(c))
	}
	return declared == unsigned || declared == signed
}

// tarNumber reads a field in octal digits, or in GNU's base 256.
func tarNumber(field []byte) (n int64, ok bool) {
	const base256 = 0x80
	if field[0] != base256 {
		n, err := strconv.ParseInt(cmp.Or(string(bytes.Trim(field, " \x00")), "0"), 8, 64)
		return n, err == nil && n >= 0
	}
	for _, c := range field[1:] {
		if n >= maxTarSize>>8 {
			return 0, false
		}
		n = n<<8 | int64(c)
	}
	return n, true
}

func untilNUL(p []byte) string {
	p, _, _ = bytes.Cut(p, []byte{0})
	return string(p)
}

// A tarEntry is what its headers say of a member. The names are not decoded.
type tarEntry struct {
	name, link        string
	size              int64 // in the archive
	fullSize          int64 // of a sparse file with its holes
	hasSize, isSparse bool
}

// complete fills in what extended headers have left open.
func (h *tarHeader) complete(e tarEntry, size int64) tarEntry {
	e.name, e.link = cmp.Or(e.name, h.name()), cmp.Or(e.link, untilNUL(h[157:257]))
	if kind := h.kind(); kind >= kindHardLink && kind <= kindPipe {
		e.size = 0 // whatever they declare
	} else if !e.hasSize {
		e.size = size
	}
	if h.kind() == kindSparse {
		e.isSparse = true
		e.fullSize, _ = tarNumber(h[483:495]) // only shown
	}
	return e
}

// readRecords reads those of a pax header, each "LENGTH KEY=VALUE\n", and reports whether they are sound.
func (e *tarEntry) readRecords(data []byte) bool {
	for len(data) > 0 && data[0] != 0 {
		digits, _, _ := bytes.Cut(data, []byte(" "))
		length, err := strconv.Atoi(string(digits))
		if err != nil || length <= len(digits)+1 || length > len(data) {
			return false
		}
		key, value, _ := strings.Cut(string(data[len(digits)+1:length-1]), "=")
		data = data[length:]
		e.isSparse = e.isSparse || strings.HasPrefix(key, "GNU.sparse.")
		switch key {
		case "path":
			e.name = cmp.Or(e.name, value)
		case "GNU.sparse.name":
			e.name = value
		case "linkpath":
			e.link = value
		case "GNU.sparse.size", "GNU.sparse.realsize":
			e.fullSize, _ = strconv.ParseInt(value, 10, 64) // only shown
		case "size":
			e.size, err = strconv.ParseInt(value, 10, 64)
			e.hasSize = true
		}
		if err != nil || e.size < 0 || e.size > maxTarSize {
			return false
		}
	}
	return true
}

// decodeName returns a name as UTF-8. No header declares its charset.
func decodeName(name []byte) string {
	if !utf8.Valid(name) {
		name, _ = charset.OfNames(name).NewDecoder().Bytes(name) // what it cannot decode becomes U+FFFD
	}
	return string(name)
}

// nameWork is the cost of decodeName, which may try every charset.
func nameWork(name string) int {
	const guessWork = 64 << 10
	if utf8.ValidString(name) {
		return len(name)
	}
	return guessWork + len(name)
}
