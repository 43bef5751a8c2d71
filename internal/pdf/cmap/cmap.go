// Package cmap reads the maps from character codes to CIDs and to Unicode
// (ISO 32000-2, 9.7.5 and 9.10.3).
package cmap

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/meter"
	"github.com/docread/docread/internal/pdf/syntax"
	"github.com/docread/docread/internal/shared/utf16"
)

const (
	maxCodeBytes  = 4
	maxCodespaces = 32  // more are ignored
	maxTextBytes  = 512 // of one code; the specification's own bound
	mappingWork   = 48
)

// A CMap holds what an embedded CMap of either kind defines.
type CMap struct {
	// Parent is the name given to usecmap.
	Parent     string
	Vertical   bool
	Codespaces Codespaces

	cids  Ranges[uint32]
	texts Ranges[text]
	runes []rune
}

// A text is a stretch of CMap.runes.
type text struct{ start, end int32 }

// CID returns the CID of a code.
func (m *CMap) CID(code uint32) (cid uint32, ok bool) {
	first, offset, ok := m.cids.Find(code)
	return first + offset, ok
}

// AppendText appends the characters of a code to dst.
func (m *CMap) AppendText(dst []rune, code uint32) (text []rune, ok bool) {
	t, offset, ok := m.texts.Find(code)
	dst = append(dst, m.runes[t.start:t.end]...)
	if t.end > t.start {
		dst[len(dst)-1] += rune(offset)
	}
	return dst, ok
}

type parser struct {
	*CMap
	syntax.Lexer
	meter              *meter.Meter
	scratch, converted []byte
}

// Parse reads what it can of a CMap. The result is held by m.Cache.
func Parse(data []byte, m *meter.Meter) *CMap {
	p := parser{CMap: new(CMap), Lexer: syntax.Lexer{Data: data}, meter: m}
	var previous, parent syntax.Token
	for t := p.next(); t.Kind != syntax.Null; previous, t = t, p.next() {
		if t.Kind == syntax.Number && string(p.Bytes(previous)) == "WMode" {
			p.Vertical = syntax.Int(p.Bytes(t)) == 1
		}
		if t.Kind != syntax.Keyword {
			continue
		}
		switch string(p.Bytes(t)) {
		case "usecmap":
			parent = previous
		case "begincodespacerange":
			p.readCodespaces()
		case "beginbfchar":
			p.readMappings(false, p.addText)
		case "beginbfrange":
			p.readMappings(true, p.addText)
		case "begincidchar":
			p.readMappings(false, p.addCID)
		case "begincidrange":
			p.readMappings(true, p.addCID)
		}
	}
	p.Parent = m.Cache.String(p.Bytes(parent))
	p.cids.Seal(m.Budget)
	p.texts.Seal(m.Budget)
	return p.CMap
}

func (p *parser) next() syntax.Token {
	start := p.Pos
	t := p.Next()
	if !p.meter.Work(2 * (p.Pos - start)) {
		return syntax.Token{}
	}
	return t
}

// decoded returns the bytes of a string token, until the next call.
func (p *parser) decoded(t syntax.Token) []byte {
	raw := p.Bytes(t)
	p.scratch = syntax.AppendString(p.scratch[:0], t.Kind, raw[:min(len(raw), 2*maxTextBytes)])
	return p.scratch
}

// code returns the value of a code, which is a string or, for a CID, a number.
func (p *parser) code(t syntax.Token) (code uint32, ok bool) {
	if t.Kind == syntax.Number {
		return uint32(syntax.Int(p.Bytes(t))), true
	}
	for _, c := range p.decoded(t) {
		code = code<<8 | uint32(c)
	}
	return code, t.Kind.IsString()
}

func (p *parser) readCodespaces() {
	for t := p.next(); t.Kind.IsString(); t = p.next() {
		var space Codespace
		space.Length = copy(space.Low[:], p.decoded(t))
		if copy(space.High[:], p.decoded(p.next())) == space.Length && space.Length > 0 && len(p.Codespaces) < maxCodespaces {
			p.Codespaces = append(p.Codespaces, space)
		}
	}
}

// readMappings reads to the keyword that ends a list; the declared count is often wrong.
func (p *parser) readMappings(ranges bool, add func(low, high uint32, target syntax.Token)) {
	for {
		low, ok := p.code(p.next())
		high := low
		if ok && ranges {
			high, ok = p.code(p.next())
		}
		if !ok {
			return
		}
		target := p.next()
		if target.Kind != syntax.Array {
			add(low, high, target)
			continue
		}
		for target = p.next(); target.Kind.IsString() || target.Kind == syntax.Name; target = p.next() {
			add(low, min(low, high), target)
			low++
		}
	}
}

func (p *parser) addCID(low, high uint32, target syntax.Token) {
	if cid, ok := p.code(target); ok && p.meter.Work(mappingWork) {
		p.cids.Add(p.meter.Cache, low, high, cid)
	}
}

func (p *parser) addText(low, high uint32, target syntax.Token) {
	data, start := p.decoded(target), len(p.runes)
	if !p.meter.Work(mappingWork) || !budget.Grow(p.meter.Cache, &p.runes, len(data)/2+1) {
		return
	}
	switch {
	case target.Kind == syntax.Number:
		p.runes = append(p.runes, rune(syntax.Int(p.Bytes(target))))
	case !target.Kind.IsString():
		return
	case len(data) == 1:
		p.runes = append(p.runes, rune(data[0]))
	case len(data) == 2:
		// Even half a surrogate pair is kept, since a range counts up from it.
		p.runes = append(p.runes, rune(data[0])<<8|rune(data[1]))
	case len(data) == 3 && target.End-target.Start == 5:
		// A code point beyond U+FFFF, written as five digits by mistake.
		p.runes = append(p.runes, rune(data[0])<<12|rune(data[1])<<4|rune(data[2])>>4)
	default:
		p.appendUTF16(data)
	}
	p.texts.Add(p.meter.Cache, low, high, text{int32(start), int32(len(p.runes))})
}

func (p *parser) appendUTF16(data []byte) {
	p.converted = utf16.AppendBigEndian(p.converted[:0], data)
	for i, r := range string(p.converted) {
		if r != 0 || i == len(p.converted)-1 && len(data)%2 == 0 { // some producers pad to four bytes
			p.runes = append(p.runes, r)
		}
	}
}

// A Codespace is a range of codes of one length, bounded byte by byte.
type Codespace struct {
	Length    int
	Low, High [maxCodeBytes]byte
}

// Codespaces say how a string splits into codes. With none, a code has two bytes.
type Codespaces []Codespace

// Next returns the first code of s, which is not empty, and its length.
func (spaces Codespaces) Next(s []byte) (code uint32, length int) {
	length = 2
	best := -1
	for i := range spaces {
		space, matched := &spaces[i], 0
		for matched < min(space.Length, len(s)) && s[matched] >= space.Low[matched] && s[matched] <= space.High[matched] {
			matched++
		}
		if matched == space.Length {
			length = matched
			break
		}
		if matched > best {
			best, length = matched, space.Length
		}
	}
	length = min(length, len(s))
	for _, c := range s[:length] {
		code = code<<8 | uint32(c)
	}
	return code, length
}
