package doc

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/internal/shared/utf16"
)

// A decoder turns stretches of stored text into UTF-8. A character may be split between two.
type decoder struct {
	wide     utf16.Decoder
	pending  []byte // the lead byte of a character of two
	codePage int
	multi    *encoding.Decoder // of codePage
}

// appendSingle appends text of a byte for each character.
func appendSingle(dst, p []byte, table *charmap.Charmap) []byte {
	for _, c := range p {
		if c < utf8.RuneSelf {
			dst = append(dst, c)
		} else {
			dst = utf8.AppendRune(dst, table.DecodeByte(c))
		}
	}
	return dst
}

// legacy appends text in a code page.
func (d *decoder) legacy(dst, p []byte, codePage int) []byte {
	e := charset.CodePage(codePage)
	if table, ok := e.(*charmap.Charmap); ok {
		return appendSingle(dst, p, table)
	}
	if d.codePage != codePage {
		d.codePage, d.multi, d.pending = codePage, e.NewDecoder(), d.pending[:0]
	}
	d.pending = append(d.pending, p...)
	dst = slices.Grow(dst, utf8.UTFMax*len(d.pending))
	// The only error can be that the last character is incomplete.
	written, read, _ := d.multi.Transform(dst[len(dst):cap(dst)], d.pending, false)
	d.pending = append(d.pending[:0], d.pending[read:]...)
	return dst[:len(dst)+written]
}

// untilControl returns the length in bytes of the text that p starts with, and
// whether its bytes are UTF-8 as they are.
func untilControl(p []byte, width int64) (n int, ascii bool) {
	if width == 2 {
		for n+1 < len(p) && (p[n] >= ' ' || p[n+1] != 0) {
			n += 2
		}
		return n, false
	}
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	var all uint64
	for ; n+8 <= len(p); n += 8 {
		word := le.Uint64(p[n:])
		if (word-ones*' ')&^word&highs != 0 { // some byte is below a space
			break
		}
		all |= word
	}
	for ; n < len(p) && p[n] >= ' '; n++ {
		all |= uint64(p[n])
	}
	return n, all&highs == 0
}
