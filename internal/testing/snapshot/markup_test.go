package snapshot

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"

	"github.com/docread/docread/extracttest"
)

type (
	part        = extracttest.Part
	relatedPart = extracttest.RelatedPart
)

// element wraps content in the element that has the given start tag.
func element(start string, content ...string) string {
	name, _, _ := strings.Cut(start, " ")
	return "<" + start + ">" + strings.Join(content, "") + "</" + name + ">"
}

// lines puts blocks of markup on lines of their own, which keeps the source style readable.
func lines(blocks ...string) string { return "\n" + strings.Join(blocks, "\n") + "\n" }

func uint16s(values ...int) string {
	var out []byte
	for _, v := range values {
		out = binary.LittleEndian.AppendUint16(out, uint16(v))
	}
	return string(out)
}

func uint32s(values ...int) string {
	var out []byte
	for _, v := range values {
		out = binary.LittleEndian.AppendUint32(out, uint32(v))
	}
	return string(out)
}

func zeros(n int) string { return strings.Repeat("\x00", n) }

func utf16LE(s string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune(s)) {
		out = binary.LittleEndian.AppendUint16(out, unit)
	}
	return string(out)
}

// edited returns archive with the first old in the named part replaced.
func edited(archive []byte, name, old, replacement string) []byte {
	for _, p := range extracttest.Unzip(archive) {
		if p.Name == name && strings.Contains(p.Body, old) {
			return extracttest.WithParts(archive, part{Name: name, Body: strings.Replace(p.Body, old, replacement, 1)})
		}
	}
	panic(name + " does not hold " + old)
}

// variant returns an Office Open XML file as another variant of its family.
func variant(name string, archive []byte, mainType, variantType string) fixture {
	return fixture{name: name, file: edited(archive, "[Content_Types].xml", officeType+mainType+".main+xml", variantType+".main+xml")}
}

const (
	officeType    = "application/vnd.openxmlformats-officedocument."
	microsoftType = "application/vnd.ms-"
)

// What Word, Excel and PowerPoint share.
const (
	chartPart = `<c:chartSpace xmlns:c="c" xmlns:a="a"><c:chart>
<c:title><c:tx><c:rich><a:p><a:r><a:t>Crossings</a:t></a:r></a:p></c:rich></c:tx></c:title>
<c:ser><c:tx><c:v>Cars</c:v></c:tx><c:cat><c:strLit><c:pt><c:v>Spring</c:v></c:pt><c:pt><c:v>Autumn</c:v></c:pt></c:strLit></c:cat>
<c:val><c:numLit><c:pt><c:v>9999</c:v></c:pt></c:numLit></c:val></c:ser>
<c:valAx><c:title><c:tx><c:rich><a:p><a:r><a:t>Per day</a:t></a:r></a:p></c:rich></c:tx></c:title></c:valAx>
</c:chart></c:chartSpace>`
	smartArtPart = `<dgm:dataModel xmlns:dgm="dgm" xmlns:a="a">
<dgm:pt modelId="1"><dgm:t><a:p><a:r><a:t>Captain</a:t></a:r></a:p></dgm:t></dgm:pt>
<dgm:pt modelId="2"><dgm:t><a:p><a:r><a:t>Deckhand</a:t></a:r></a:p></dgm:t></dgm:pt>
<dgm:cxn srcId="1" destId="2"/></dgm:dataModel>`
	officeMath = `<m:oMath><m:r><m:t>t=</m:t></m:r><m:f><m:num><m:r><m:t>d+1</m:t></m:r></m:num><m:den><m:r><m:t>v</m:t></m:r></m:den></m:f>
<m:r><m:t>+</m:t></m:r><m:rad><m:deg/><m:e><m:sSup><m:e><m:r><m:t>w</m:t></m:r></m:e><m:sup><m:r><m:t>3</m:t></m:r></m:sup></m:sSup></m:e></m:rad>
<m:nary><m:naryPr><m:chr m:val="∑"/></m:naryPr><m:sub><m:r><m:t>i</m:t></m:r></m:sub><m:sup><m:r><m:t>n</m:t></m:r></m:sup>
<m:e><m:d><m:e><m:sSub><m:e><m:r><m:t>s</m:t></m:r></m:e><m:sub><m:r><m:t>i</m:t></m:r></m:sub></m:sSub></m:e></m:d></m:e></m:nary></m:oMath>`
)

var officeGraphics = []relatedPart{
	{ID: "chart", Kind: "chart", Target: "chart.xml", Body: chartPart},
	{ID: "smartArt", Kind: "diagramData", Target: "smartart.xml", Body: smartArtPart},
}
