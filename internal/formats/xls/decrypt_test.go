package xls

import (
	"crypto/fips140"
	"crypto/md5"
	"crypto/rc4"
	"crypto/sha1"
	"errors"
	"math/bits"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/readtest"
	"github.com/docread/docread/text"
)

// A method is a way to encrypt a workbook.
type method struct {
	filePass string
	// hide encrypts the byte at a position, in a record of the given size.
	hide func(c byte, position, size int) byte
}

func methods(password string) map[string]method {
	const salt, verifier = "0123456789abcdef", "fedcba9876543210"
	md := func(s string) string { sum := md5.Sum([]byte(s)); return string(sum[:]) }
	sha := func(s string) string { sum := sha1.Sum([]byte(s)); return string(sum[:]) }
	crypt := func(key, s string) string {
		c, _ := rc4.NewCipher([]byte(key))
		p := []byte(s)
		c.XORKeyStream(p, p)
		return string(p)
	}
	hider := func(key func(block int) string) func(byte, int, int) byte {
		return func(c byte, position, _ int) byte {
			return c ^ crypt(key(position/blockSize), zeros(blockSize))[position%blockSize]
		}
	}
	office := func(block int) string {
		return md(md(strings.Repeat(md(wide(password))[:5]+salt, 16))[:5] + u32(block))
	}
	cryptoAPI := func(size int) method {
		key := func(block int) string { return (sha(sha(salt+wide(password)) + u32(block))[:size/8] + zeros(16))[:16] }
		header := u32(4) + u32(0) + u32(0x6801) + u32(0x8004) + u32(size) + u32(1) + zeros(8) + wide("Provider\x00")
		check := crypt(key(0), verifier+sha(verifier))
		return method{u16(1, 4, 2) + u32(4) + u32(len(header)) + header + u32(16) + salt + check[:16] + u32(20) + check[16:], hider(key)}
	}
	xorKey := map[string]string{defaultPassword: u16(0xB359, 0x9A0A)}[password] + u16(1, 2)
	return map[string]method{
		"RC4":                 {u16(1, 1, 1) + salt + crypt(office(0), verifier+md(verifier)), hider(office)},
		"CryptoAPI, 40 bits":  cryptoAPI(40),
		"CryptoAPI, 128 bits": cryptoAPI(128),
		"XOR": {u16(0) + xorKey[:4], func(c byte, position, size int) byte {
			i := (position + size) % 16
			return bits.RotateLeft8(c^bits.RotateLeft8((defaultPassword + "\xbb")[i]^xorKey[i%2], 2), -3)
		}},
	}
}

// encrypt returns a workbook whose one cell is s.
func (m method) encrypt(s string) string {
	stream := []byte(book(biff8, record(recordFilePass, m.filePass)+record(recordSST, u32(1)+u32(1)+narrow(s)), worksheet(record(recordIndex, zeros(16))+sharedAt(0, 0))))
	for start := 0; start < len(stream); {
		kind, size := le.Uint16(stream[start:]), int(le.Uint16(stream[start+2:]))
		start += headerSize
		for i := map[uint16]int{recordBOF: size, recordFilePass: size, recordBoundSheet: 4}[kind]; i < size; i++ {
			stream[start+i] = m.hide(stream[start+i], start+i, size)
		}
		start += size
	}
	return string(stream)
}

func TestDefaultPasswordOpens(t *testing.T) {
	cell := strings.Repeat("Alex ", blockSize/4) + "Sam"
	for name, m := range methods(defaultPassword) {
		if got := readtest.Render(text.Options{}, bare(m.encrypt(cell))); got.Text != "A\n"+cell || got.Err != nil {
			t.Errorf("%s: got %.40q, %v", name, got.Text, got.Err)
		}
	}
}

// The setting is read when a process starts, so the test runs again in one that has it.
func TestFIPSModeRefusesRC4(t *testing.T) {
	const setting = "fips140=only"
	if os.Getenv("GODEBUG") != setting {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "GODEBUG="+setting)
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
		return
	}
	streams := map[string]string{}
	fips140.WithoutEnforcement(func() {
		for name, m := range methods(defaultPassword) {
			streams[name] = m.encrypt("Alex")
		}
	})
	for name, stream := range streams {
		wantText, wantErr := "", fault.ErrCipherRefused
		if name == "XOR" {
			wantText, wantErr = "A\nAlex", nil
		}
		if got := readtest.Render(text.Options{}, bare(stream)); got.Text != wantText || !errors.Is(got.Err, wantErr) {
			t.Errorf("%s: got %q, %v", name, got.Text, got.Err)
		}
	}
}

func TestAnotherPasswordIsEncrypted(t *testing.T) {
	for name, m := range methods("robin") {
		if got := readtest.Render(text.Options{}, bare(m.encrypt("Alex"))); got.Text != "" || !errors.Is(got.Err, fault.ErrEncrypted) {
			t.Errorf("%s: got %q, %v", name, got.Text, got.Err)
		}
	}
}
