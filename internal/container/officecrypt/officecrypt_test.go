package officecrypt

import (
	"context"
	"crypto/fips140"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/crypttest"
	"github.com/docread/docread/internal/testing/readtest"
)

type (
	agileWith = crypttest.Agile
	rc4With   = crypttest.RC4
)

const secret = "Zoë 密码 🔑"

var (
	given   = Passwords{Given: secret, Default: ExcelDefault}
	content = strings.Repeat("Alex, Sam and Robin. ", 450) // of three segments, and not of whole blocks

	methods = map[string]crypttest.Method{
		"standard, AES-128":              crypttest.Standard{KeyBits: 128},
		"standard, AES-256":              crypttest.Standard{KeyBits: 256},
		"as Office 2013":                 agileWith{SpinCount: 3},
		"as Office 2010":                 agileWith{Hash: "SHA1", KeyBits: 128, SpinCount: 3},
		"a key longer than the hash":     agileWith{Hash: "MD5"},
		"a key that is not whole blocks": agileWith{Hash: "SHA384", KeyBits: 192},
		"cipher feedback":                agileWith{Hash: "SHA256", Chaining: "CFB"},
		"DES":                            agileWith{Cipher: "DES", KeyBits: 64},
		"triple DES":                     agileWith{Cipher: "3DES", KeyBits: 192},
		"triple DES with two keys":       agileWith{Cipher: "3DES_112", KeyBits: 128},
	}
)

func ample(ctx context.Context) *budget.Budget {
	return budget.New(ctx, budget.Limits{Memory: 1 << 20})
}

func open(b *budget.Budget, info, stream string, passwords Passwords) (*Package, error) {
	return OpenPackage(b, []byte(info), strings.NewReader(stream), int64(len(stream)), passwords)
}

func TestEachMethodOpensAPackage(t *testing.T) {
	for name, method := range methods {
		info, stream := method.Encrypt(content, secret)
		p, err := open(ample(t.Context()), info, stream, given)
		if err == nil {
			err = iotest.TestReader(io.NewSectionReader(p, 0, p.Size()), []byte(content))
		}
		if err != nil {
			t.Errorf("%s: %.200v", name, err)
		}
		if _, err := open(ample(t.Context()), info, stream, Passwords{Given: "Zoe"}); !errors.Is(err, fault.ErrWrongPassword) {
			t.Errorf("%s, with a wrong password: got %v", name, err)
		}
	}
}

// isExactly tells the errors apart that are all fault.ErrEncrypted.
func isExactly(err, want error) bool {
	return errors.Is(err, want) && errors.Is(err, fault.ErrWrongPassword) == errors.Is(want, fault.ErrWrongPassword)
}

func TestWhichPasswordsOpen(t *testing.T) {
	tests := []struct {
		name, file, given string
		want              error
	}{
		{"the default, unasked", ExcelDefault, "", nil},
		{"the default, though another is given", ExcelDefault, "Robin", nil},
		{"an accent that is given apart", "Zoë", "Zoe\u0308", nil},
		{"an accent that was typed apart", "Zoe\u0308", "Zoe\u0308", nil},
		{"none", "Robin", "", fault.ErrEncrypted},
		{"another letter case", "Robin", "robin", fault.ErrWrongPassword},
	}
	for _, test := range tests {
		passwords := Passwords{Given: test.given, Default: ExcelDefault}
		info, stream := agileWith{}.Encrypt("", test.file)
		if _, err := open(ample(t.Context()), info, stream, passwords); !isExactly(err, test.want) {
			t.Errorf("%s, of a package: got %v", test.name, err)
		}
		for _, keyBits := range []int{0, 40, 128} {
			if _, err := OpenRC4(ample(t.Context()), []byte(rc4With{Password: test.file, KeyBits: keyBits}.Header()), passwords); !isExactly(err, test.want) {
				t.Errorf("%s, of RC4 with %d bits: got %v", test.name, keyBits, err)
			}
		}
	}
}

