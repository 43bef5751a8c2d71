package extracttest

import (
	"bytes"
	"compress/flate"
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha1" //nolint:gosec // the format prescribes it
	"crypto/sha256"
	"encoding/base64"
	"fmt"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/blowfish" //nolint:staticcheck // OpenDocument 1.1 knows no other cipher
)

// An ODFCipher is a way to encrypt an OpenDocument package.
type ODFCipher int

// The ways, from the oldest.
const (
	ODFBlowfish     ODFCipher = iota // each part, as in OpenDocument 1.1
	ODFAES                           // each part with AES-CBC, as in OpenDocument 1.2
	ODFWholePackage                  // with AES-GCM and Argon2id, as by LibreOffice 24.8
)

// WithPassword builds the document as a package that the password opens. Its
// keys are cheap to derive and its salts are fixed, so it protects nothing.
func (d ODF) WithPassword(password string, how ODFCipher) []byte {
	members := d.members()
	if how == ODFWholePackage {
		members = []Part{{"encrypted-package", string(d.Zip())}}
	}
	var entries []odfEntry
	for _, member := range members {
		entries = append(entries, odfEncrypt(member, []byte(password), how))
	}
	return d.packEntries(entries)
}

func odfEncrypt(member Part, password []byte, how ODFCipher) odfEntry {
	var deflated bytes.Buffer
	w, _ := flate.NewWriter(&deflated, flate.BestSpeed) // the level is valid, and a buffer takes all
	_, _ = w.Write([]byte(member.Body))
	_ = w.Close()
	encrypt := [...]func(data, password []byte) ([]byte, string){odfBlowfish, odfAES, odfGCM}[how]
	data, encryption := encrypt(deflated.Bytes(), password)
	return odfEntry{Part{member.Name, string(data)}, len(member.Body), encryption}
}

const (
	odfSalt   = "sixteen bytes..." // also the start of each vector
	odfRounds = 16
	odfPBKDF2 = `manifest:key-derivation-name="PBKDF2" manifest:iteration-count="16"`
	odfSHA256 = `<manifest:start-key-generation manifest:start-key-generation-name="http://www.w3.org/2000/09/xmldsig#sha256"/>`
)

// The functions below ignore the errors that only a key of a wrong size gives.

func odfBlowfish(data, password []byte) (encrypted []byte, encryption string) {
	start, sum := sha1.Sum(password), sha1.Sum(data[:min(len(data), 1024)]) //nolint:gosec // as above
	key, _ := pbkdf2.Key(sha1.New, string(start[:]), []byte(odfSalt), odfRounds, 16)
	block, _ := blowfish.NewCipher(key)
	vector := []byte(odfSalt[:blowfish.BlockSize])
	cipher.NewCFBEncrypter(block, vector).XORKeyStream(data, data) //nolint:staticcheck // the format prescribes it
	return data, odfEncryption(odfChecksum("SHA1/1K", sum[:]), "Blowfish CFB", vector, "", odfPBKDF2)
}

func odfAES(data, password []byte) (encrypted []byte, encryption string) {
	start, sum := sha256.Sum256(password), sha256.Sum256(data[:min(len(data), 1024)])
	key, _ := pbkdf2.Key(sha1.New, string(start[:]), []byte(odfSalt), odfRounds, 32)
	block, _ := aes.NewCipher(key)
	padding := aes.BlockSize - len(data)%aes.BlockSize
	data = append(data, bytes.Repeat([]byte{byte(padding)}, padding)...)
	cipher.NewCBCEncrypter(block, []byte(odfSalt)).CryptBlocks(data, data)
	return data, odfEncryption(odfChecksum(odfNamespace+"manifest:1.0#sha256-1k", sum[:]),
		"http://www.w3.org/2001/04/xmlenc#aes256-cbc", []byte(odfSalt), odfSHA256, odfPBKDF2+` manifest:key-size="32"`)
}

func odfGCM(data, password []byte) (encrypted []byte, encryption string) {
	const derivation = `manifest:key-derivation-name="urn:org:documentfoundation:names:experimental:office:manifest:argon2id"` +
		` xmlns:loext="urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0"` +
		` loext:argon2-iterations="1" loext:argon2-memory="64" loext:argon2-lanes="4" manifest:key-size="32"`
	start := sha256.Sum256(password)
	block, _ := aes.NewCipher(argon2.IDKey(start[:], []byte(odfSalt), 1, 64, 4, 32))
	gcm, _ := cipher.NewGCM(block)
	nonce := []byte(odfSalt[:gcm.NonceSize()])
	return gcm.Seal(bytes.Clone(nonce), nonce, data, nil), odfEncryption("", "http://www.w3.org/2009/xmlenc11#aes256-gcm", nonce, odfSHA256, derivation)
}

func odfChecksum(kind string, sum []byte) string {
	return fmt.Sprintf(` manifest:checksum-type=%q manifest:checksum=%q`, kind, base64.StdEncoding.EncodeToString(sum))
}

func odfEncryption(checksum, algorithm string, vector []byte, startKey, derivation string) string {
	return fmt.Sprintf(`<manifest:encryption-data%s><manifest:algorithm manifest:algorithm-name=%q manifest:initialisation-vector=%q/>`+
		`%s<manifest:key-derivation %s manifest:salt=%q/></manifest:encryption-data>`,
		checksum, algorithm, base64.StdEncoding.EncodeToString(vector), startKey, derivation, base64.StdEncoding.EncodeToString([]byte(odfSalt)))
}
