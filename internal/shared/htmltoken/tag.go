package htmltoken

import (
	"bytes"
	"encoding/binary"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
)

// keptTag is the bytes of attributes that are kept from the start of a tag longer than MaxToken.
const keptTag = 4 << 10

// An attribute is where a name and a value lie in the current tag.
type attribute struct{ name, nameEnd, value, valueEnd int32 }

// The classes of byte within a tag.
const (
	isSpace = 1 << iota
	isSlash
	isClose
	isEquals
	isUpper
)

var classes = func() (classes [256]uint8) {
	for _, c := range " \t\n\f\r" {
		classes[c] = isSpace
	}
	for c := 'A'; c <= 'Z'; c++ {
		classes[c] = isUpper
	}
	classes['/'], classes['>'], classes['='] = isSlash, isClose, isEquals
	return classes
}()

// endOfName returns where the name at p[i:] ends, and puts it in lower case.
func endOfName(p []byte, i int, ends uint8) int {
	for ; i < len(p); i++ {
		if class := classes[p[i]]; class&ends != 0 {
			break
		} else if class == isUpper {
			p[i] += 'a' - 'A'
		}
	}
	return i
}

func skip(p []byte, i int, class uint8) int {
	for i < len(p) && classes[p[i]]&class != 0 {
		i++
	}
	return i
}

// scanTag reads the tag that p starts with, whose name is at an offset. It returns its length, or 0 if p ends first.
func (t *Tokens) scanTag(p []byte, offset int) int {
	i := endOfName(p, offset, isSpace|isSlash|isClose)
	t.raw, t.Name, t.attributes = p, p[offset:i], t.attributes[:0]
	for {
		start := skip(p, i, isSpace|isSlash)
		if start == len(p) {
			return 0
		}
		if p[start] == '>' {
			t.Tag, t.SelfClosed = t.atoms.lookup(t.Name), start > i && p[start-1] == '/'
			return start + 1
		}
		i = endOfName(p, start+1, isSpace|isSlash|isClose|isEquals)
		if classes[p[start]] == isUpper {
			p[start] += 'a' - 'A'
		}
		a := attribute{name: int32(start), nameEnd: int32(i)}
		if equals := skip(p, i, isSpace); equals < len(p) && p[equals] == '=' {
			var value, end int
			value, end, i = scanValue(p, skip(p, equals+1, isSpace))
			a.value, a.valueEnd = int32(value), int32(end)
		}
		if !budget.Grow(t.budget, &t.attributes, 1) {
			return 0
		}
		t.attributes = append(t.attributes, a)
	}
}

// atoms remembers the atoms of recent short names, which is faster than to look them up.
type atoms [64]struct {
	key uint64 // the name's length, and its bytes above that
	tag atom.Atom
}

func (a *atoms) lookup(name []byte) atom.Atom {
	const word, spread = 8, 0x9E3779B97F4A7C15
	if len(name) >= word || cap(name) < word {
		return atom.Lookup(name)
	}
	key := binary.LittleEndian.Uint64(name[:word])<<(8*(word-len(name))) | uint64(len(name))
	entry := &a[(key^key>>32)*spread>>58]
	if entry.key != key {
		entry.key, entry.tag = key, atom.Lookup(name)
	}
	return entry.tag
}

// scanValue returns the bounds of the value at p[i:] without its quotes, and where the tag goes on.
func scanValue(p []byte, i int) (start, end, next int) {
	if i < len(p) && (p[i] == '"' || p[i] == '\'') {
		n := bytes.IndexByte(p[i+1:], p[i])
		if n < 0 {
			return i, i, len(p)
		}
		return i + 1, i + 1 + n, i + 2 + n
	}
	end = i
	for end < len(p) && classes[p[end]]&(isSpace|isClose) == 0 {
		end++
	}
	return i, end, end
}

// Attributes returns how many attributes the current tag has.
func (t *Tokens) Attributes() int { return len(t.attributes) }

// Key returns the name of an attribute, in lower case.
func (t *Tokens) Key(i int) []byte { return t.raw[t.attributes[i].name:t.attributes[i].nameEnd] }

// Value returns the value of an attribute, which is not nil. It is valid until the next token.
func (t *Tokens) Value(i int) []byte {
	value := t.raw[t.attributes[i].value:t.attributes[i].valueEnd]
	if bytes.IndexByte(value, '&') < 0 {
		return value
	}
	return t.resolve(value, true)
}

// Attr returns the Value of the first attribute with a name, or nil if there is none.
func (t *Tokens) Attr(name string) []byte {
	for i := range t.attributes {
		if string(t.Key(i)) == name {
			return t.Value(i)
		}
	}
	return nil
}

// shortTag keeps the first attributes of an unfinished tag, and opens a dummy
// one in the state that the tag ends in. The states are those of the HTML
// standard's tokenizer, section 13.2.5.
func shortTag(raw []byte) []byte {
	const tagName, between, name, beforeValue, unquoted, quoted = "", " ", " _", " _=", " _=_", " _=q"
	state, quote, kept := tagName, byte(0), 0
	for i := len("<a"); i < len(raw); i++ {
		c, before := raw[i], state
		space := c == ' ' || c == '\t' || c == '\n' || c == '\f' || c == '\r'
		switch {
		case state == quoted:
			if c == quote {
				state = between
			}
		case state == beforeValue && (c == '"' || c == '\''):
			state, quote = quoted, c
		case state == beforeValue && !space:
			state = unquoted
		case state == name && c == '=':
			state = beforeValue
		case space && (state == tagName || state == unquoted), c == '/' && state != unquoted:
			state = between
		case state == between && !space:
			state = name
		}
		if state == between && before != between && i < keptTag {
			kept = i + 1
		}
	}
	short := append(bytes.Clone(raw[:kept]), state...)
	if kept == 0 {
		short = append([]byte("<long"), state...)
	}
	if state == quoted {
		short[len(short)-1] = quote
	}
	return short
}
