package officecrypt

import (
	"bytes"
	"crypto/aes"
	"crypto/fips140"
	"crypto/sha1"
	"crypto/subtle"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// standard is the encryption of Office 2007: AES without chaining (2.3.4.5).
type standard struct{ cryptoAPIHeader }

func parseStandard(info []byte) (method, error) {
	const paddedHashSize = 2 * aes.BlockSize
	header, ok := parseCryptoAPI(info, paddedHashSize)
	isAES := header.algorithm == 0 || header.algorithm >= algAES128 && header.algorithm <= algAES256
	switch {
	case !ok || !isAES || !slices.Contains(aesKeyBits, int(header.keyBits)):
		return nil, errMethod
	case fips140.Enforced(): // SHA-1 would panic
		return nil, fault.ErrCipherRefused
	}
	return standard{header}, nil
}

var aesKeyBits = []int{128, 192, 256}

func (standard) rounds() int { return 50_000 }

func (s standard) unlock(b *budget.Budget, password []byte) *segmentCipher {
	const innerPad, outerPad = 0x36, 0x5C
	h := sha1.New()
	stretched := stretch(b, h, s.salt, password, s.rounds())
	if stretched == nil {
		return nil
	}
	final := sum(h, stretched, le.AppendUint32(nil, 0))
	var key []byte
	for _, pad := range []byte{innerPad, outerPad} {
		padded := bytes.Repeat([]byte{pad}, sha1.BlockSize)
		subtle.XORBytes(padded, padded, final)
		key = append(key, sum(h, padded)...)
	}
	block, err := aes.NewCipher(key[:s.keyBits/8])
	if err != nil {
		return nil
	}
	decrypt := func(data []byte, _ uint32) {
		for piece := range slices.Chunk(data, aes.BlockSize) {
			block.Decrypt(piece, piece)
		}
	}
	check := bytes.Clone(s.check)
	decrypt(check, 0)
	if !verifies(h, check) {
		return nil
	}
	return &segmentCipher{aes.BlockSize, decrypt}
}
