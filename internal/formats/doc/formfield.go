package doc

import (
	"github.com/docread/docread/internal/shared/utf16"
)

// The data of a form field, [MS-DOC] 2.9.78.
const (
	ffDataAt      = 68 // in NilPICFAndBinData
	ffVersion     = 0xFFFFFFFF
	ffBitsAt      = 4
	ffNameAt      = 10
	iTypeBits     = 0x3
	iTypeChck     = 1
	iTypeDrop     = 2
	iResShift     = 2
	iResBits      = 0x1F
	iResUndefined = 25
	ffTexts       = 5 // between the default and the choices
)

// formField returns a check box as a character, or the choice that a list shows.
func (s *story) formField(location int64) string {
	data := from(s.sizedData(location), ffDataAt)
	if uint32At(data, 0) != ffVersion {
		return ""
	}
	bits := uint16At(data, ffBitsAt)
	_, rest := cutCounted(from(data, ffNameAt), 2)
	choice := bits >> iResShift & iResBits
	if choice == iResUndefined {
		choice = uint16At(rest, 2)
	}
	switch kind := bits & iTypeBits; {
	case kind == iTypeChck && choice == 0:
		return "☐"
	case kind == iTypeChck:
		return "☒"
	case kind != iTypeDrop:
		return ""
	}
	rest = from(rest, 2)
	for range ffTexts {
		_, rest = cutCounted(from(rest, 2), 2) // after the previous text's NUL, or the default
	}
	const sttbHeader = 6
	var chosen []byte
	rest = from(rest, 2+sttbHeader)
	for range min(choice, iResBits) + 1 {
		chosen, rest = cutCounted(rest, 2)
	}
	return utf16.String(chosen, maxString)
}
