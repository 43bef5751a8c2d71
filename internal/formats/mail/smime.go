package mail

import (
	"bufio"
	"io"
	"strings"
)

// isEnveloped reports whether p is a message inside S/MIME's binary wrapping
// (RFC 8551), and not an attached file that is signed.
func (p part) isEnveloped() bool {
	name := strings.ToLower(p.name)
	if strings.HasSuffix(p.mediaType, "pkcs7-mime") {
		return name == "smime.p7m" || name == "" || p.within == ""
	}
	return name == "smime.p7m" && p.within == ""
}

// enveloped reads the message within p if it is only signed. The signature is not checked.
func (m *message) enveloped(p part, to target) error {
	const signedData = "\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02" // 1.2.840.113549.1.7.2
	b := ber{Reader: bufio.NewReader(p.content())}
	b.enter(tagSequence)
	if b.value(tagIdentifier) != signedData {
		if kind := strings.ToLower(parameter(p.contentType, "smime-type")); kind == "" || strings.Contains(kind, "enveloped") {
			m.encrypted = true
		} else {
			m.attach(p)
		}
		return nil
	}
	// SignedData (RFC 5652, section 5.1): a version, the digests, and the content with its type.
	b.enter(tagExplicit)
	b.enter(tagSequence)
	b.value(tagInteger)
	b.value(tagSet)
	b.enter(tagSequence)
	b.value(tagIdentifier)
	b.enter(tagExplicit)
	if b.failed {
		m.attach(p) // certificates, or a signature alone
		return nil
	}
	if !p.memory.Hold(bufferSize + 3*maxLine) { // of the scanner and the readers under it, at each depth
		return p.memory.Err()
	}
	inner, err := m.readPart(newScanner(m.out, &b), "", p.depth+1)
	if err == nil {
		err = m.part(inner, to)
		inner.free()
	}
	m.cut = m.cut || b.left > 0 && b.failed
	return err
}

// The tags of ASN.1's basic encoding rules.
const (
	tagInteger    = 0x02
	tagOctets     = 0x04
	tagIdentifier = 0x06
	tagPieces     = 0x24 // octets in several pieces
	tagSequence   = 0x30
	tagSet        = 0x31
	tagExplicit   = 0xa0
)

// A ber reads values in ASN.1's basic encoding. Its failure is sticky.
type ber struct {
	*bufio.Reader
	failed bool
	left   int64 // of the current piece of octets
}

func (b *ber) byte() byte {
	c, err := b.ReadByte()
	b.failed = b.failed || err != nil
	return c
}

// header reads a tag and a length, which is 0 if it is indefinite.
func (b *ber) header() (tag byte, length int64) {
	const long, maxLengthBytes = 0x80, 4
	tag, first := b.byte(), b.byte()
	if first < long {
		return tag, int64(first)
	}
	b.failed = b.failed || first-long > maxLengthBytes
	for range min(first-long, maxLengthBytes) {
		length = length<<8 | int64(b.byte())
	}
	return tag, length
}

// enter moves into a value that must have the given tag, and returns its length.
func (b *ber) enter(want byte) int64 {
	tag, length := b.header()
	b.failed = b.failed || tag != want
	return length
}

// value reads a short value.
func (b *ber) value(tag byte) string {
	content, err := b.Peek(int(min(b.enter(tag), maxLine)))
	value := string(content)
	_, _ = b.Discard(len(value)) // they have been peeked
	b.failed = b.failed || err != nil
	return value
}

// Read gives the octets that come next, joining their pieces.
func (b *ber) Read(p []byte) (int, error) {
	for b.left == 0 && !b.failed {
		if tag, length := b.header(); tag == tagOctets {
			b.left = length
		} else if tag != tagPieces {
			b.failed = true
		}
	}
	if b.failed {
		return 0, io.EOF
	}
	n, err := b.Reader.Read(p[:min(int64(len(p)), b.left)])
	b.left, b.failed = b.left-int64(n), err != nil
	return n, err
}
