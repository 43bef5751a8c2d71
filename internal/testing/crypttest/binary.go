package crypttest

import (
	"crypto/rc4"
	"strings"
)

// An RC4 encrypts the binary formats.
type RC4 struct {
	Password string
	// KeyBits chooses RC4 CryptoAPI. Zero is the method of Office 97.
	KeyBits int
}

// Header returns the encryption header, from its version on.
func (c RC4) Header() string {
	if c.KeyBits == 0 {
		return uint32s(1|1<<16) + salt + c.Block(0, verifier+digest("MD5", verifier))
	}
	return cryptoAPIHeader(4, 0x6801, c.KeyBits, c.Block(0, verifier+digest("SHA1", verifier)))
}

// Block encrypts the block with a number.
func (c RC4) Block(number int, plain string) string {
	key := digest("MD5", digest("MD5", strings.Repeat(digest("MD5", wide(c.Password))[:5]+salt, 16))[:5]+uint32s(number))
	if c.KeyBits != 0 {
		key = digest("SHA1", digest("SHA1", salt+wide(c.Password))+uint32s(number))[:c.KeyBits/8]
	}
	if c.KeyBits == 40 {
		key = string(padded(key, 16))
	}
	data := []byte(plain)
	must(rc4.NewCipher([]byte(key))).XORKeyStream(data, data)
	return string(data)
}

// Stream encrypts a stream in blocks of one size.
func (c RC4) Stream(plain string, blockSize int) string {
	var out strings.Builder
	for i := 0; i < len(plain); i += blockSize {
		out.WriteString(c.Block(i/blockSize, plain[i:min(i+blockSize, len(plain))]))
	}
	return out.String()
}

// Word encrypts the three streams of a Word 97 document, in place.
func (c RC4) Word(main, tables, data *string) {
	const blockSize, clearSize = 512, 0x44
	const flagsAt, lKeyAt, pairCountAt = 0x0A, 0x0E, 0x98
	header, fib := c.Header(), []byte(*main)
	for i := range int(le.Uint16(fib[pairCountAt:])) { // the header moves every table
		fc := fib[pairCountAt+2+8*i:]
		le.PutUint32(fc, le.Uint32(fc)+uint32(len(header)))
	}
	fib[flagsAt+1] |= 1
	le.PutUint32(fib[lKeyAt:], uint32(len(header)))
	*main = string(fib[:clearSize]) + c.Stream(string(fib), blockSize)[clearSize:]
	*tables = header + c.Stream(header+*tables, blockSize)[len(header):]
	*data = c.Stream(*data, blockSize)
}

// PowerPoint encrypts the two streams of a presentation, in place, as one save of its live objects.
func (c RC4) PowerPoint(main, currentUser *string) {
	const headerSize, tokenAt, editAt, idBits = 8, 12, 16, 20
	number := func(s string, at int) int { return int(le.Uint32([]byte(s[at : at+4]))) }
	record := func(at int) string { return (*main)[at:][:headerSize+number(*main, at+4)] }
	atom := func(recordType int, body string) string { return uint32s(recordType<<16, len(body)) + body }
	var stream, directory string
	seen, session := map[int]bool{}, 0
	for edit := number(*currentUser, editAt); edit != 0; edit = number(*main, edit+headerSize+8) {
		entries := record(number(*main, edit+headerSize+12))[headerSize:]
		for at := 0; at < len(entries); at += 4 {
			first, count := number(entries, at)&(1<<idBits-1), number(entries, at)>>idBits
			for id := first; id < first+count; id++ {
				at += 4
				if !seen[id] {
					directory += uint32s(id|1<<idBits, len(stream))
					stream += c.Block(id, record(number(entries, at)))
				}
				seen[id], session = true, max(session, id+1)
			}
		}
	}
	directory += uint32s(session|1<<idBits, len(stream))
	stream += "\x0f" + atom(0x2F14, c.Header())[1:]
	edit := atom(0x0FF5, uint32s(0, 0x03000000, 0, len(stream), 1, session+1, 1, session))
	stream += atom(0x1772, directory)
	*main = stream + edit
	*currentUser = (*currentUser)[:tokenAt] + "\xdf\xc4\xd1\xf3" + uint32s(len(stream)) + (*currentUser)[editAt+4:]
}

// Summary returns the stream in which RC4 CryptoAPI hides others, given as names and contents in turn.
func (c RC4) Summary(entries ...string) string {
	const headerSize, isStream = 8, 1
	var contents string
	index := uint32s(len(entries) / 2)
	for i := 0; i < len(entries); i += 2 {
		name, content := entries[i], entries[i+1]
		index += uint32s(headerSize+len(contents), len(content), i|len(name)<<16|isStream<<24, 0) + wide(name+"\x00")
		contents += c.Block(i, content)
	}
	return c.Block(0, uint32s(headerSize+len(contents), len(index))) + contents + c.Block(0, index)
}