func TestALongPasswordOpensWholeOrCut(t *testing.T) {
	const long = "Alex, Sam and Robin"
	for _, password := range []string{long, long[:oldPasswordLength]} {
		if _, err := OpenRC4(ample(t.Context()), []byte(rc4With{Password: password}.Header()), Passwords{Given: long}); err != nil {
			t.Errorf("%q: got %v", password, err)
		}
	}
}

func TestHeadersThatAreRefusedAtOnce(t *testing.T) {
	tests := []struct {
		name, old, changed, given string
		want                      error
	}{
		{"more rounds than the format allows", `spinCount="0"`, `spinCount="4294967295"`, secret, fault.ErrResource},
		{"many rounds, and no password", `spinCount="0"`, `spinCount="10000000"`, "", fault.ErrEncrypted},
		{"a certificate", `spinCount="0"`, `X509Certificate="AAAA"`, secret, fault.ErrEncrypted},
		{"an extension's method", "\x04\x00\x04\x00", "\x04\x00\x03\x00", secret, fault.ErrEncrypted},
		{"an unknown cipher", `"AES"`, `"RC2"`, secret, fault.ErrEncrypted},
		{"an unknown hash", `"SHA512"`, `"WHIRLPOOL"`, secret, fault.ErrEncrypted},
		{"a key of no size", `keyBits="256"`, `keyBits="2000000000"`, secret, fault.ErrEncrypted},
		{"a value that is not whole blocks", `encryptedKeyValue="`, `encryptedKeyValue="AAAA`, secret, fault.ErrEncrypted},
		{"no data key", "<keyData", "<other", secret, fault.ErrEncrypted},
	}
	info, stream := agileWith{}.Encrypt(content, secret)
	for _, test := range tests {
		_, err := open(ample(readtest.EndingAt(0)), strings.Replace(info, test.old, test.changed, 1), stream, Passwords{test.given, ExcelDefault})
		if !isExactly(err, test.want) {
			t.Errorf("%s: got %v", test.name, err)
		}
	}
}

