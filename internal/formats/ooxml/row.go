package ooxml

import (
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/zipguard"
)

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
