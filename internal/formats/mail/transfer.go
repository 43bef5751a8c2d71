package mail

import (
	"bytes"
	"encoding/base64"
	"unicode/utf8"
)

// A decoder appends the bytes that a line, or a piece of one, stands for.
type decoder func(dst, line []byte, last bool) []byte

// transferDecoder undoes a Content-Transfer-Encoding (RFC 2045, section 6). No
// input is an error: mailers break every rule, and readers show what they can.
func transferDecoder(encoding string) decoder {
	switch encoding {
	case "base64":
		return new(base64Body).decode
	case "quoted-printable":
		return new(quoted).decode
	case "x-uuencode", "x-uue", "uuencode":
		return uudecode
	}
	return func(dst, line []byte, _ bool) []byte { return append(dst, line...) }
}

// uudecode undoes the encoding of old mailers, in which each line starts with its count of bytes.
func uudecode(dst, line []byte, _ bool) []byte {
	const digitMask = 0x3f
	line = withoutEnd(line)
	if len(line) == 0 || line[0] < ' ' || line[0] > '`' { // "begin" and "end" are in lower case
		return dst
	}
	var b bits
	end := len(dst) + int((line[0]-' ')&digitMask)
	for i := 1; len(dst) < end; i++ {
		var sextet byte // relays take blanks off the end
		if i < len(line) {
			sextet = (line[i] - ' ') & digitMask
		}
		dst = b.add(dst, sextet)
	}
	return dst
}

const notDigit = 0xff

var sextets = func() (values [256]byte) {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
	for i := range values {
		values[i] = notDigit
	}
	for i := range len(alphabet) {
		values[alphabet[i]] = byte(i)
	}
	return values
}()

// bits decodes base64. It ignores foreign characters, needs no padding, and
// starts afresh after any.
type bits struct {
	value uint32
	count uint
}

func (b *bits) decode(dst, p []byte) []byte {
	for _, c := range p {
		if sextet := sextets[c]; sextet != notDigit {
			dst = b.add(dst, sextet)
		} else if c == '=' {
			b.count = 0
		}
	}
	return dst
}

func (b *bits) add(dst []byte, sextet byte) []byte {
	b.value, b.count = b.value<<6|uint32(sextet), b.count+6
	if b.count < 8 {
		return dst
	}
	b.count -= 8
	return append(dst, byte(b.value>>b.count))
}

// endWord drops the bits left by a word without padding, but keeps those that
// cannot be filler, because the next word goes on from them.
func (b *bits) endWord() {
	if b.count < 6 && b.value&(1<<b.count-1) == 0 {
		b.count = 0
	}
}

// A base64Body also passes on text that was never encoded: the footer of a
// mailing list, or a whole body under the wrong label.
type base64Body struct {
	bits
	started bool
	paused  bool // padding or a blank line has come
	inText  bool
}

func (b *base64Body) decode(dst, line []byte, _ bool) []byte {
	const (
		fullLine     = 60 // characters, at least, in all lines of base64 but the last
		foreignShare = 10 // prose has a foreign character in this many
	)
	trimmed := bytes.TrimSpace(line)
	if !b.inText && b.count == 0 && len(trimmed) >= fullLine { // the usual line, many times faster
		if decoded, err := base64.StdEncoding.AppendDecode(dst, trimmed); err == nil {
			b.started, b.paused = true, trimmed[len(trimmed)-1] == '='
			return decoded
		}
	}
	foreign := 0
	for _, c := range trimmed {
		if sextets[c] == notDigit && c != '=' {
			foreign++
		}
	}
	switch isProse := foreign*foreignShare > len(trimmed); {
	case b.inText:
		b.inText = foreign > 0 || len(trimmed) < fullLine
	case isProse && !b.started:
		b.inText = !utf8.Valid(new(bits).decode(nil, trimmed))
	case isProse && (b.paused || trimmed[0] == '-' || trimmed[0] == '_'):
		b.inText, dst = true, append(dst, '\n')
	}
	if b.inText {
		return append(dst, line...)
	}
	b.started = b.started || len(trimmed) > 0
	b.paused = len(trimmed) == 0 || trimmed[len(trimmed)-1] == '='
	return b.bits.decode(dst, trimmed)
}

// A base64Counter decodes only the lines that differ in shape from the full line
// before them, and counts the bytes of the others.
type base64Counter struct {
	base64Body
	fullLine int // its digits, or 0
	skipped  int64
}

func (c *base64Counter) decode(dst, line []byte, last bool) []byte {
	digits := withoutEnd(line)
	size := base64.StdEncoding.DecodedLen(len(digits))
	if len(digits) > 0 && len(digits) == c.fullLine && sextets[digits[0]] != notDigit && sextets[digits[len(digits)-1]] != notDigit {
		c.skipped += int64(size)
		return dst
	}
	decoded := c.base64Body.decode(dst, line, last)
	c.fullLine = 0
	if len(decoded)-len(dst) == size && len(digits)%4 == 0 && !c.inText {
		c.fullLine = len(digits)
	}
	return decoded
}

// quoted decodes quoted-printable. An equals sign that starts no escape stays.
type quoted struct {
	held []byte // an escape that the end of a piece has cut
}

func (q *quoted) decode(dst, line []byte, last bool) []byte {
	if len(q.held) > 0 {
		line, q.held = append(q.held, line...), nil
	}
	for {
		before, after, found := bytes.Cut(line, []byte("="))
		dst = append(dst, before...)
		if !found {
			return dst
		}
		c, isEscape := hexByte(after)
		switch {
		case isEscape:
			dst, line = append(dst, c), after[2:]
		case !last && len(after) < 2 && !bytes.ContainsAny(after, "\r\n"):
			q.held = append([]byte("="), after...)
			return dst
		case len(bytes.TrimLeft(after, " \t\r\n")) == 0: // a soft line break
			return dst
		default:
			dst, line = append(dst, '='), after
		}
	}
}

// hexByte returns the byte that the first two of p spell.
func hexByte(p []byte) (c byte, ok bool) {
	if len(p) < 2 {
		return 0, false
	}
	for _, d := range p[:2] {
		switch {
		case d-'0' < 10:
			c = c<<4 | (d - '0')
		case (d|0x20)-'a' < 6:
			c = c<<4 | ((d | 0x20) - 'a' + 10)
		default:
			return 0, false
		}
	}
	return c, true
}

// unescape appends p with each mark and two hexadecimal digits as one byte.
func unescape(dst, p []byte, mark byte) []byte {
	for len(p) > 0 {
		if c, ok := hexByte(p[1:]); ok && p[0] == mark {
			dst, p = append(dst, c), p[3:]
		} else {
			dst, p = append(dst, p[0]), p[1:]
		}
	}
	return dst
}
