package doc

import (
	"errors"

	"github.com/docread/docread/internal/container/officecrypt"
	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format/fault"
)

// Encryption, [MS-DOC] 2.2.6.
const (
	blockSize       = 512  // bytes of a stream under one RC4 key
	clearFIBSize    = 0x44 // bytes at the start of the main stream that are not encrypted
	oldClearFIBSize = 0x34
)

// A cipher decrypts, in place, what lies at a position in a stream.
type cipher func(data []byte, position int64)

// A stream is one of the three that a password encrypts.
type stream struct {
	content *ole.Stream
	cipher  cipher // or nil
}

func (r *reader) openStream(entry *ole.Entry) (*stream, error) {
	content, err := entry.Open()
	if err != nil {
		return nil, err
	}
	return &stream{content, r.cipher}, nil
}

// Size is that of ole.Stream.
func (s *stream) Size() int64 { return s.content.Size() }

// Load is that of ole.Stream, and decrypts.
func (s *stream) Load(buffer []byte, offset, n int64) ([]byte, error) {
	data, err := s.content.Load(buffer, offset, n)
	if s.cipher != nil {
		s.cipher(data, offset)
	}
	return data, err
}

// unlock decrypts the rest of the FIB, and makes the streams decrypt what is read of them.
func (r *reader) unlock(password string) (err error) {
	if password == "" || r.tables == nil {
		return fault.ErrEncrypted
	}
	r.cipher, err = r.openCipher(officecrypt.Passwords{Given: password})
	if err != nil {
		return err
	}
	r.text.cipher, r.tables.cipher = r.cipher, r.cipher
	start := int64(clearFIBSize)
	if r.fib.old {
		start = oldClearFIBSize
	}
	r.cipher(r.fib.raw[start:], start)
	return nil
}

// openCipher goes by lKey, which is the verifier and key of XOR obfuscation, or
// else the size of the header with which the table stream starts.
func (r *reader) openCipher(passwords officecrypt.Passwords) (cipher, error) {
	lKey := uint32At(r.fib.raw, lKeyAt)
	if r.fib.old || r.fib.flags&fObfuscated != 0 {
		xor, err := officecrypt.OpenXOR(uint16(lKey>>16), uint16(lKey), passwords)
		if err != nil {
			return nil, err
		}
		return xor.DecryptDocument, nil
	}
	header, err := r.tables.Load(r.record[:0], 0, min(int64(lKey), maxPropertyRun))
	if err != nil && !errors.Is(err, fault.ErrMalformed) {
		return nil, err
	}
	rc4, err := officecrypt.OpenRC4(r.budget, header, passwords)
	if err != nil {
		return nil, err
	}
	r.rc4 = rc4
	return func(data []byte, position int64) { rc4.DecryptBlocks(data, position, blockSize) }, nil
}
