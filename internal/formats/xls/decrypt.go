package xls

import (
	"github.com/docread/docread/internal/container/officecrypt"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

const blockSize = 1024 // bytes of the stream under one RC4 key

// The records that are never encrypted (2.2.10), besides BOF and FilePass.
const (
	recordInterfaceHdr = 0x00E1
	recordRRDHead      = 0x0138
	recordUsrExcl      = 0x0194
	recordFileLock     = 0x0195
	recordRRDInfo      = 0x0196
)

// A cipher decrypts the data of the record at a position, in place.
type cipher func(data []byte, position int64)

func (r *records) decrypt() {
	switch r.kind {
	case recordBOF, recordFilePass, recordInterfaceHdr, recordRRDHead, recordUsrExcl, recordFileLock, recordRRDInfo:
		return
	}
	r.plain = r.plain[:0]
	budget.Append(r.budget, &r.plain, r.data...) // a refusal leaves the record empty
	r.cipher(r.plain, r.start+headerSize)
	if r.kind == recordBoundSheet { // its position is in the clear
		copy(r.plain, r.data[:min(len(r.data), 4)])
	}
	r.data = r.plain
}

// openCipher returns the cipher that a FilePass record describes (2.4.117).
func (r *reader) openCipher(filePass []byte) (cipher, error) {
	const typeSize, xorSize, typeXOR = 2, 4, 0
	passwords := officecrypt.Passwords{Given: r.password, Default: officecrypt.ExcelDefault}
	switch {
	case len(filePass) < xorSize:
		return nil, fault.ErrEncrypted
	case r.coding.version < biff8:
	case le.Uint16(filePass) == typeXOR && len(filePass) >= typeSize+xorSize:
		filePass = filePass[typeSize:]
	default:
		rc4, err := officecrypt.OpenRC4(r.budget, filePass[typeSize:], passwords)
		if err != nil {
			return nil, err
		}
		r.unlocked(rc4)
		return func(data []byte, position int64) { rc4.DecryptBlocks(data, position, blockSize) }, nil
	}
	xor, err := officecrypt.OpenXOR(le.Uint16(filePass), le.Uint16(filePass[2:]), passwords)
	if err != nil {
		return nil, err
	}
	return xor.DecryptRecord, nil
}
