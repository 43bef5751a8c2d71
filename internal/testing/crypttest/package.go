// Package crypttest encrypts Office files for tests, by [MS-OFFCRYPTO] and with
// none of the code that decrypts them. Its salts are fixed, so it protects nothing.
package crypttest

import (
	"bytes"
	"cmp"
	"crypto/aes"
	"crypto/cipher"
	"crypto/des"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash"
	"strings"
	"unicode/utf16"
)

const salt, verifier = "0123456789abcdef", "fedcba9876543210"

var le = binary.LittleEndian

var hashes = map[string]func() hash.Hash{"MD5": md5.New, "SHA1": sha1.New, "SHA256": sha256.New, "SHA384": sha512.New384, "SHA512": sha512.New}

func digest(name, s string) string {
	h := hashes[name]()
	h.Write([]byte(s))
	return string(h.Sum(nil))
}

func uint32s(values ...int) string {
	var p []byte
	for _, v := range values {
		p = le.AppendUint32(p, uint32(v))
	}
	return string(p)
}

func wide(s string) string {
	var p []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		p = le.AppendUint16(p, unit)
	}
	return string(p)
}

func stretch(hashName, password string, rounds int) string {
	link := digest(hashName, salt+wide(password))
	for round := range rounds {
		link = digest(hashName, uint32s(round)+link)
	}
	return link
}

func padded(s string, blockSize int) []byte {
	return append([]byte(s), make([]byte, (blockSize-len(s)%blockSize)%blockSize)...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("crypttest: " + err.Error())
	}
	return value
}

// cryptoAPIHeader returns a header with the verifier and its hash, which check holds encrypted.
func cryptoAPIHeader(flags, algorithm, keyBits int, check string) string {
	header := uint32s(flags, 0, algorithm, 0x8004, keyBits, 1, 0, 0) + wide("Provider\x00")
	return uint32s(4|2<<16, flags, len(header)) + header + uint32s(len(salt)) + salt + check[:len(verifier)] + uint32s(sha1.Size) + check[len(verifier):]
}

// A Method encrypts an Office Open XML package into the streams EncryptionInfo and EncryptedPackage.
type Method interface {
	Encrypt(plain, password string) (info, content string)
}

// Standard is the Method of Office 2007.
type Standard struct{ KeyBits int }

// Encrypt implements Method.
func (s Standard) Encrypt(plain, password string) (info, content string) {
	final, key := digest("SHA1", stretch("SHA1", password, 50000)+uint32s(0)), ""
	for _, pad := range []byte{0x36, 0x5C} {
		mixed := bytes.Repeat([]byte{pad}, 64)
		for i := range len(final) {
			mixed[i] ^= final[i]
		}
		key += digest("SHA1", string(mixed))
	}
	block := must(aes.NewCipher([]byte(key[:s.KeyBits/8])))
	encrypt := func(s string) string {
		data := padded(s, aes.BlockSize)
		for i := 0; i < len(data); i += aes.BlockSize {
			block.Encrypt(data[i:], data[i:])
		}
		return string(data)
	}
	return cryptoAPIHeader(0x24, 0x660C+s.KeyBits/64, s.KeyBits, encrypt(verifier+digest("SHA1", verifier))), uint32s(len(plain), 0) + encrypt(plain)
}

// Agile is the Method of Office 2010 and later. Its zero value has the algorithms that Office writes, and no rounds.
type Agile struct {
	Cipher, Chaining, Hash string
	KeyBits, SpinCount     int
}

// Encrypt implements Method. It leaves out the HMAC.
func (a Agile) Encrypt(plain, password string) (info, content string) {
	const dataSalt, segmentSize = "salt of the data", 4096
	a = Agile{cmp.Or(a.Cipher, "AES"), cmp.Or(a.Chaining, "CBC"), cmp.Or(a.Hash, "SHA512"), cmp.Or(a.KeyBits, 256), a.SpinCount}
	const key = "the key with which it is written"
	var segments strings.Builder
	for i := 0; i < len(plain); i += segmentSize {
		segments.WriteString(a.encrypt(key, digest(a.Hash, dataSalt+uint32s(i/segmentSize)), plain[i:min(i+segmentSize, len(plain))]))
	}
	encode := func(s string) string { return base64.StdEncoding.EncodeToString([]byte(s)) }
	stretched := stretch(a.Hash, password, a.SpinCount)
	seal := func(blockKey, value string) string {
		return encode(a.encrypt(digest(a.Hash, stretched+blockKey), salt, value))
	}
	suite := fmt.Sprintf(`saltSize="16" blockSize="%d" keyBits="%d" hashSize="%d" cipherAlgorithm="%s" cipherChaining="ChainingMode%s" hashAlgorithm="%s"`,
		a.block(key).BlockSize(), a.KeyBits, len(stretched), a.Cipher, a.Chaining, a.Hash)
	const space = "http://schemas.microsoft.com/office/2006/"
	info = fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>`+
		`<encryption xmlns="%[1]sencryption" xmlns:p="%[1]skeyEncryptor/password"><keyData %[2]s saltValue="%[3]s"/>`+
		`<keyEncryptors><keyEncryptor uri="%[1]skeyEncryptor/password"><p:encryptedKey spinCount="%[4]d" %[2]s saltValue="%[5]s" `+
		`encryptedVerifierHashInput="%[6]s" encryptedVerifierHashValue="%[7]s" encryptedKeyValue="%[8]s"/></keyEncryptor></keyEncryptors></encryption>`,
		space, suite, encode(dataSalt), a.SpinCount, encode(salt),
		seal("\xfe\xa7\xd2\x76\x3b\x4b\x9e\x79", verifier),
		seal("\xd7\xaa\x0f\x6d\x30\x61\x34\x4e", digest(a.Hash, verifier)),
		seal("\x14\x6e\x0b\xe7\xab\xac\xd0\xd6", key[:a.KeyBits/8]))
	return uint32s(4|4<<16, 0x40) + info, uint32s(len(plain), 0) + segments.String()
}

func (a Agile) block(key string) cipher.Block {
	fitted := []byte(key + strings.Repeat("\x36", 32))[:a.KeyBits/8]
	switch a.Cipher {
	case "DES":
		return must(des.NewCipher(fitted))
	case "3DES", "3DES_112":
		return must(des.NewTripleDESCipher(bytes.Repeat(fitted, 2)[:3*des.BlockSize]))
	}
	return must(aes.NewCipher(fitted))
}

func (a Agile) encrypt(key, iv, plain string) string {
	block := a.block(key)
	size := block.BlockSize()
	data, history := padded(plain, size), []byte(iv[:size])
	if a.Chaining == "CBC" {
		cipher.NewCBCEncrypter(block, history).CryptBlocks(data, data)
		return string(data)
	}
	pad := make([]byte, size)
	for i, c := range data {
		block.Encrypt(pad, history[i:])
		history = append(history, c^pad[0])
	}
	return string(history[size:])
}
