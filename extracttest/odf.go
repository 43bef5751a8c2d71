package extracttest

import (
	"fmt"
	"strings"
)

// An ODF is the source of an OpenDocument file. Its fields other than Type and
// Parts hold markup, in which the standard's usual prefixes are declared.
type ODF struct {
	// Type is what follows "application/vnd.oasis.opendocument." in the media
	// type, such as "text" or "spreadsheet-template".
	Type            string
	Body            string // within office:text, office:spreadsheet and so on
	Styles          string // within office:styles
	AutomaticStyles string // within the content's office:automatic-styles
	MasterPages     string // within office:master-styles
	Parts           []Part // further members of the package, such as an embedded object's
	Meta            string // within office:meta
}

const (
	odfTypePrefix = "application/vnd.oasis.opendocument."
	odfProlog     = `<?xml version="1.0" encoding="UTF-8"?>` + "\n"
	odfNamespace  = "urn:oasis:names:tc:opendocument:xmlns:"
	odfRoot       = ` xmlns:office="` + odfNamespace + `office:1.0" xmlns:text="` + odfNamespace + `text:1.0"` +
		` xmlns:style="` + odfNamespace + `style:1.0" xmlns:table="` + odfNamespace + `table:1.0"` +
		` xmlns:draw="` + odfNamespace + `drawing:1.0" xmlns:presentation="` + odfNamespace + `presentation:1.0"` +
		` xmlns:number="` + odfNamespace + `datastyle:1.0" xmlns:svg="` + odfNamespace + `svg-compatible:1.0"` +
		` xmlns:fo="` + odfNamespace + `xsl-fo-compatible:1.0" xmlns:chart="` + odfNamespace + `chart:1.0"` +
		` xmlns:form="` + odfNamespace + `form:1.0" xmlns:xlink="http://www.w3.org/1999/xlink"` +
		` xmlns:dc="http://purl.org/dc/elements/1.1/" office:version="1.3"`
)

// ODT builds a text document of plain paragraphs.
func ODT(paragraphs ...string) []byte {
	return ODF{Type: "text", Body: odfParagraphs(paragraphs...)}.Zip()
}

// ODS builds a spreadsheet with one sheet, named Sheet1, of text cells.
func ODS(rows ...[]string) []byte {
	var body strings.Builder
	body.WriteString(`<table:table table:name="Sheet1"><table:table-column/>`)
	for _, row := range rows {
		body.WriteString("<table:table-row>")
		for _, cell := range row {
			fmt.Fprintf(&body, `<table:table-cell office:value-type="string">%s</table:table-cell>`, odfParagraphs(cell))
		}
		body.WriteString("</table:table-row>")
	}
	return ODF{Type: "spreadsheet", Body: body.String() + "</table:table>"}.Zip()
}

// ODP builds a presentation. A slide's first string is its title, and the others are its paragraphs.
func ODP(slides ...[]string) []byte {
	const frame = `<draw:frame presentation:class="%s" svg:x="2cm" svg:y="%dcm" svg:width="20cm" svg:height="3cm">` +
		`<draw:text-box>%s</draw:text-box></draw:frame>`
	var body strings.Builder
	for i, slide := range slides {
		fmt.Fprintf(&body, `<draw:page draw:name="page%d" draw:master-page-name="Standard">`, i+1)
		if len(slide) > 0 {
			fmt.Fprintf(&body, frame, "title", 1, odfParagraphs(slide[0]))
			fmt.Fprintf(&body, frame, "subtitle", 5, odfParagraphs(slide[1:]...))
		}
		body.WriteString("</draw:page>")
	}
	return ODF{Type: "presentation", Body: body.String()}.Zip()
}

func odfParagraphs(paragraphs ...string) string {
	blanks := strings.NewReplacer("  ", " <text:s/>", "&#x9;", "<text:tab/>", "&#xA;", "<text:line-break/>")
	var out strings.Builder
	for _, p := range paragraphs {
		out.WriteString("<text:p>" + blanks.Replace(escapeXML(p)) + "</text:p>")
	}
	return out.String()
}

// Zip builds the document as a package.
func (d ODF) Zip() []byte { return d.pack(d.members(), "") }

