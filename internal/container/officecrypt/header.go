package officecrypt

import (
	"bytes"
	"hash"
	"slices"
)

const (
	versionSize  = 4 // of the two numbers that start every header
	saltSize     = 16
	verifierSize = 16
)

// Values of AlgID.
const (
	algRC4    = 0x6801
	algAES128 = 0x660E
	algAES256 = 0x6610
)

// A cryptoAPIHeader is what standard encryption and RC4 CryptoAPI both start
// with: an EncryptionHeader and an EncryptionVerifier (2.3.2 and 2.3.3).
type cryptoAPIHeader struct {
	algorithm, keyBits uint32
	salt               []byte
	check              []byte // the verifier and then its hash, encrypted
}

// parseCryptoAPI reads a header whose cipher makes hashSize bytes of the verifier's hash.
func parseCryptoAPI(info []byte, hashSize int) (cryptoAPIHeader, bool) {
	const headerSizeAt, headerAt = 8, 12
	const algIDAt, keySizeAt = 8, 16
	const saltAt, verifierAt, hashAt = 4, 4 + saltSize, 4 + saltSize + verifierSize + 4
	if len(info) < headerAt {
		return cryptoAPIHeader{}, false
	}
	size, header := int64(le.Uint32(info[headerSizeAt:])), info[headerAt:]
	if size < keySizeAt+4 || size > int64(len(header)-hashAt-hashSize) {
		return cryptoAPIHeader{}, false
	}
	verifier := header[size:]
	return cryptoAPIHeader{
		algorithm: le.Uint32(header[algIDAt:]),
		keyBits:   le.Uint32(header[keySizeAt:]),
		salt:      verifier[saltAt:verifierAt],
		check:     slices.Concat(verifier[verifierAt:][:verifierSize], verifier[hashAt:][:hashSize]),
	}, true
}

// verifies reports whether check, once decrypted, is a verifier and its hash.
func verifies(h hash.Hash, check []byte) bool {
	return bytes.HasPrefix(check[verifierSize:], sum(h, check[:verifierSize]))
}
