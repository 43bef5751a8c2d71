package extracttest

import "github.com/docread/docread/internal/testing/crypttest"

// OOXMLWithPassword encrypts a DOCX, XLSX, XLSB or PPTX file as Office 2013 does.
// Its key is cheap to derive and its salts are fixed, so it protects nothing.
func OOXMLWithPassword(file []byte, password string) []byte {
	info, content := crypttest.Agile{SpinCount: 10}.Encrypt(string(file), password)
	return OLE(Part{"EncryptionInfo", info}, Part{"EncryptedPackage", content})
}

// OLEWithPassword is OLE for the Streams of a Word97 (but not of Word 6) or a
// PowerPoint97, which it encrypts with RC4 CryptoAPI. It protects nothing either.
func OLEWithPassword(streams []Part, password string) []byte {
	parts, cipher := append([]Part(nil), streams...), crypttest.RC4{Password: password, KeyBits: 128}
	if parts[0].Name == "WordDocument" {
		cipher.Word(&parts[0].Body, &parts[1].Body, &parts[2].Body)
	} else {
		cipher.PowerPoint(&parts[0].Body, &parts[1].Body)
	}
	return OLE(parts...)
}
