package pdf_test

import (
	"bytes"
	"crypto/fips140"
	"encoding/hex"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/pdf"
)

// The dictionaries and streams were made by qpdf, an independent implementation.
var encryptionCases = []struct{ name, encrypt, stream, want string }{
	{"RC4 of 40 bits", `<< /Filter /Standard /Length 40
			/O <d8a81f2f756b03f0e776376607dc67c098531ac3e51f6e5cf0fc1473b1ce0975> /P -4 /R 2
			/U <b5a466befae4c5de775003b0de5729182cdd155787a66a8a571d12f966286f2d> /V 1 >>`,
		"bbc8d86cc4a08fd6dc70ecbba0f6156c614793", "Hello Alex"},
	{"RC4 of 128 bits", `<< /Filter /Standard /Length 128
			/O <77b8fb098022d3ab34237ea5643c08710ea5123fc5f88bf993a68cca5f12b40f> /P -4 /R 3
			/U <b877678d12cd09ae5480e3754cad75ba0122456a91bae5134273a6db134c87c4> /V 2 >>`,
		"40dd527d9a5399fb78f67992f521d2420d3751", "Hello Alex"},
	{"RC4 as a crypt filter", `<< /CF << /StdCF << /CFM /V2 /Length 16 >> >> /Filter /Standard /Length 128
			/O <77b8fb098022d3ab34237ea5643c08710ea5123fc5f88bf993a68cca5f12b40f> /P -4 /R 4 /StmF /StdCF /StrF /StdCF
			/U <b877678d12cd09ae5480e3754cad75ba0122456a91bae5134273a6db134c87c4> /V 4 >>`,
		"40dd527d9a5399fb78f67992f521d2420d3751", "Hello Alex"},
	{"AES-128", `<< /CF << /StdCF << /CFM /AESV2 /Length 16 >> >> /Filter /Standard /Length 128
			/O <77b8fb098022d3ab34237ea5643c08710ea5123fc5f88bf993a68cca5f12b40f> /P -4 /R 4 /StmF /StdCF /StrF /StdCF
			/U <b877678d12cd09ae5480e3754cad75ba0122456a91bae5134273a6db134c87c4> /V 4 >>`,
		"b45f277b0069f67d2ebbd766c17508d76341d34e2d3c3d780035e35f664aee41cf87f8f8eba1af23c7c41c9238fbc5d5", "Hello Alex"},
	{"AES-128 with clear metadata", `<< /CF << /StdCF << /CFM /AESV2 /Length 16 >> >> /EncryptMetadata false /Filter /Standard /Length 128
			/O <77b8fb098022d3ab34237ea5643c08710ea5123fc5f88bf993a68cca5f12b40f> /P -4 /R 4 /StmF /StdCF /StrF /StdCF
			/U <f5d567fc565c4688dc7c91c0a8ae0a600122456a91bae5134273a6db134c87c4> /V 4 >>`,
		"dc7a1a07728dea081633c38a03558ecdfde909e7cd77e0f06b8aaecc4e67e539dca2e2b9b26b5372e62e2c5cb9c917ad", "Hello Alex"},
	{"AES-256, revision 5", `<< /CF << /StdCF << /CFM /AESV3 /Length 32 >> >> /Filter /Standard /Length 256 /P -4 /R 5 /StmF /StdCF /StrF /StdCF
			/U <0e0c1b42c93f896fc6680288ec834c88fc882ac4efc6d6516161fdc9f1060b31d15b922691325511222fb5d07ffb0115>
			/UE <2a727fbc674c085313801c90820c362dec5dc3ee203e3a80f2deb5caa66d0063> /V 5 >>`,
		"5bd3661640b79a9015b7573a4746dad0b290f39cd9f8e36ef49b14031fecbdc3fca5cfe9538766d7549feffab493f9a3", "Hello Alex"},
	{"AES-256, revision 6", `<< /CF << /StdCF << /CFM /AESV3 /Length 32 >> >> /Filter /Standard /Length 256 /P -4 /R 6 /StmF /StdCF /StrF /StdCF
			/U <cc92cd6069186f0bdb1ce7d0ec903fe622f701457316f25eb2d1a14d592419109c851d09f8103cd62c3f14dd3ac60b05>
			/UE <9d448a6128d4bd6889f1dd1247cf46c36f5429b1ddf1ec1efd7d022d794bc49f> /V 5 >>`,
		"5f267c8b9da7d731bc22080422d36136137221ed3c91e3c14cb057d16ee696077e4262c176a6ecc9548b76edaef3f1e1", "Hello Alex"},
	{"AES-256 with a user password", `<< /CF << /StdCF << /CFM /AESV3 /Length 32 >> >> /Filter /Standard /Length 256 /P -4 /R 6 /StmF /StdCF /StrF /StdCF
			/U <d0302903669f1e1fb0a43db54d3f4053c81847e9cb1ce94beff203210ad21eab69282b1718d475ee8b0dd6deb4033ec0>
			/UE <afe8125f28f5f967fd1c8fa4277788d5c85a5486c9d89f00769fd109beebe9aa> /V 5 >>`,
		"cb66a400cdc3ec38426914089d083ded8e6252b92ebfb623006295f2e8c14ae65f5dff824a5e2b1848add8331b4ea7b4", "encrypted"},
}

func TestEncryption(t *testing.T) {
	for _, test := range encryptionCases {
		t.Run(test.name, func(t *testing.T) {
			data, err := hex.DecodeString(test.stream)
			if err != nil {
				t.Fatal(err)
			}
			body := file("", objects{4: extracttest.PDFStream("", string(data)), 9: test.encrypt})
			body = replace(t, body, "/Root", "/Encrypt 9 0 R/ID[<31415926535897932384626433832795><00>]/Root")
			if fips140.Enforced() && !strings.Contains(test.encrypt, "AESV3") {
				test.want = "encrypted"
				result, _ := docread.New(pdf.New(nil)).Extract(t.Context(), bytes.NewReader(body), docread.Request{})
				if result.Code != docread.CodeEncrypted || !strings.Contains(result.Note, "FIPS") {
					t.Errorf("got %q with the note %q", result.Code, result.Note)
				}
			}
			if got := read(body); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
			if got := read(replace(t, body, "startxref", "")); got != test.want {
				t.Errorf("after repair got %q, want %q", got, test.want)
			}
		})
	}
}

// The setting is read when a process starts.
func TestEncryptionInFIPSMode(t *testing.T) {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestEncryption$", "-test.v")
	child.Env = append(os.Environ(), "GODEBUG=fips140=only")
	if output, err := child.CombinedOutput(); err != nil || !bytes.Contains(output, []byte("--- PASS: TestEncryption/RC4")) {
		t.Errorf("%v\n%s", err, output)
	}
}

func TestEncryptionIsFoundWithoutATrailer(t *testing.T) {
	body, _, _ := bytes.Cut(extracttest.PDFWithPassword("x", "Alex"), []byte("\nxref"))
	if result := docread.New(pdf.New(nil)).Read(t.Context(), "", "a.pdf", body, 100); result.Code != docread.CodeEncrypted {
		t.Errorf("got %q with the text %q, want %q", result.Code, result.Text, docread.CodeEncrypted)
	}
}
