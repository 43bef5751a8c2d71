package epub

import (
	"bytes"
	"slices"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/container/zippart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

const encryptionPart = "META-INF/encryption.xml"

// rightsParts come with the DRM of Adobe, Kobo, Apple and Readium.
var rightsParts = []string{encryptionPart, "META-INF/rights.xml", "rights.xml", "META-INF/sinf.xml", "META-INF/license.lcpl"}

// isLocked reports whether a chapter is encrypted. Obfuscated fonts, which are
// listed in the same file, do not count.
func (b *book) isLocked() bool {
	if !slices.ContainsFunc(rightsParts, func(name string) bool { return b.archive.Find(name) != nil }) {
		return false
	}
	memory := b.budget.Scope()
	defer memory.ReleaseAll()
	var encrypted map[*zipguard.File]bool
	// Where the list is missing or damaged, the chapters' first bytes tell.
	_ = xmlpart.Scan(b.archive.Find(encryptionPart), func(x *xmlguard.Scanner) {
		for x.Next() {
			if x.Kind() == xmlguard.Start && string(x.Name()) == "CipherReference" {
				budget.Put(memory, &encrypted, resolve(b.archive, "", x.Attr("URI")), true)
			}
		}
	})
	const sample = 3 // a cover or title page may be left in the clear
	for i, chapter := range b.chapters {
		if chapter != nil && (encrypted[chapter] || i < sample && zippart.Peek(chapter, headSize, isCipher)) {
			return true
		}
	}
	return false
}

// isCipher reports whether a chapter starts with something other than markup, in any Unicode encoding.
func isCipher(start []byte) bool {
	for len(start) > 0 && bytes.IndexByte([]byte(" \t\r\n\x00\xef\xbb\xbf\xfe\xff"), start[0]) >= 0 {
		start = start[1:]
	}
	return len(start) > 0 && start[0] != '<'
}
