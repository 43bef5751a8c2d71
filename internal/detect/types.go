package detect

import (
	"strings"
)

// The media types that more than one package speaks of.
const (
	Binary   = "application/octet-stream"
	Zip      = "application/zip"
	OLE      = "application/x-ole-storage"
	PDF      = "application/pdf"
	RTF      = "application/rtf"
	Mail     = "message/rfc822"
	MHTML    = "multipart/related"
	HTML     = "text/html"
	XHTML    = "application/xhtml+xml"
	Plain    = "text/plain"
	Markdown = "text/markdown"
	CSV      = "text/csv"
	TSV      = "text/tab-separated-values"
	JSON     = "application/json"
	XML      = "application/xml"
	SVG      = "image/svg+xml"
	EPUB     = "application/epub+zip"
	DOC      = "application/msword"
	XLS      = "application/vnd.ms-excel"
	PPT      = "application/vnd.ms-powerpoint"
	MSG      = "application/vnd.ms-outlook"
	DOCX     = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
	XLSX     = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
	PPTX     = "application/vnd.openxmlformats-officedocument.presentationml.presentation"
	XLSB     = "application/vnd.ms-excel.sheet.binary.macroenabled.12"
	ODF      = "application/vnd.oasis.opendocument." // a prefix
)

// IsText reports whether a canonical type is read as a text file, as it is written.
func IsText(mediaType string) bool {
	switch mediaType {
	case HTML, XHTML:
		return false
	case JSON, XML, "application/yaml", "application/toml", "application/x-ndjson", "application/sql",
		"application/x-sh", "application/x-subrip", "application/x-tex", "application/graphql":
		return true
	}
	subtype, isText := strings.CutPrefix(mediaType, "text/")
	if !isText && strings.Contains(mediaType, "+") {
		subtype = strings.Replace(mediaType, "/", "", 1)
		isText = subtype != mediaType &&
			(strings.HasSuffix(subtype, "+xml") || strings.HasSuffix(subtype, "+json") || strings.HasSuffix(subtype, "+yaml"))
	}
	const maxName = 127
	return isText && subtype != "" && len(subtype) <= maxName && strings.Trim(subtype, "abcdefghijklmnopqrstuvwxyz0123456789.+-_") == ""
}

// bare returns a media type in lower case and without parameters.
func bare(mediaType string) string {
	mediaType, _, _ = strings.Cut(mediaType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// MayHoldText reports whether a declared type is other than a picture, sound, video or font.
func MayHoldText(mediaType string) bool {
	switch family, subtype, _ := strings.Cut(bare(mediaType), "/"); family {
	case "image":
		return strings.HasPrefix(subtype, "svg")
	case "audio", "video", "font":
		return false
	case "application":
		return !strings.HasPrefix(subtype, "font-") && !strings.HasPrefix(subtype, "x-font-") &&
			subtype != "vnd.ms-fontobject" && subtype != "vnd.ms-opentype" && subtype != "ogg"
	}
	return true
}
