package doc_test

import (
	"math/bits"
	"testing"

	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/testing/crypttest"
	"github.com/docread/docread/text"
)

const password = "abc"

func withRC4(d word, keyBits int) []byte {
	s := d.Streams()
	crypttest.RC4{Password: password, KeyBits: keyBits}.Word(&s[0].Body, &s[1].Body, &s[2].Body)
	return extracttest.OLE(s...)
}

// withXOR obfuscates a document, [MS-DOC] 2.2.6.1.
func withXOR(d word) []byte {
	const key, padded = "\x4a\x51", password + "\xbb\xff\xff\xba\xff\xff\xb9\x80\x00\xbe\x0f\x00\xbf"
	d.Encrypted = true
	streams := d.Streams()
	fib := []byte(streams[0].Body[:0x34])
	if !d.Word6 {
		fib = []byte(streams[0].Body[:0x44])
		fib[0x0B] |= 0x80
	}
	copy(fib[0x0E:], uint16s(0xCC1A)+key)
	for i, stream := range streams {
		data := []byte(stream.Body)
		for at, c := range data {
			if k := bits.RotateLeft8(padded[at%16]^key[at%2], -1); c != 0 && c != k {
				data[at] ^= k
			}
		}
		streams[i].Body = string(data)
	}
	streams[0].Body = string(fib) + streams[0].Body[len(fib):]
	return extracttest.OLE(streams...)
}

func TestEveryExampleReadsAlikeWithAPassword(t *testing.T) {
	for _, e := range examples {
		files := map[string][]byte{"XOR": withXOR(e.file)}
		if !e.file.Word6 {
			files["RC4"], files["CryptoAPI"] = withRC4(e.file, 0), withRC4(e.file, 128)
		}
		want := render(e.file.Bytes(), text.StyleMarkdown).Text
		for method, file := range files {
			if got := format.WithPassword(password).Render(file, text.Options{Style: text.StyleMarkdown}); got.Text != want || got.Err != nil {
				t.Errorf("%s, with %s: got %q, %v\nwant %q", e.name, method, got.Text, got.Err, want)
			}
		}
	}
}

func TestOnlyThePasswordOpensADocument(t *testing.T) {
	d := word{Body: plain("Alex\r")}
	for _, file := range [][]byte{withXOR(d), withRC4(d, 0), withRC4(d, 40)} {
		format.CheckOutcome(t, file, "", fault.ErrEncrypted)
		format.WithPassword("abd").CheckOutcome(t, file, "", fault.ErrWrongPassword)
	}
}
