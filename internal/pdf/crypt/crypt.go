// Package crypt opens files of the standard security handler whose user
// password is empty (ISO 32000-2, 7.6). The format prescribes MD5 and RC4.
package crypt

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/fips140"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/binary"
	"slices"
)

// A Method is the cipher of a crypt filter.
type Method uint8

// The methods.
const (
	None Method = iota
	RC4
	AES128
	AES256
)

// Params are the entries of an encryption dictionary, and the file's first ID.
type Params struct {
	Revision, KeyBytes int
	O, U, UE, ID       []byte
	Permissions        uint32
	ClearMetadata      bool
}

const (
	padding = "\x28\xBF\x4E\x5E\x4E\x75\x8A\x41\x64\x00\x4E\x56\xFF\xFA\x01\x08" +
		"\x2E\x2E\x00\xB6\xD0\x68\x3E\x80\x2F\x0C\xA9\xFE\x64\x53\x69\x7A"
	hashBytes    = 32
	saltBytes    = 8
	minKeyBytes  = 5
	md5Rounds    = 50
	rc4Rounds    = 20
	minAESRounds = 64

	firstSHARevision = 5
)

// A Key is a file's encryption key.
type Key []byte

// Refused reports whether decrypting by method takes MD5 or RC4 in a program that
// runs with GODEBUG=fips140=only, where they panic or fail.
func Refused(revision int, method Method) bool {
	return fips140.Enforced() && method != None && (revision < firstSHARevision || method != AES256)
}

// Open returns the key of the empty password, or nil if another is needed or its hash is refused.
func Open(p Params) Key {
	switch p.Revision {
	case 2, 3, 4:
		if !fips140.Enforced() {
			return openMD5(p)
		}
	case 5, 6:
		return openSHA(p)
	}
	return nil
}

// openMD5 follows algorithms 2, 4 and 5.
func openMD5(p Params) Key {
	if len(p.O) < hashBytes || len(p.U) < md5.Size {
		return nil
	}
	seed := slices.Concat([]byte(padding), p.O[:hashBytes], binary.LittleEndian.AppendUint32(nil, p.Permissions), p.ID)
	if p.Revision >= 4 && p.ClearMetadata {
		seed = append(seed, 0xFF, 0xFF, 0xFF, 0xFF)
	}
	sum := md5.Sum(seed)
	key, check, rounds := sum[:minKeyBytes], []byte(padding), 1
	if p.Revision >= 3 {
		key = sum[:min(max(p.KeyBytes, minKeyBytes), md5.Size)]
		for range md5Rounds {
			sum = md5.Sum(key)
		}
		identity := md5.Sum(append(check, p.ID...))
		check, rounds = identity[:], rc4Rounds
	}
	roundKey := make([]byte, len(key))
	for round := range rounds {
		for i := range key {
			roundKey[i] = key[i] ^ byte(round)
		}
		check = decryptRC4(check, roundKey, check)
	}
	if !bytes.Equal(check[:md5.Size], p.U[:md5.Size]) {
		return nil
	}
	return key
}

// openSHA follows algorithm 2.A.
func openSHA(p Params) Key {
	if len(p.U) < hashBytes+2*saltBytes || len(p.UE) < hashBytes {
		return nil
	}
	validationSalt, keySalt := p.U[hashBytes:][:saltBytes], p.U[hashBytes+saltBytes:][:saltBytes]
	if !bytes.Equal(hashSalt(validationSalt, p.Revision), p.U[:hashBytes]) {
		return nil
	}
	return decryptCBC(make([]byte, hashBytes), hashSalt(keySalt, p.Revision), make([]byte, aes.BlockSize), p.UE[:hashBytes])
}

// hashSalt follows algorithm 2.B, which ends within 288 rounds.
func hashSalt(salt []byte, revision int) []byte {
	first := sha256.Sum256(salt)
	key := first[:]
	for round := 1; revision >= 6; round++ {
		block, err := aes.NewCipher(key[:aes.BlockSize])
		if err != nil {
			return nil
		}
		data := bytes.Repeat(key, 64)
		cipher.NewCBCEncrypter(block, key[aes.BlockSize:2*aes.BlockSize]).CryptBlocks(data, data)
		key = nextHash(data)
		if round >= minAESRounds && int(data[len(data)-1]) <= round-32 {
			break
		}
	}
	return key[:hashBytes]
}

func nextHash(data []byte) []byte {
	choice := 0
	for _, c := range data[:aes.BlockSize] {
		choice += int(c)
	}
	switch choice % 3 {
	case 0:
		sum := sha256.Sum256(data)
		return sum[:]
	case 1:
		sum := sha512.Sum384(data)
		return sum[:]
	}
	sum := sha512.Sum512(data)
	return sum[:]
}

// Decrypt returns the plain form of a string or stream of the given object.
// It writes into dst, which has the capacity for data and does not overlap it.
func (k Key) Decrypt(dst []byte, method Method, num uint32, gen uint16, data []byte) []byte {
	if method == None {
		return data
	}
	key := []byte(k)
	if method != AES256 {
		seed := append(slices.Clone(key), byte(num), byte(num>>8), byte(num>>16), byte(gen), byte(gen>>8))
		length := min(len(seed), md5.Size)
		if method == AES128 {
			seed = append(seed, "sAlT"...)
		}
		sum := md5.Sum(seed)
		key = sum[:length]
	}
	if method == RC4 {
		return decryptRC4(dst, key, data)
	}
	if len(data) < 2*aes.BlockSize {
		return nil
	}
	plain := decryptCBC(dst, key, data[:aes.BlockSize], data[aes.BlockSize:len(data)-len(data)%aes.BlockSize])
	if len(plain) > 0 && plain[len(plain)-1] <= aes.BlockSize {
		plain = plain[:len(plain)-int(plain[len(plain)-1])]
	}
	return plain
}

func decryptRC4(dst, key, data []byte) []byte {
	stream, err := rc4.NewCipher(key)
	if err != nil {
		return nil
	}
	plain := dst[:len(data)]
	stream.XORKeyStream(plain, data)
	return plain
}

func decryptCBC(dst, key, iv, data []byte) []byte {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil
	}
	plain := dst[:len(data)]
	cipher.NewCBCDecrypter(block, iv).CryptBlocks(plain, data)
	return plain
}
