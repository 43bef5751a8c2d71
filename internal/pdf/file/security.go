package file

import (
	"cmp"

	"github.com/docread/docread/internal/pdf/crypt"
	"github.com/docread/docread/internal/pdf/syntax"
)

type security struct {
	// known is set once it is known how streams are encrypted, if at all.
	known            bool
	key              crypt.Key
	streams, strings crypt.Method
	files, metadata  crypt.Method // of the streams of those types
	encrypt          syntax.Object
}

// locked returns the error for a key that is missing.
func (d *Document) locked() error {
	if d.password != "" {
		return errWrongPassword
	}
	return errPassword
}

// methodOf returns how a stream without a crypt filter of its own is encrypted.
func (s *security) methodOf(stream Dict) crypt.Method {
	switch kind := stream.Raw("Type"); {
	case kind.Is("XRef"):
		return crypt.None
	case kind.Is("EmbeddedFile"):
		return s.files
	case kind.Is("Metadata"):
		return s.metadata
	}
	return s.streams
}

// namedMethod returns the cipher of the crypt filter that a stream names.
func (d *Document) namedMethod(name syntax.Object) crypt.Method {
	if name.Kind != syntax.Name || name.Is("Identity") {
		return crypt.None
	}
	return cmp.Or(cryptMethod(d.Dict(d.security.encrypt), name), d.security.streams)
}

// unlock tries the password, if the file is encrypted.
func (d *Document) unlock() error {
	d.security = security{}
	d.dropCache()
	declared := d.trailer("Encrypt").Raw("Encrypt")
	encrypt := d.Dict(declared)
	if !encrypt.Exists() {
		if declared.Kind != syntax.Null && d.scanned == nil {
			return errStructure // a scan may find it
		}
		d.security.known = true
		return nil
	}
	memory := d.Meter.Scope()
	defer memory.ReleaseAll()
	params := crypt.Params{
		Revision:      encrypt.Get("R").Int(0),
		KeyBytes:      keyBytes(encrypt.Get("Length").Int(40)),
		O:             d.String(encrypt.Raw("O"), memory),
		U:             d.String(encrypt.Raw("U"), memory),
		OE:            d.String(encrypt.Raw("OE"), memory),
		UE:            d.String(encrypt.Raw("UE"), memory),
		Permissions:   uint32(syntax.Int64(encrypt.Get("P").Raw)),
		ClearMetadata: !encrypt.Get("EncryptMetadata").Bool(true),
	}
	for id := range d.Elements(d.trailer("ID").Raw("ID")) {
		params.ID = d.String(id, memory)
		break
	}
	s := security{known: true, streams: crypt.RC4, strings: crypt.RC4, encrypt: declared}
	switch version := encrypt.Get("V").Int(0); {
	case version <= 1:
		params.KeyBytes = keyBytes(40)
	case version >= 4:
		params.KeyBytes = keyBytes(128)
		s.streams, s.strings = cryptMethod(encrypt, encrypt.Get("StmF")), cryptMethod(encrypt, encrypt.Get("StrF"))
	}
	s.files = s.streams
	if encrypt.Has("EFF") {
		s.files = cryptMethod(encrypt, encrypt.Get("EFF"))
	}
	if !params.ClearMetadata {
		s.metadata = s.streams
	}
	if encrypt.Get("Filter").Is("Standard") {
		if crypt.Refused(params.Revision, s.streams) || crypt.Refused(params.Revision, s.strings) {
			return errCipher
		}
		if memory.Hold(int64(len(params.ID))) { // it is copied to be hashed
			s.key = crypt.Open(params, d.password, d.Meter.Budget)
		}
	}
	// A file that encrypts only its attachments needs no key for its pages.
	if s.key == nil && (s.streams != crypt.None || s.strings != crypt.None) {
		if !encrypt.Get("Filter").Is("Standard") {
			return errPassword // it takes a certificate or a server, so no password is wrong
		}
		return d.locked()
	}
	d.security = s
	d.dropCache()
	return nil
}

// keyBytes converts a key length, which some producers give in bytes.
func keyBytes(length int) int {
	if length < 40 {
		return length
	}
	return length / 8
}

func cryptMethod(encrypt Dict, name syntax.Object) crypt.Method {
	filter := encrypt.Dict("CF").Dict(string(name.Name()))
	switch string(filter.Get("CFM").Name()) {
	case "V2":
		return crypt.RC4
	case "AESV2":
		return crypt.AES128
	case "AESV3":
		return crypt.AES256
	}
	return crypt.None
}
