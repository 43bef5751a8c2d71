package xls

import (
	"bytes"
	"crypto/fips140"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha1"
	"math/bits"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// defaultPassword is what Excel encrypts a workbook with when only its
// structure is protected. It opens such a workbook without asking.
const defaultPassword = "VelvetSweatshop"

const blockSize = 1024 // bytes of the stream under one RC4 key

// The records that are never encrypted (2.2.10), besides BOF and FilePass.
const (
	recordInterfaceHdr = 0x00E1
	recordRRDHead      = 0x0138
	recordUsrExcl      = 0x0194
	recordFileLock     = 0x0195
	recordRRDInfo      = 0x0196
)

// A cipher decrypts the data of the record at a position, in place.
type cipher func(data []byte, position int64, pad *keystream)

// A keystream is that of the RC4 block which was used last.
type keystream struct {
	block int64
	bytes []byte
}

func (r *records) decrypt() {
	switch r.kind {
	case recordBOF, recordFilePass, recordInterfaceHdr, recordRRDHead, recordUsrExcl, recordFileLock, recordRRDInfo:
		return
	}
	r.plain = r.plain[:0]
	budget.Append(r.budget, &r.plain, r.data...) // a refusal leaves the record empty
	r.cipher(r.plain, r.start+headerSize, &r.pad)
	if r.kind == recordBoundSheet { // its position is in the clear
		copy(r.plain, r.data[:min(len(r.data), 4)])
	}
	r.data = r.plain
}

// defaultCipher returns the cipher that a FilePass record describes, or
// fault.ErrEncrypted unless its password is the default one. The methods are
// those of [MS-OFFCRYPTO] 2.3.5 to 2.3.7.
func defaultCipher(v version, filePass []byte) (cipher, error) {
	var c cipher
	switch {
	case v < biff8:
		c = xorCipher(filePass)
	case len(filePass) < 6:
	case le.Uint16(filePass) == 0:
		c = xorCipher(filePass[2:])
	case fips140.Enforced(): // MD5 and SHA-1 would panic, and RC4 fail
		return nil, fault.ErrCipherRefused
	case le.Uint16(filePass[2:]) == 1:
		c = officeRC4(filePass[6:])
	default:
		c = cryptoAPIRC4(filePass[6:])
	}
	if c == nil {
		return nil, fault.ErrEncrypted
	}
	return c, nil
}

func xorCipher(header []byte) cipher {
	const keyAndVerifier, padding = "\x59\xb3\x0a\x9a", "\xbb" // of the default password
	if !bytes.HasPrefix(header, []byte(keyAndVerifier)) {
		return nil
	}
	key := []byte(defaultPassword + padding)
	for i := range key {
		key[i] = bits.RotateLeft8(key[i]^keyAndVerifier[i%2], 2)
	}
	return func(data []byte, position int64, _ *keystream) {
		first := int((position + int64(len(data))) % int64(len(key)))
		for i := range data {
			data[i] = bits.RotateLeft8(data[i], 3) ^ key[(first+i)%len(key)]
		}
	}
}

const (
	saltSize     = 16
	verifierSize = 16
	fortyBits    = 5
)

func officeRC4(header []byte) cipher {
	if len(header) < saltSize+verifierSize+md5.Size {
		return nil
	}
	hash := func(p []byte) []byte {
		sum := md5.Sum(p)
		return sum[:]
	}
	base := hash(bytes.Repeat(slices.Concat(hash(passwordUnits())[:fortyBits], header[:saltSize]), 16))[:fortyBits:fortyBits]
	key := func(block uint32) []byte { return hash(le.AppendUint32(base, block)) }
	return verified(key, hash, header[saltSize:][:verifierSize+md5.Size])
}

func cryptoAPIRC4(info []byte) cipher {
	const headerStart, keySizeField = 8, 16
	const verifierFields = 4 + saltSize + verifierSize + 4 + sha1.Size
	if len(info) < headerStart+keySizeField+4+verifierFields || le.Uint32(info[4:]) > uint32(len(info)-headerStart-verifierFields) {
		return nil
	}
	keySize := min(max(le.Uint32(info[headerStart+keySizeField:])/8, fortyBits), 16)
	fields := info[headerStart+le.Uint32(info[4:]):]
	salt, verifier, verifierHash := fields[4:][:saltSize], fields[4+saltSize:][:verifierSize], fields[verifierFields-sha1.Size:verifierFields]
	hash := func(p []byte) []byte {
		sum := sha1.Sum(p)
		return sum[:]
	}
	base := hash(slices.Concat(salt, passwordUnits()))
	key := func(block uint32) []byte {
		key := hash(le.AppendUint32(base, block))
		if keySize == fortyBits {
			clear(key[fortyBits:])
			return key[:16]
		}
		return key[:keySize]
	}
	return verified(key, hash, slices.Concat(verifier, verifierHash))
}

// verified returns the RC4 cipher with a key for each block, if it decrypts
// check to a verifier and its hash.
func verified(key func(block uint32) []byte, hash func([]byte) []byte, check []byte) cipher {
	decrypt := func(data []byte, position int64, pad *keystream) {
		for i := range data {
			at := position + int64(i)
			if block := at / blockSize; pad.bytes == nil || pad.block != block {
				pad.block, pad.bytes = block, append(pad.bytes[:0], make([]byte, blockSize)...)
				if c, err := rc4.NewCipher(key(uint32(block))); err == nil {
					c.XORKeyStream(pad.bytes, pad.bytes)
				}
			}
			data[i] ^= pad.bytes[at%blockSize]
		}
	}
	check = bytes.Clone(check)
	decrypt(check, 0, new(keystream))
	if !bytes.Equal(hash(check[:verifierSize]), check[verifierSize:]) {
		return nil
	}
	return decrypt
}

func passwordUnits() []byte {
	var units []byte
	for _, c := range []byte(defaultPassword) {
		units = append(units, c, 0)
	}
	return units
}
