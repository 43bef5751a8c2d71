package ooxml

import (
	"errors"
	"slices"

	"github.com/docread/docread/internal/container/officecrypt"
	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// encryptedType is the type of a file whose password hides which variant it is.
const encryptedType = "application/x-ooxml-encrypted"

const infoStream, packageStream = "EncryptionInfo", "EncryptedPackage"

// EncryptedStreams tell the compound file in which Office wraps a package that has a password.
var EncryptedStreams = []ole.MainStream{{Name: packageStream}}

// OpenEncrypted opens the package in such a file as if it were the file. One
// that stays closed is named by the hint, if that is a variant.
func OpenEncrypted(env *format.Env, file *ole.File, hint string) format.Document {
	if !slices.ContainsFunc(variants, func(v variant) bool { return v.mediaType == hint }) {
		hint = encryptedType
	}
	content, err := decrypt(env, file)
	if err != nil {
		return format.Document{MediaType: hint, Err: err}
	}
	in := format.FromGuard(env.Budget, content, content.Size())
	in.MediaType, in.Certain = detect.Zip, true // so that it cannot be another encrypted file, without end
	d := env.Open(env, in)
	if d.Read == nil {
		d.MediaType = hint
	}
	return d
}

func decrypt(env *format.Env, file *ole.File) (*officecrypt.Package, error) {
	info, err := file.Find(infoStream).Bytes(officecrypt.MaxInfoSize)
	defer budget.Free(env.Budget, &info)
	if errors.Is(err, fault.ErrMalformed) { // rights management has no such stream
		return nil, fault.ErrEncrypted
	} else if err != nil {
		return nil, err
	}
	stream, err := file.Find(packageStream).Open()
	if err != nil {
		return nil, err
	}
	passwords := officecrypt.Passwords{Given: env.Password, Default: officecrypt.ExcelDefault}
	return officecrypt.OpenPackage(env.Budget, info, stream, stream.Size(), passwords)
}
