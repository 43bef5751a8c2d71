package content

import (
	"bytes"

	"github.com/docread/docread/internal/pdf/syntax"
)

// skipImage moves past an inline image (ISO 32000-2, 8.9.7), whose data may
// look like anything.
func (in *interpreter) skipImage() {
	start := in.Pos
	var header imageHeader
	for key := in.Next(); key.Kind == syntax.Name; key = in.Next() {
		value, _ := in.Object()
		header.set(in.Bytes(key), value)
		start = in.Pos
	}
	in.Pos = syntax.SkipSpace(in.Data, start)
	if !bytes.HasPrefix(in.Data[in.Pos:], []byte("ID")) {
		in.damaged = true
		return
	}
	data := in.Data[min(in.Pos+len("ID "), len(in.Data)):]
	if length := header.dataLength(); length > 0 && length <= int64(len(data)) {
		data = data[length:]
	}
	for in.doc.Meter.Work(strokeWork) {
		_, rest, found := bytes.Cut(data, []byte("EI"))
		in.damaged = in.damaged || !found
		data = rest
		if !found || looksLikeContent(rest) {
			break
		}
	}
	in.Pos = len(in.Data) - len(data)
}

type imageHeader struct {
	width, height, bits, components, length int64
	filtered                                bool
}

func (h *imageHeader) set(key []byte, value syntax.Object) {
	const maxSide = 1 << 24
	number := int64(min(max(value.Int(0), 0), maxSide))
	switch string(key) {
	case "W", "Width":
		h.width = number
	case "H", "Height":
		h.height = number
	case "BPC", "BitsPerComponent":
		h.bits = min(number, 16)
	case "L", "Length":
		h.length = number
	case "F", "Filter":
		h.filtered = true
	case "CS", "ColorSpace":
		switch string(value.Name()) {
		case "RGB", "DeviceRGB":
			h.components = 3
		case "CMYK", "DeviceCMYK":
			h.components = 4
		}
	}
}

// dataLength is the least that the data can take up.
func (h *imageHeader) dataLength() int64 {
	if h.filtered {
		return h.length
	}
	return (h.width*max(h.bits, 1)*max(h.components, 1) + 7) / 8 * h.height
}

// looksLikeContent reports whether what follows "EI" is operators, not more of a picture.
func looksLikeContent(rest []byte) bool {
	const window = 24
	if len(rest) > 0 && !syntax.IsSpace(rest[0]) {
		return false
	}
	l := syntax.Lexer{Data: rest[:min(len(rest), window)]}
	for t := l.Next(); t.Kind != syntax.Null && !t.Kind.IsString(); t = l.Next() {
		word := l.Bytes(t)
		if t.Kind == syntax.Keyword && !isContentWord(word) || bytes.ContainsFunc(word, func(r rune) bool { return r < ' ' || r > '~' }) {
			return false
		}
		if string(word) == "BI" || string(word) == "Q" {
			break
		}
	}
	return true
}

// isContentWord reports whether word can be an operator or a constant, which the window may have cut.
func isContentWord(word []byte) bool {
	return len(word) <= len("BDC") || string(word) == "true" || string(word) == "null" || bytes.HasPrefix([]byte("false"), word)
}
