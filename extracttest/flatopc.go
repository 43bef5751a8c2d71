package extracttest

import (
	"encoding/base64"
	"fmt"
	"path"
	"strings"
)

// FlatOPC returns a Word, Excel or PowerPoint package as one XML file. It gives
// every part a general content type.
func FlatOPC(archive []byte) []byte {
	flat := []byte(`<?xml version="1.0"?><?mso-application progid="Word.Document"?>` +
		`<pkg:package xmlns:pkg="http://schemas.microsoft.com/office/2006/xmlPackage">`)
	for _, part := range Unzip(archive) {
		element, mediaType, content := "xmlData", "application/xml", part.Body
		switch extension := path.Ext(part.Name); {
		case part.Name == "[Content_Types].xml":
			continue
		case extension != ".xml" && extension != ".rels":
			element, mediaType, content = "binaryData", "application/octet-stream", base64.StdEncoding.EncodeToString([]byte(content))
		case strings.HasPrefix(content, "<?xml"):
			_, content, _ = strings.Cut(content, "?>")
		}
		flat = fmt.Appendf(flat, `<pkg:part pkg:name="/%s" pkg:contentType="%s"><pkg:%s>%s</pkg:%[3]s></pkg:part>`,
			escapeXML(part.Name), mediaType, element, content)
	}
	return append(flat, "</pkg:package>"...)
}
