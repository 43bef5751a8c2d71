package odf

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/fips140"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"golang.org/x/crypto/blowfish" //nolint:staticcheck // OpenDocument 1.1 knows no other cipher

	"github.com/docread/docread/internal/container/zippart"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// unlock returns the parts of a package as the caller's password opens them.
func unlock(env *format.Env, archive *zipguard.Archive) (parts, error) {
	var whole *zipguard.File
	if archive.Find(contentPart) == nil {
		whole = archive.Find(sealedPart)
	}
	if whole == nil && (env.Password == "" || !isEncrypted(archive)) {
		return parts{archive: archive}, nil
	}
	switch {
	case env.Password == "", env.Options.Style == text.StyleSource: // which would show the parts as they are stored
		return parts{}, fault.ErrEncrypted
	case fips140.Enforced(): // it allows neither SHA-1 nor Argon2
		return parts{}, fault.ErrCipherRefused
	}
	seals, err := readSeals(env.Budget, archive)
	if err != nil {
		return parts{}, err
	}
	k := &keys{budget: env.Budget, password: env.Password, seals: seals}
	if whole == nil {
		return parts{archive: archive, keys: k}, nil
	}
	inner, err := k.openPackage(whole)
	return parts{archive: inner}, err
}

// isEncrypted searches the manifest without parsing it, because old ones carry a doctype.
func isEncrypted(archive *zipguard.Archive) bool {
	return zippart.Peek(archive.Find(manifestPart), maxManifestBytes, func(manifest []byte) bool {
		return bytes.Contains(manifest, []byte("encryption-data"))
	})
}

// openPackage opens the package that one encrypted part holds.
func (k *keys) openPackage(part *zipguard.File) (*zipguard.Archive, error) {
	s := k.sealOf(part)
	if s == nil {
		return nil, errScheme
	}
	content, err := k.open(part, s)
	if err != nil {
		return nil, err
	}
	defer content.Close()
	if s.size > k.budget.UnpackedLeft() {
		return nil, zipguard.ErrSize
	}
	file, err := readWhole(k.budget, content, s.size)
	if err != nil {
		return nil, err
	}
	limits := zipguard.Limits{MaxEntries: k.budget.EntriesLeft(), MaxUncompressedBytes: k.budget.UnpackedLeft()}
	return zipguard.Open(k.budget.Context(), bytes.NewReader(file), s.size, limits)
}

// readWhole returns the content of src, which must have the given size.
func readWhole(b *budget.Budget, src io.Reader, size int64) ([]byte, error) {
	data, ok := budget.Make[byte](b, size+1) // with room to meet the end
	if !ok {
		return nil, b.Err()
	}
	n, err := io.ReadFull(src, data)
	if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if int64(n) != size {
		return nil, errDamaged
	}
	return data[:n], nil
}

// A decrypted is the content of an encrypted part.
type decrypted struct {
	io.Reader
	budget.Link
	memory *budget.Budget
}

func (d *decrypted) Close() error {
	d.memory.ReleaseAll()
	return nil
}

const inflaterBytes = 80 << 10

func (k *keys) open(part *zipguard.File, s *seal) (io.ReadCloser, error) {
	memory := k.budget.Scope()
	data, err := k.decrypt(memory, part, s)
	if err == nil && !memory.Hold(inflaterBytes) {
		err = memory.Err()
	}
	if err != nil {
		memory.ReleaseAll()
		return nil, err
	}
	// Parts are deflated before they are encrypted. No deflated data starts like a zip.
	var content io.Reader = bytes.NewReader(data)
	if !bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		content = malformed{flate.NewReader(k.budget.Reader(content))}
	}
	return &decrypted{format.Unpacked(k.budget, content), k.budget.Link(), memory}, nil
}

func (k *keys) decrypt(memory *budget.Budget, part *zipguard.File, s *seal) ([]byte, error) {
	stored, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	key, err := k.derive(s)
	if err != nil {
		return nil, err
	}
	data, err := readWhole(memory, stored, part.Size)
	if err != nil {
		return nil, err
	}
	switch {
	case strings.HasPrefix(s.cipher, "blowfish"):
		data, err = k.blowfishCFB(key, s, data)
	case strings.HasPrefix(s.cipher, "aes") && strings.HasSuffix(s.cipher, "-cbc"):
		data, err = k.aesCBC(key, s, data)
	case strings.HasPrefix(s.cipher, "aes") && strings.HasSuffix(s.cipher, "-gcm"):
		data, err = aesGCM(key, s, data)
	default:
		err = errScheme
	}
	if errors.Is(err, fault.ErrWrongPassword) && k.verified {
		err = errDamaged
	}
	k.verified = k.verified || err == nil
	return data, err
}

// inSteps decrypts data in place, and looks at the budget in between.
func (k *keys) inSteps(data []byte, decrypt func(dst, src []byte)) {
	const step = 64 << 10 // a multiple of every block size
	for piece := range slices.Chunk(data, step) {
		if !k.budget.Work(len(piece)) {
			return
		}
		decrypt(piece, piece)
	}
}

func (k *keys) blowfishCFB(key []byte, s *seal, data []byte) ([]byte, error) {
	block, err := blowfish.NewCipher(key)
	if err != nil || len(s.vector) != blowfish.BlockSize {
		return nil, errScheme
	}
	k.inSteps(data, cipher.NewCFBDecrypter(block, s.vector).XORKeyStream) //nolint:staticcheck // the format prescribes it
	return data, k.verify(s, data)
}

func (k *keys) aesCBC(key []byte, s *seal, data []byte) ([]byte, error) {
	block, err := aes.NewCipher(key)
	if err != nil || len(s.vector) != aes.BlockSize {
		return nil, errScheme
	}
	if len(data) == 0 || len(data)%aes.BlockSize != 0 {
		return nil, errDamaged
	}
	k.inSteps(data, cipher.NewCBCDecrypter(block, s.vector).CryptBlocks)
	if padding := int(data[len(data)-1]); padding <= aes.BlockSize { // of XML Encryption, whose other bytes are arbitrary
		data = data[:len(data)-padding]
	}
	return data, k.verify(s, data)
}

// aesGCM takes data with or without the nonce before it, and with the tag after it.
func aesGCM(key []byte, s *seal, data []byte) ([]byte, error) {
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, errScheme
	}
	gcm, err := cipher.NewGCM(block)
	if err != nil || len(s.vector) != gcm.NonceSize() {
		return nil, errScheme
	}
	data = bytes.TrimPrefix(data, s.vector)
	data, err = gcm.Open(data[:0], s.vector, data, nil)
	if err != nil {
		return nil, fault.ErrWrongPassword
	}
	return data, nil
}

// verify tells by the start of a decrypted part whether its key was right.
func (k *keys) verify(s *seal, data []byte) error {
	const summed = 1024
	start := data[:min(len(data), summed)]
	if err := k.budget.Err(); err != nil {
		return err
	}
	if len(s.checksum) > 0 && bytes.Equal(digest(s.checksumType, start), s.checksum) {
		return nil
	}
	// OpenOffice.org's SHA-1 was wrong for some lengths.
	var head [len("<?xml")]byte
	if n, _ := io.ReadFull(flate.NewReader(bytes.NewReader(start)), head[:]); string(head[:n]) == "<?xml" {
		return nil
	}
	return fault.ErrWrongPassword
}
