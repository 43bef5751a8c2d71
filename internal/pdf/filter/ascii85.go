package filter

import (
	"bytes"
	"encoding/ascii85"

	"github.com/docread/docread/internal/pdf/syntax"
)

// decodeASCII85 hands whole groups to the standard decoder, which knows nothing
// of the delimiters, skips every control character, and returns no data with an error.
func decodeASCII85(out *output, src []byte) error {
	const groupDigits, groupBytes = 5, 4
	src, _, _ = bytes.Cut(bytes.TrimPrefix(src, []byte("<~")), []byte("~"))
	for len(src) > 0 {
		end, groups, digits := 0, 0, 0
		for ; end < len(src) && groups < chunkBytes/groupBytes; end++ {
			c := src[end]
			if c >= '!' && c <= 'u' {
				digits++
			} else if c == 'z' && digits == 0 {
				digits = groupDigits
			} else if !syntax.IsSpace(c) {
				break
			}
			if digits == groupDigits {
				groups, digits = groups+1, 0
			}
		}
		size := (groups + 1) * groupBytes
		if err := out.room(size); err != nil {
			return err
		}
		// A last group of one digit holds no byte, and viewers pass over it.
		last := end == len(src)
		n, _, err := ascii85.Decode(out.data[len(out.data):len(out.data)+size], src[:end], last && digits > 1)
		out.data = out.data[:len(out.data)+n]
		if err != nil || !last && groups < chunkBytes/groupBytes {
			return ErrDamaged
		}
		src = src[end:]
	}
	return nil
}
