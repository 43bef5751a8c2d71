// Package fonttest builds small font programs without outlines, for tests.
package fonttest

import (
	"encoding/binary"
	"slices"
)

func words(values ...int) (data []byte) {
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

func index(items ...string) []byte {
	offsets, data := []byte{1, 1}, ""
	for _, item := range items {
		data += item
		offsets = append(offsets, byte(len(data)+1))
	}
	return slices.Concat(words(len(items)), offsets, []byte(data))
}

// CFF returns a font whose codes, from 1, are glyphs with the given names.
func CFF(names ...string) []byte {
	const firstCustomString, shortInteger, topDictBytes = 391, 28, 12
	head := func(top []byte) []byte {
		return slices.Concat([]byte{1, 0, 4, 1}, index("F"), index(string(top)), index(names...), words(0))
	}
	charset := append(append([]byte{1}, words(firstCustomString)...), byte(len(names)-1))
	encoding := []byte{1, 1, 1, byte(len(names) - 1)}
	charStrings := index(make([]string, len(names)+1)...)
	var top []byte
	offset := len(head(make([]byte, topDictBytes)))
	for i, part := range [][]byte{charset, encoding, charStrings} {
		top = slices.Concat(top, []byte{shortInteger}, words(offset), []byte{byte(15 + i)})
		offset += len(part)
	}
	return slices.Concat(head(top), charset, encoding, charStrings)
}

// TrueType returns a font whose glyphs, from 1, have the given names and, in
// one cmap subtable of format 4, the codes from first on. One more glyph is blank.
func TrueType(platform, encoding, first int, names ...string) []byte {
	const standardNames, directoryBytes = 258, 60
	cmap := words(0, 1, platform, encoding, 0, 12,
		4, 32, 0, 4, 0, 0, 0, first+len(names)-1, 0xFFFF, 0, first, 0xFFFF, 1-first, 1, 0, 0)
	post := slices.Concat(words(2), make([]byte, 30), words(len(names)+1, 0))
	for i := range names {
		post = append(post, words(standardNames+i)...)
	}
	for _, name := range names {
		post = append(append(post, byte(len(name))), name...)
	}
	var loca []byte
	for glyph := range len(names) + 3 {
		loca = append(loca, words(min(glyph, len(names)+1))...)
	}
	return slices.Concat(words(1, 0, 3, 0, 0, 0),
		[]byte("cmap"), words(0, 0, 0, directoryBytes, 0, len(cmap)),
		[]byte("post"), words(0, 0, 0, directoryBytes+len(cmap), 0, len(post)),
		[]byte("loca"), words(0, 0, 0, directoryBytes+len(cmap)+len(post), 0, len(loca)), cmap, post, loca)
}
