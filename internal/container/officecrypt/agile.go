package officecrypt

import (
	"bytes"
	"cmp"
	"crypto/cipher"
	"encoding/base64"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/xmlguard"
)

// The block keys, which make three keys of one password (2.3.4.13).
const (
	verifierInputKey = "\xfe\xa7\xd2\x76\x3b\x4b\x9e\x79"
	verifierHashKey  = "\xd7\xaa\x0f\x6d\x30\x61\x34\x4e"
	keyValueKey      = "\x14\x6e\x0b\xe7\xab\xac\xd0\xd6"
)

// agile is the encryption of Office 2010 and later (2.3.4.10). The password
// encrypts the key of the package, and each has a suite of its own.
type agile struct {
	data, password suite
	spinCount      int
	// These are encrypted.
	verifierInput, verifierHash, keyValue []byte
}

// parseAgile reads the XML as far as the password's key. One for a certificate has no spinCount.
func parseAgile(b *budget.Budget, descriptor []byte) (method, error) {
	x := xmlguard.NewScanner(bytes.NewReader(descriptor))
	defer x.Close()
	var data suite
	dataErr := errMethod
	for b.Work(budget.Step) && x.Next() {
		switch {
		case x.Kind() != xmlguard.Start:
		case string(x.Name()) == "keyData":
			data, dataErr = parseSuite(x)
		case string(x.Name()) == "encryptedKey" && x.Attr("spinCount") != nil:
			if dataErr != nil {
				return nil, dataErr
			}
			return parsePasswordKey(x, data)
		}
	}
	return nil, cmp.Or(b.Err(), errMethod)
}

func parsePasswordKey(x *xmlguard.Scanner, data suite) (method, error) {
	password, err := parseSuite(x)
	if err != nil {
		return nil, err
	}
	a := &agile{
		data: data, password: password,
		spinCount:     xmlpart.Int(x.Attr("spinCount"), -1),
		verifierInput: binaryAttr(x, "encryptedVerifierHashInput"),
		verifierHash:  binaryAttr(x, "encryptedVerifierHashValue"),
		keyValue:      binaryAttr(x, "encryptedKeyValue"),
	}
	fills := func(value []byte, size int) bool { return len(value) >= size && len(value)%password.blockSize == 0 }
	if a.spinCount < 0 || !fills(a.verifierInput, len(password.salt)) || !fills(a.verifierHash, password.hash.Size()) || !fills(a.keyValue, data.keySize) {
		return nil, errMethod
	}
	return a, nil
}

// binaryAttr returns the bytes of an attribute in base 64, or nil.
func binaryAttr(x *xmlguard.Scanner, name string) []byte {
	// The salt is hashed again for each segment. Office writes 16 bytes, and no other value passes 64.
	const maxLength = 1024
	encoded := x.Attr(name)
	if len(encoded) > maxLength {
		return nil
	}
	value, err := base64.StdEncoding.AppendDecode(nil, encoded)
	if err != nil {
		return nil
	}
	return value
}

func (a *agile) rounds() int { return a.spinCount }

func (a *agile) unlock(b *budget.Budget, password []byte) *segmentCipher {
	s := &a.password
	stretched := stretch(b, s.hash, s.salt, password, a.spinCount)
	if stretched == nil {
		return nil
	}
	open := func(value []byte, blockKey string) []byte {
		plain := bytes.Clone(value)
		if block, err := s.newBlock(fit(sum(s.hash, stretched, []byte(blockKey)), s.keySize)); err == nil {
			s.decrypt(b, block, s.salt, plain)
		}
		return plain
	}
	verifier := open(a.verifierInput, verifierInputKey)[:len(s.salt)]
	if !bytes.HasPrefix(open(a.verifierHash, verifierHashKey), sum(s.hash, verifier)) {
		return nil
	}
	block, err := a.data.newBlock(open(a.keyValue, keyValueKey)[:a.data.keySize])
	if err != nil {
		return nil
	}
	return a.data.segments(b, block)
}

// segments returns the cipher of the package, whose segments each start a chain (2.3.4.15).
func (s *suite) segments(b *budget.Budget, block cipher.Block) *segmentCipher {
	return &segmentCipher{s.blockSize, func(data []byte, segment uint32) {
		s.decrypt(b, block, sum(s.hash, s.salt, le.AppendUint32(nil, segment)), data)
	}}
}
