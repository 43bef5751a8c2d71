package pdf_test

import (
	"encoding/hex"
	"strings"
	"testing"

	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
	"github.com/docread/docread/pdf"
)

// Made by qpdf, with the user's password "pä€ss" and the owner's "owner".
var passwordCases = []struct{ name, encrypt, stream string }{
	{"revision 2", `<< /Filter /Standard /Length 40
		/O <917fcc4542f1db67547904cc0b59d10140d4cbe52fa4feb078c0a82ca0591378> /P -4 /R 2
		/U <62153df09e96040515e2e831c582fb5d476c55d08e2089c40ae144b3ecd69f2b> /V 1 >>`,
		"84981bdd2274536c177538536e58aadab7e0f97e"},
	{"revision 3", `<< /Filter /Standard /Length 128
		/O <0e34465ed36ef298f775ab936441800c82e5252de0b0fdc1205823063e56c326> /P -4 /R 3
		/U <333fd28daf0519c5093e7c0493900c9a0122456a91bae5134273a6db134c87c4> /V 2 >>`,
		"e951414cbb7c4df794508885c2c7e005721173b5"},
	{"revision 4", `<< /CF << /StdCF << /AuthEvent /DocOpen /CFM /AESV2 /Length 16 >> >> /Filter /Standard /Length 128
		/O <0e34465ed36ef298f775ab936441800c82e5252de0b0fdc1205823063e56c326> /P -4 /R 4 /StmF /StdCF /StrF /StdCF
		/U <333fd28daf0519c5093e7c0493900c9a0122456a91bae5134273a6db134c87c4> /V 4 >>`,
		"7f4c8ebfbf74874ed9234ab6d80b9071d321eab9e222b6dbb6bc73f1d406234f6ffa163fb16fd35b98f5ba0f7e0de5a9"},
	{"revision 5", `<< /CF << /StdCF << /AuthEvent /DocOpen /CFM /AESV3 /Length 32 >> >> /Filter /Standard /Length 256
		/O <b0ab2a950a0a86d8e70dd2dd0b22ac38ce60b6c976dc46c6dd2166ad0a14ed245540854f6c4b09988b2f41955fec5df9>
		/OE <938a8ba601af44863dc8e1f996a279d5615371ff1743245f3b578b7eb6d8e861> /P -4
		/Perms <431b65450a71f7cacbd689783b7fb4d7> /R 5 /StmF /StdCF /StrF /StdCF
		/U <dac26030021d629cba4a63e7648d1a783f2978a793a05b55c31ffaaf76d9b0411c7c441d23ba624588375f699179ac98>
		/UE <74721f3e8ffbf34b5f5c32f795bca8f44fb6b99e139bf1db00fd9e4240a2832f> /V 5 >>`,
		"070c9bc05dca379466820fea481f1fbc3623356df8957a658b2251d00c1cffddf9eb4b07316883ee267ba790195fe100"},
	{"revision 6", `<< /CF << /StdCF << /AuthEvent /DocOpen /CFM /AESV3 /Length 32 >> >> /Filter /Standard /Length 256
		/O <e4f5e3a6d24cfbeed6a2a68e35463e224479871dde9bb3657fb1ba2add70040c37a337c77ef2d2dd2ee66ffa3c1f153d>
		/OE <b38e18251427081521a06784a1063001a0c83ee52329daddaed3209a3e4c2b50> /P -4
		/Perms <c0e2f91eb9e337ebeebd31fbd68578d2> /R 6 /StmF /StdCF /StrF /StdCF
		/U <d80f7c6da6cf9d9234df22108dbc238f6998cb3ffc6618e5e13dbecfab934d373d8adca0b676da60e646891d0d748b6c>
		/UE <25cd778d0d87851036add248368c5e17596be3007999983c66f958d53664ffe2> /V 5 >>`,
		"9fa046be9f8328488260a698fcf0d961984a1557ec1b1b04389c8324afb340c70be1e782492e1a6f2e46f603f56e07e5"},
}

func TestPasswords(t *testing.T) {
	for _, test := range passwordCases {
		t.Run(test.name, func(t *testing.T) {
			data, err := hex.DecodeString(test.stream)
			if err != nil {
				t.Fatal(err)
			}
			body := file("", objects{4: stream("", string(data)), 9: test.encrypt})
			body = replace(t, body, "/Root", "/Encrypt 9 0 R/ID[<31415926535897932384626433832795><00>]/Root")
			for password, want := range map[string]string{
				"pä€ss": "Hello Alex", "pa\u0308€ss": "Hello Alex", "owner": "Hello Alex", "other": "encrypted", "": "encrypted",
			} {
				if got := extract(t.Context(), pdf.New(nil), body, docread.PDFRequest{Password: password}); got != want {
					t.Errorf("with %q got %q, want %q", password, got, want)
				}
			}
		})
	}
}

func TestOnlyTheAttachmentsAreEncrypted(t *testing.T) {
	made := passwordCases[len(passwordCases)-1]
	data, err := hex.DecodeString(made.stream)
	if err != nil {
		t.Fatal(err)
	}
	body := file(at(72, 700, "page"), objects{
		1: catalog("/AF[<</F(a.txt)/EF<</F 8 0 R>>>>]"), 8: stream("/Type/EmbeddedFile", string(data)),
		9: strings.Replace(made.encrypt, "/StmF /StdCF /StrF /StdCF", "/EFF /StdCF", 1),
	})
	body = replace(t, body, "/Root", "/Encrypt 9 0 R/Root")
	for password, want := range map[string]docread.Code{"owner": "", "": docread.CodeEncrypted} {
		got := result(t, body, docread.Request{Password: password, Attachments: true})
		if got.Code != "" || len(got.Attachments) != 1 || got.Attachments[0].Code != want || strings.Contains(got.Text, "Hello Alex") != (want == "") {
			t.Errorf("with %q got %+v", password, got)
		}
	}
}

func TestAWrongPasswordIsNamedButNotQuoted(t *testing.T) {
	got := result(t, extracttest.PDFWithPassword("secret", "Alex"), docread.Request{Password: "Robin"})
	if got.Code != docread.CodeEncrypted || !strings.Contains(got.Note, "password is wrong") || strings.Contains(got.Note, "Robin") {
		t.Errorf("got %+v", got)
	}
}

func TestAPasswordThatIsNotNeededDoesNoHarm(t *testing.T) {
	if got := result(t, extracttest.PDFWithPassword("", "Alex"), docread.Request{Password: "Robin"}); got.Text != "Alex" {
		t.Errorf("got %+v", got)
	}
}
