package rtf

import (
	"bytes"
	"errors"
	"io"
	"math"

	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/text"
)

const (
	bufferSize = 16 << 10
	maxName    = 32 // letters of a control word, by the specification
	maxToken   = 64 // bytes of a control word with its parameter
)

// A lexer holds a window of the source. It reads whole blocks, so that nothing
// depends on how the source delivers them.
type lexer struct {
	src    io.Reader
	out    *text.Builder // says when to stop
	data   []byte        // the filled part of buffer
	pos    int
	err    error // why no more data comes; io.EOF at the end
	buffer *[bufferSize]byte
}

// errDone ends the source once the Builder wants no more.
var errDone = errors.New("done")

// more reports whether data is left, and makes sure that a whole token is in
// the window unless the source ends before.
func (l *lexer) more() bool {
	return len(l.data)-l.pos >= maxToken || l.refill()
}

func (l *lexer) refill() bool {
	if l.err == nil && l.out.Done() {
		l.stop(errDone)
	}
	if l.err == nil {
		n := copy(l.buffer[:], l.data[l.pos:])
		read, err := charset.Fill(l.src, l.buffer[n:])
		l.data, l.pos, l.err = l.buffer[:n+read], 0, err
	}
	return l.pos < len(l.data)
}

// stop drops the rest of the source.
func (l *lexer) stop(err error) { l.pos, l.err = len(l.data), err }

// failure returns the error to report at the end of the data.
func (l *lexer) failure(complete bool) error {
	switch {
	case errors.Is(l.err, errDone):
		return nil
	case !errors.Is(l.err, io.EOF):
		return l.err
	case !complete:
		return fault.ErrMalformed
	}
	return nil
}

// endsAsDocument reports whether the source ended with a paragraph and a brace.
// Producers that leave a group open, as LibreOffice does, end that way.
func (l *lexer) endsAsDocument() bool {
	const blanks = " \r\n\x00"
	rest, closes := bytes.CutSuffix(bytes.TrimRight(l.data, blanks), []byte("}"))
	return closes && bytes.HasSuffix(bytes.TrimRight(rest, blanks), []byte(`\par`))
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// A parameter is the number after a control word.
type parameter struct {
	n     int32
	given bool
}

// on reports whether the parameter switches a property on.
func (p parameter) on() bool { return !p.given || p.n != 0 }

// word reads the control word whose first letter is next. Its keyword is nil
// unless the word matters to the text.
func (l *lexer) word() (*keyword, parameter) {
	p := l.data[l.pos:min(l.pos+maxToken-1, len(l.data))]
	i, hash := 0, uint32(0)
	for ; i < len(p) && i < maxName && isLetter(p[i]); i++ {
		hash = hashOn(hash, p[i])
	}
	k := lookup(p[:i], hash)

	negative := i+1 < len(p) && p[i] == '-' && p[i+1]-'0' < 10
	if negative {
		i++
	}
	digits, n := i, int64(0)
	for ; i < len(p) && p[i]-'0' < 10; i++ {
		n = min(n*10+int64(p[i]-'0'), math.MaxInt32)
	}
	if negative {
		n = -n
	}
	param := parameter{int32(n), i > digits}
	if i < len(p) && p[i] == ' ' {
		i++
	}
	l.pos += i
	return k, param
}

// hexByte reads the two digits of a \' escape.
func (l *lexer) hexByte() (c byte, ok bool) {
	for digits := 0; digits < 2 && l.more(); {
		switch d := l.data[l.pos]; {
		case d-'0' < 10:
			c, ok, digits = c<<4|(d-'0'), true, digits+1
		case (d|0x20)-'a' < 6:
			c, ok, digits = c<<4|((d|0x20)-'a'+10), true, digits+1
		case d != '\r' && d != '\n':
			return c, ok
		}
		l.pos++
	}
	return c, ok
}

// special marks the bytes that end a run of text.
var special = [256]bool{'\\': true, '{': true, '}': true, '\r': true, '\n': true, 0: true}

// run reads the text up to the next special byte or the window's end.
func (l *lexer) run() []byte {
	p := l.data[l.pos:]
	n := 1
	for n < len(p) && !special[p[n]] {
		n++
	}
	l.pos += n
	return p[:n]
}

// skipText moves to the next backslash or brace in the window, or to its end.
// Long stretches are the hexadecimal data of pictures and objects.
func (l *lexer) skipText() {
	const near, stride = 24, 1024
	p := l.data[l.pos:]
	for i, c := range p[:min(near, len(p))] {
		if c == '\\' || c == '{' || c == '}' {
			l.pos += i
			return
		}
	}
	p = p[:min(stride, len(p))]
	for _, c := range [...]byte{'\\', '}', '{'} {
		if i := bytes.IndexByte(p, c); i >= 0 {
			p = p[:i]
		}
	}
	l.pos += len(p)
}

// skipBinary passes over the n bytes after a \bin.
func (l *lexer) skipBinary(n int32) {
	for left := int(n); left > 0 && l.more(); {
		step := min(left, len(l.data)-l.pos)
		l.pos, left = l.pos+step, left-step
	}
}

// skipGroup moves to the brace that closes the current group.
func (l *lexer) skipGroup() {
	for depth := int64(0); l.more(); {
		switch p := l.data[l.pos:]; {
		case p[0] == '{':
			depth++
			l.pos++
		case p[0] == '}' && depth == 0:
			return
		case p[0] == '}':
			depth--
			l.pos++
		case p[0] != '\\':
			l.skipText()
		case len(p) > len(`\bin`) && string(p[:len(`\bin`)]) == `\bin`:
			l.pos++
			if k, param := l.word(); k != nil && k.op == opBinary {
				l.skipBinary(param.n)
			}
		default:
			l.pos += min(len(`\{`), len(p))
		}
	}
}
