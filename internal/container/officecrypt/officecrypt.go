// Package officecrypt opens what Microsoft Office encrypts with a password, as
// [MS-OFFCRYPTO] describes it: Office Open XML packages, and the streams of the
// binary formats. It decrypts only what is read, and charges that and the
// derivation of keys to the budget.
//
// Its functions return fault.ErrEncrypted if they have no password or do not
// know the method, fault.ErrWrongPassword, fault.ErrCipherRefused, or what
// stopped the budget.
package officecrypt

import (
	"encoding/binary"
	"fmt"
	"hash"
	"slices"
	"unicode/utf16"

	"golang.org/x/text/unicode/norm"

	"github.com/docread/docread/internal/format/fault"
)

// Office encrypts a file that is only protected against changes with a default
// password, and opens it without asking (2.4.2.3).
const (
	ExcelDefault      = "VelvetSweatshop"
	PowerPointDefault = "/01Hannes Ruescher/01"
)

// oldPasswordLength is how many characters of a password count for the methods of Office 97 and before.
const oldPasswordLength = 15

var errMethod = fmt.Errorf("officecrypt: a method that no password opens: %w", fault.ErrEncrypted)

var le = binary.LittleEndian

// Passwords are those to try. Either may be empty.
type Passwords struct {
	Given   string // by the caller
	Default string // of the format
}

// spellings returns each password in UTF-16. Keyboards compose accents, but a
// password that was copied from elsewhere may have them apart.
func (p Passwords) spellings() [][]uint16 {
	var all [][]uint16
	for _, s := range slices.Compact([]string{p.Given, norm.NFC.String(p.Given), p.Default}) {
		if s != "" {
			all = append(all, utf16.Encode([]rune(s)))
		}
	}
	return all
}

// failure is the error for a file that none of the passwords opens.
func (p Passwords) failure() error {
	if p.Given == "" {
		return fault.ErrEncrypted
	}
	return fault.ErrWrongPassword
}

func bytesOf(units []uint16) []byte {
	p := make([]byte, 0, 2*len(units))
	for _, unit := range units {
		p = le.AppendUint16(p, unit)
	}
	return p
}

// sum returns the hash of the parts, one after another.
func sum(h hash.Hash, parts ...[]byte) []byte {
	h.Reset()
	for _, part := range parts {
		h.Write(part)
	}
	return h.Sum(nil)
}
