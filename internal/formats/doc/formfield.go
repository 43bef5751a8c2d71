package doc

import (
	"github.com/docread/docread/internal/shared/field"
	"github.com/docread/docread/internal/shared/utf16"
)

// The data of a form field, [MS-DOC] 2.9.78.
const (
	ffDataAt  = 68 // in NilPICFAndBinData
	ffVersion = 0xFFFFFFFF
	ffBitsAt  = 4
	ffNameAt  = 10
	iTypeBits = 0x3
	iResShift = 2
	iResBits  = 0x1F
	ffTexts   = 5 // between the default and the choices
)

// formField returns a check box as a character, or the choice that a list shows.
func (s *story) formField(location int64) string {
	data := from(s.sizedData(location), ffDataAt)
	if uint32At(data, 0) != ffVersion {
		return ""
	}
	bits := uint16At(data, ffBitsAt)
	_, rest := cutCounted(from(data, ffNameAt), 2)
	form := field.Form{Kind: field.FormKind(bits & iTypeBits), Default: int(uint16At(rest, 2))}
	form.SetStoredResult(int(bits >> iResShift & iResBits))
	return form.Value(func(index int) string { return listEntry(from(rest, 2), index) })
}

// listEntry returns an entry of a drop-down list, given the data from its default on.
func listEntry(rest []byte, index int) string {
	for range ffTexts {
		_, rest = cutCounted(from(rest, 2), 2) // after the previous text's NUL, or the default
	}
	const sttbHeader = 6
	var chosen []byte
	rest = from(rest, 2+sttbHeader)
	for range min(index, iResBits) + 1 {
		chosen, rest = cutCounted(rest, 2)
	}
	return utf16.String(chosen, maxString)
}