func (d ODF) members() []Part {
	styles := d.styles() + "<office:automatic-styles>" + odfPageLayout + "</office:automatic-styles>" + d.masterStyles()
	members := append([]Part{
		{"content.xml", odfDocument("document-content", "", "<office:automatic-styles>"+d.AutomaticStyles+"</office:automatic-styles>"+d.body())},
		{"styles.xml", odfDocument("document-styles", "", styles)},
	}, d.Parts...)
	if d.Meta != "" {
		members = append(members, Part{"meta.xml", odfDocument("document-meta", "", d.meta())})
	}
	return members
}

func (d ODF) meta() string {
	if d.Meta == "" {
		return ""
	}
	return `<office:meta xmlns:meta="` + odfNamespace + `meta:1.0">` + d.Meta + "</office:meta>"
}

// Flat builds the document as flat XML, without its Parts.
func (d ODF) Flat() []byte {
	automatic := "<office:automatic-styles>" + odfPageLayout + d.AutomaticStyles + "</office:automatic-styles>"
	mediaType := ` office:mimetype="` + odfTypePrefix + d.Type + `"`
	return []byte(odfDocument("document", mediaType, d.meta()+d.styles()+automatic+d.masterStyles()+d.body()))
}

// Encrypted builds a package that asks for a password. No password opens it.
// With whole set it is laid out as by LibreOffice 24.8, with one encrypted part.
func (d ODF) Encrypted(whole bool) []byte {
	const encryption = `<manifest:encryption-data><manifest:algorithm manifest:algorithm-name="Blowfish CFB"` +
		` manifest:initialisation-vector="AAAAAAAAAAA="/><manifest:key-derivation manifest:key-derivation-name="PBKDF2"` +
		` manifest:iteration-count="1024" manifest:salt="AAAAAAAAAAAAAAAAAAAAAA=="/></manifest:encryption-data>`
	cipher := strings.Repeat("\x9c\x04\xe1\x5b", 32)
	if whole {
		return d.pack([]Part{{"encrypted-package", cipher}}, encryption)
	}
	return d.pack([]Part{{"content.xml", cipher}, {"styles.xml", cipher}}, encryption)
}

func (d ODF) pack(members []Part, encryption string) []byte {
	var entries []odfEntry
	for _, member := range members {
		entries = append(entries, odfEntry{Part: member, encryption: encryption})
	}
	return d.packEntries(entries)
}

// An odfEntry is a member with what the manifest says of it.
type odfEntry struct {
	Part
	size       int // before encryption, or 0
	encryption string
}

func (d ODF) packEntries(entries []odfEntry) []byte {
	const entry = `<manifest:file-entry manifest:full-path="%s" manifest:media-type="%s"%s>%s</manifest:file-entry>`
	manifest := odfProlog + `<manifest:manifest xmlns:manifest="` + odfNamespace + `manifest:1.0" manifest:version="1.3">` +
		fmt.Sprintf(entry, "/", odfTypePrefix+d.Type, "", "")
	all := []Part{{"mimetype", odfTypePrefix + d.Type}}
	for _, e := range entries {
		size := ""
		if e.size > 0 {
			size = fmt.Sprintf(` manifest:size="%d"`, e.size)
		}
		manifest += fmt.Sprintf(entry, escapeXML(e.Name), "text/xml", size, e.encryption)
		all = append(all, e.Part)
	}
	return Zip(append(all, Part{"META-INF/manifest.xml", manifest + "</manifest:manifest>"})...)
}

func odfDocument(root, attributes, content string) string {
	return odfProlog + "<office:" + root + odfRoot + attributes + ">" + content + "</office:" + root + ">"
}

const odfPageLayout = `<style:page-layout style:name="Page"/>`

func (d ODF) styles() string { return "<office:styles>" + d.Styles + "</office:styles>" }

func (d ODF) masterStyles() string {
	pages := d.MasterPages
	if pages == "" {
		pages = `<style:master-page style:name="Standard" style:page-layout-name="Page"/>`
	}
	return "<office:master-styles>" + pages + "</office:master-styles>"
}

func (d ODF) body() string {
	element, _, _ := strings.Cut(d.Type, "-")
	if element == "graphics" {
		element = "drawing"
	}
	return "<office:body><office:" + element + ">" + d.Body + "</office:" + element + "></office:body>"
}
