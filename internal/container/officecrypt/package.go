package officecrypt

import (
	"errors"
	"fmt"
	"hash"
	"io"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

const (
	// MaxInfoSize is how much of an EncryptionInfo stream is worth reading.
	// It has about a thousand bytes, and as many again for each certificate.
	MaxInfoSize = 1 << 20

	// maxRounds is the most that a file may ask for by 2.3.4.10, a hundred times what Office writes.
	maxRounds = 10_000_000
	// maxDefaultRounds keeps a password that nobody gave from costing seconds.
	maxDefaultRounds = 500_000

	sizeFieldSize = 8    // with which the EncryptedPackage stream starts
	segmentSize   = 4096 // bytes that are chained
)

var errRounds = fmt.Errorf("officecrypt: a key that takes too long to derive: %w", fault.ErrResource)

// A method is a way to encrypt a package, with the parameters of one file.
type method interface {
	// rounds is how often a password is hashed.
	rounds() int
	// unlock returns nil if the password is wrong or the budget has stopped.
	unlock(b *budget.Budget, password []byte) *segmentCipher
}

// A segmentCipher decrypts whole blocks from the start of a numbered segment, in place.
type segmentCipher struct {
	blockSize int
	decrypt   func(data []byte, segment uint32)
}

// A Package is an Office Open XML package that is decrypted as it is read.
type Package struct {
	src    io.ReaderAt
	size   int64
	cipher *segmentCipher

	segment int64  // that was read last
	plain   []byte // of it, in buffer
	buffer  [segmentSize]byte
}

// OpenPackage opens an EncryptedPackage stream of the given size by the content of
// its EncryptionInfo stream. A key that takes too many rounds is fault.ErrResource.
// The HMAC of agile encryption is not checked, since that takes a pass over the
// whole package and each part has a checksum.
func OpenPackage(b *budget.Budget, info []byte, src io.ReaderAt, size int64, passwords Passwords) (*Package, error) {
	m, err := parseInfo(b, info)
	if err != nil {
		return nil, err
	}
	cipher, err := unlock(b, m, passwords)
	if err != nil {
		return nil, err
	}
	p := &Package{src: src, cipher: cipher}
	field := p.buffer[:sizeFieldSize]
	if n, err := src.ReadAt(field, 0); n < sizeFieldSize {
		return nil, damageUnless(err)
	}
	present := max(size-sizeFieldSize, 0)
	p.size = int64(min(le.Uint64(field), uint64(present-present%int64(cipher.blockSize))))
	return p, nil
}

func parseInfo(b *budget.Budget, info []byte) (method, error) {
	const standardMinor, agileMinor, xmlAt = 2, 4, 8
	switch {
	case len(info) < xmlAt:
	case le.Uint16(info[2:]) == standardMinor:
		return parseStandard(info)
	case le.Uint16(info[2:]) == agileMinor:
		return parseAgile(b, info[xmlAt:])
	}
	return nil, errMethod
}

func unlock(b *budget.Budget, m method, passwords Passwords) (*segmentCipher, error) {
	if m.rounds() > maxRounds && passwords.Given != "" {
		return nil, errRounds
	}
	if m.rounds() > maxDefaultRounds {
		passwords.Default = ""
	}
	for _, password := range passwords.spellings() {
		if cipher := m.unlock(b, bytesOf(password)); cipher != nil {
			return cipher, nil
		}
		if b.Err() != nil {
			return nil, b.Err()
		}
	}
	return nil, passwords.failure()
}

// stretch hashes a salted password over and over (2.3.4.7 and 2.3.4.11). It returns nil if the budget stops.
func stretch(b *budget.Budget, h hash.Hash, salt, password []byte, rounds int) []byte {
	const counterSize = 4
	work := 2 * h.BlockSize()
	link := append(make([]byte, counterSize), sum(h, salt, password)...)
	for round := range uint32(rounds) {
		if !b.Work(work) {
			return nil
		}
		le.PutUint32(link, round)
		h.Reset()
		h.Write(link)
		link = h.Sum(link[:counterSize])
	}
	return link[counterSize:]
}

// Size returns the length of the package, or of what its stream has room for.
func (p *Package) Size() int64 { return p.size }

// ReadAt reads as io.ReaderAt does. It is not safe for concurrent use.
func (p *Package) ReadAt(into []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, fault.ErrMalformed
	}
	done := 0
	for done < len(into) {
		at := offset + int64(done)
		if at >= p.size {
			return done, io.EOF
		}
		if err := p.load(at / segmentSize); err != nil {
			return done, err
		}
		done += copy(into[done:], p.plain[at%segmentSize:])
	}
	return done, nil
}

func (p *Package) load(segment int64) error {
	if p.plain != nil && p.segment == segment {
		return nil
	}
	p.plain = nil
	size, block := int(min(p.size-segment*segmentSize, segmentSize)), p.cipher.blockSize
	data := p.buffer[:(size+block-1)/block*block]
	if n, err := p.src.ReadAt(data, sizeFieldSize+segment*segmentSize); n < len(data) {
		return damageUnless(err)
	}
	p.cipher.decrypt(data, uint32(segment))
	p.segment, p.plain = segment, data[:size]
	return nil
}

// damageUnless returns the error of a short read, or fault.ErrMalformed if that only says that the stream has ended.
func damageUnless(err error) error {
	if err == nil || errors.Is(err, io.EOF) {
		return fault.ErrMalformed
	}
	return err
}
