package ooxml

import (
	"slices"

	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
)

// encryptedType is the type of a file whose password hides which variant it is.
const encryptedType = "application/x-ooxml-encrypted"

// EncryptedStreams tell the compound file in which Office wraps a package that has a password.
var EncryptedStreams = []ole.MainStream{{Name: "EncryptedPackage"}}

// OpenEncrypted names such a file, by the hint if that is a variant.
func OpenEncrypted(_ *format.Env, _ *ole.File, hint string) format.Document {
	if !slices.ContainsFunc(variants, func(v variant) bool { return v.mediaType == hint }) {
		hint = encryptedType
	}
	return format.Document{MediaType: hint, Err: fault.ErrEncrypted}
}
