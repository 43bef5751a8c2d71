package odf

import (
	"strings"

	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// Extensions lead from the ending of a name to a type.
var Extensions = map[string]string{"odt": typePrefix + "text", "ods": typePrefix + "spreadsheet", "odp": typePrefix + "presentation"}

// PackageTypes returns the media types of documents in a zip.
func PackageTypes() []string { return typesEndingIn("") }

// FlatTypes returns the media types of documents that are one XML file.
func FlatTypes() []string { return typesEndingIn("-flat-xml") }

func typesEndingIn(suffix string) []string {
	var types []string
	for _, kind := range []string{"text", "text-master", "text-web", "spreadsheet", "presentation", "graphics"} {
		types = append(types, typePrefix+kind+suffix, typePrefix+kind+"-template"+suffix)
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

// Root is FlatType for the registry.
func Root(head []byte, root string) string {
	if !strings.HasSuffix(root, ":document") {
		return ""
	}
	return FlatType(head)
}

// ReadText is ReadFlat for the registry, but gives the XML itself in the source style.
func ReadText(env *format.Env, in *format.Input, _ string) error {
	if env.Out.Style() == text.StyleSource {
		return text.Read(env.Out, in.Reader(), detect.XML)
	}
	return ReadFlat(env, in.Reader())
}