func TestDerivingAKeyEndsWithTheContext(t *testing.T) {
	info, stream := agileWith{}.Encrypt(content, secret)
	info = strings.Replace(info, `spinCount="0"`, `spinCount="10000000"`, 1)
	if _, err := open(ample(readtest.EndingAt(2)), info, stream, given); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPackageEndsWithItsStream(t *testing.T) {
	info, stream := agileWith{}.Encrypt(content, secret)
	p, err := open(ample(t.Context()), info, stream[:sizeFieldSize+segmentSize+20], given)
	if err != nil {
		t.Fatal(err)
	}
	got := make([]byte, len(content))
	if n, err := p.ReadAt(got, 0); string(got[:n]) != content[:segmentSize+16] || !errors.Is(err, io.EOF) {
		t.Errorf("got %d bytes and %v", n, err)
	}
	if _, err := open(ample(t.Context()), info, stream[:3], given); !errors.Is(err, fault.ErrMalformed) {
		t.Errorf("without its size: got %v", err)
	}
}

func TestRC4ReadsAtRandom(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, keyBits := range []int{0, 40, 56, 128} {
		for _, blockSize := range []int{512, len(content)} {
			method := rc4With{Password: secret, KeyBits: keyBits}
			stream := method.Stream(content, blockSize)
			c, err := OpenRC4(ample(t.Context()), []byte(method.Header()), given)
			if err != nil {
				t.Fatal(err)
			}
			for range 50 {
				start := random.IntN(len(stream))
				end := min(start+random.IntN(1500), len(stream))
				data := []byte(stream[start:end])
				c.DecryptBlocks(data, int64(start), int64(blockSize))
				if string(data) != content[start:end] {
					t.Fatalf("%d bits, blocks of %d: at %d got %.30q", keyBits, blockSize, start, data)
				}
			}
		}
	}
}

func TestAJumpInRC4EndsWithTheContext(t *testing.T) {
	c, err := OpenRC4(ample(readtest.EndingAt(0)), []byte(rc4With{Password: secret}.Header()), given)
	if err != nil {
		t.Fatal(err)
	}
	data := []byte("Alex")
	c.Decrypt(data, 1, 1<<40)
	if string(data) != "\x00\x00\x00\x00" {
		t.Errorf("got %q", data)
	}
}

func TestXORKnowsItsPassword(t *testing.T) {
	const cyrillic, lowBytes = "\xd1\xfd\xec", "\x21\x4d\x3c"
	tests := []struct {
		name, given   string
		key, verifier uint16
		want          error
	}{
		{"the default", "", 0xB359, 0x9A0A, nil},
		{"a short one", "abc", 0x514A, 0xCC1A, nil},
		{"one in a code page", "Сэм", xorKey([]byte(cyrillic)), xorVerifier([]byte(cyrillic)), nil},
		{"one with a byte of each character", "Сэм", xorKey([]byte(lowBytes)), xorVerifier([]byte(lowBytes)), nil},
		{"a wrong one", "abd", 0x514A, 0xCC1A, fault.ErrWrongPassword},
		{"none", "", 0x514A, 0xCC1A, fault.ErrEncrypted},
	}
	for _, test := range tests {
		if _, err := OpenXOR(test.key, test.verifier, Passwords{test.given, ExcelDefault}); !isExactly(err, test.want) {
			t.Errorf("%s: got %v", test.name, err)
		}
	}
}

// The setting is read when a process starts, so the test runs again in one that has it.
func TestFIPSModeRefusesWhatItForbids(t *testing.T) {
	const setting = "fips140=only"
	if os.Getenv("GODEBUG") != setting {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "GODEBUG="+setting)
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v\n%s", err, output)
		}
		return
	}
	for name, method := range methods {
		var info, stream string
		fips140.WithoutEnforcement(func() { info, stream = method.Encrypt("Alex", secret) })
		want := fault.ErrCipherRefused
		if name == "as Office 2013" || name == "a key that is not whole blocks" {
			want = nil
		}
		if _, err := open(ample(t.Context()), info, stream, given); !errors.Is(err, want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, keyBits := range []int{0, 128} {
		var header string
		fips140.WithoutEnforcement(func() { header = rc4With{Password: secret, KeyBits: keyBits}.Header() })
		if _, err := OpenRC4(ample(t.Context()), []byte(header), given); !errors.Is(err, fault.ErrCipherRefused) {
			t.Errorf("RC4 with %d bits: got %v", keyBits, err)
		}
	}
}

func FuzzHeaders(f *testing.F) {
	for _, method := range methods {
		info, stream := method.Encrypt(content[:100], secret)
		f.Add(info, stream)
	}
	for _, keyBits := range []int{0, 40, 128} {
		f.Add(rc4With{Password: secret, KeyBits: keyBits}.Header(), rc4With{Password: secret, KeyBits: keyBits}.Summary("Crew", "Alex"))
	}
	f.Fuzz(func(t *testing.T, header, stream string) {
		b := ample(readtest.EndingAt(100)) // enough for standard encryption
		if c, err := OpenRC4(b, []byte(header), given); err == nil {
			c.DecryptBlocks([]byte(stream), 500, 512)
			for _, entry := range c.Summary(strings.NewReader(stream)) {
				if content, _ := io.ReadAll(entry); len(content) > len(stream) {
					t.Errorf("an entry has %d of %d bytes", len(content), len(stream))
				}
			}
		}
		p, err := open(b, header, stream, given)
		if err != nil {
			return
		}
		if n, err := p.ReadAt(make([]byte, len(stream)), 0); int64(n) != p.Size() || !errors.Is(err, io.EOF) {
			t.Errorf("read %d of %d bytes, and got %v", n, p.Size(), err)
		}
	})
}
