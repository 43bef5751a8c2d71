package ooxml

import (
	"slices"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/zipguard"
)

// encryptedType is the type of a file whose password hides which variant it is.
const encryptedType = "application/x-ooxml-encrypted"

// Types returns the media types of the variants, but for the binary workbook.
func Types() []string {
	types := []string{encryptedType}
	for _, v := range variants {
		if v.family != excelBinary {
			types = append(types, v.mediaType)
		}
	}
	return types
}

// OpenZip is Open for the registry.
func OpenZip(archive *zipguard.Archive) (format.Document, bool) {
	d, ok := Open(archive)
	if !ok {
		return format.Document{}, false
	}
	return format.Document{MediaType: d.MediaType(), Read: d.Read}, true
}

// EncryptedStreams tell the compound file in which Office wraps a package that has a password.
var EncryptedStreams = []ole.MainStream{{Name: "EncryptedPackage"}}

// OpenEncrypted names such a file, by the hint if that is a variant.
func OpenEncrypted(_ *ole.File, hint string) format.Document {
	if !slices.ContainsFunc(variants, func(v variant) bool { return v.mediaType == hint }) {
		hint = encryptedType
	}
	return format.Document{MediaType: hint, Err: fault.ErrEncrypted}
}
