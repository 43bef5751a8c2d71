package archive

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/container/zippart"
	"github.com/docread/docread/zipguard"
)

// HasPackageIndex reports whether an archive has a part that only documents have.
func HasPackageIndex(archive *zipguard.Archive) bool {
	return hasAny(archive, opc.ContentTypesName, "_rels/.rels", "mimetype")
}

func hasAny(archive *zipguard.Archive, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return archive.Find(name) != nil })
}

// ForeignType returns the media type of an archive that is a document which
// nothing here reads, or nothing. The name is the file's own, if known.
func ForeignType(archive *zipguard.Archive, name string) string {
	extension := strings.ToLower(path.Ext(name))
	switch {
	case hasAny(archive, "Index/Document.iwa", "index.apxl", "index.apxl.gz"),
		hasAny(archive, "Index.zip") && hasAny(archive, "Metadata/Properties.plist", "Metadata/DocumentIdentifier"),
		hasAny(archive, "index.xml", "index.xml.gz") && (iWorkTypes[extension] != "" || hasAny(archive, "buildVersionHistory.plist")):
		return iWorkType(archive, extension)
	case hasAny(archive, "content.xml"):
		return zippart.Peek(archive.Find("mimetype"), maxTypeSize, openOfficeType)
	case !HasPackageIndex(archive):
		return ""
	case hasAny(archive, "visio/document.xml"):
		return "application/vnd.ms-visio.drawing"
	case hasAny(archive, "FixedDocumentSequence.fdseq", "FixedDocSeq.fdseq", "Documents/1/FixedDocument.fdoc", "Documents/1/FixedDoc.fdoc"):
		if extension == ".oxps" {
			return "application/oxps"
		}
		return "application/vnd.ms-xpsdocument"
	}
	return ""
}

var iWorkTypes = map[string]string{
	".pages": "application/vnd.apple.pages", ".numbers": "application/vnd.apple.numbers", ".key": "application/vnd.apple.keynote",
}

// iWorkType goes by the name, since only a presentation has parts that the others lack.
func iWorkType(archive *zipguard.Archive, extension string) string {
	isSlide := func(f *zipguard.File) bool {
		return strings.HasPrefix(f.Name, "Index/Slide") || strings.HasPrefix(f.Name, "index.apxl")
	}
	if slices.ContainsFunc(archive.Files(), isSlide) {
		extension = ".key"
	}
	return cmp.Or(iWorkTypes[extension], "application/vnd.apple.iwork")
}

const maxTypeSize = 64

// openOfficeType returns the declared type if it is one of OpenOffice 1.
func openOfficeType(declared []byte) string {
	const prefix = "application/vnd.sun.xml."
	kind, found := strings.CutPrefix(strings.TrimSpace(string(declared)), prefix)
	if !found || strings.Trim(kind, "abcdefghijklmnopqrstuvwxyz.") != "" {
		return ""
	}
	return prefix + kind
}
