// Package crypt opens files of the standard security handler (ISO 32000-2,
// 7.6). The format prescribes MD5 and RC4.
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

	"github.com/docread/docread/internal/format/budget"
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
	O, U, OE, UE, ID   []byte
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

	// FirstSHARevision is the first whose keys take no MD5.
	FirstSHARevision = 5
)

// A Key is a file's encryption key.
type Key []byte

// Refused reports whether decrypting by method takes MD5 or RC4 in a program that
// runs with GODEBUG=fips140=only, where they panic or fail.
func Refused(revision int, method Method) bool {
	return fips140.Enforced() && method != None && (revision < FirstSHARevision || method != AES256)
}

// Open returns the key that password gives as the user's or the owner's, or else
// that of the empty password. It is nil if another is needed, its hash is refused or b has stopped.
func Open(p Params, password string, b *budget.Budget) Key {
	for _, spelling := range Spellings(password) {
		for _, owner := range []bool{false, true} {
			if key := open(p, spelling, owner, b); key != nil {
				return key
			}
		}
	}
	return nil
}

func open(p Params, password string, owner bool, b *budget.Budget) Key {
	const md5Work = 32 << 10
	switch {
	case p.Revision == 5, p.Revision == 6:
		return openSHA(p, []byte(password), owner, b)
	case p.Revision < 2, p.Revision > 6, fips140.Enforced():
		return nil
	case len(p.O) < hashBytes, len(p.U) < md5.Size, !b.Work(md5Work + len(p.ID)):
		return nil
	}
	padded := []byte(password + padding)[:len(padding)]
	if owner {
		padded = userPassword(p, padded)
	}
	return openMD5(p, padded)
}

// keyLength is the bytes of a key before revision 5.
func (p Params) keyLength() int {
	if p.Revision == 2 {
		return minKeyBytes
	}
	return min(max(p.KeyBytes, minKeyBytes), md5.Size)
}

// userPassword follows algorithm 7: the owner's password decrypts the user's. Both are padded.
func userPassword(p Params, owners []byte) []byte {
	sum := md5.Sum(owners)
	for round := 0; p.Revision >= 3 && round < md5Rounds; round++ {
		sum = md5.Sum(sum[:])
	}
	return scramble(sum[:p.keyLength()], slices.Clone(p.O[:hashBytes]), p.Revision)
}

// scramble applies the rounds of RC4 to data in place. Each is an XOR, so it is its own inverse.
func scramble(key, data []byte, revision int) []byte {
	rounds := rc4Rounds
	if revision == 2 {
		rounds = 1
	}
	roundKey := make([]byte, len(key))
	for round := range rounds {
		for i := range key {
			roundKey[i] = key[i] ^ byte(round)
		}
		data = decryptRC4(data, roundKey, data)
	}
	return data
}

// openMD5 follows algorithms 2, 4 and 5.
func openMD5(p Params, padded []byte) Key {
	seed := slices.Concat(padded, p.O[:hashBytes], binary.LittleEndian.AppendUint32(nil, p.Permissions), p.ID)
	if p.Revision >= 4 && p.ClearMetadata {
		seed = append(seed, 0xFF, 0xFF, 0xFF, 0xFF)
	}
	sum := md5.Sum(seed)
	key, check := sum[:p.keyLength()], []byte(padding)
	if p.Revision >= 3 {
		for range md5Rounds {
			sum = md5.Sum(key)
		}
		identity := md5.Sum(append(check, p.ID...))
		check = identity[:]
	}
	if !bytes.Equal(scramble(key, check, p.Revision)[:md5.Size], p.U[:md5.Size]) {
		return nil
	}
	return key
}

// openSHA follows algorithm 2.A.
func openSHA(p Params, password []byte, owner bool, b *budget.Budget) Key {
	const entryBytes = hashBytes + 2*saltBytes
	entry, wrappedKey, user := p.U, p.UE, []byte(nil)
	if owner {
		entry, wrappedKey, user = p.O, p.OE, p.U[:min(len(p.U), entryBytes)]
	}
	if len(entry) < entryBytes || len(wrappedKey) < hashBytes {
		return nil
	}
	validationSalt, keySalt := entry[hashBytes:][:saltBytes], entry[hashBytes+saltBytes:][:saltBytes]
	if !bytes.Equal(hashPassword(password, validationSalt, user, p.Revision, b), entry[:hashBytes]) {
		return nil
	}
	wrapping := hashPassword(password, keySalt, user, p.Revision, b)
	return decryptCBC(make([]byte, hashBytes), wrapping, make([]byte, aes.BlockSize), wrappedKey[:hashBytes])
}

// hashPassword follows algorithm 2.B, which ends within 288 rounds.
func hashPassword(password, salt, user []byte, revision int, b *budget.Budget) []byte {
	first := sha256.Sum256(slices.Concat(password, salt, user))
	key := first[:]
	for round := 1; revision >= 6; round++ {
		data := bytes.Repeat(slices.Concat(password, key, user), 64)
		block, err := aes.NewCipher(key[:aes.BlockSize])
		if err != nil || !b.Work(len(data)) {
			return nil
		}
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
