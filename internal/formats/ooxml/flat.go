package ooxml

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/xml"
	"hash/crc32"
	"io"
	"strings"

	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/charset"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// FlatType is the media type of a package that is one XML file. None is registered,
// and the part that tells Word from Excel can come anywhere.
const FlatType = "application/x-flat-opc"

// FlatRoot tells such a file by its root element.
func FlatRoot(head []byte, root string) string {
	const namespace = "schemas.microsoft.com/office/2006/xmlPackage"
	if (root == "package" || strings.HasSuffix(root, ":package")) && bytes.Contains(head, []byte(namespace)) {
		return FlatType
	}
	return ""
}

// ReadFlat stores the parts of a flat package in a zip in memory, and reads that as any other.
func ReadFlat(env *format.Env, in *format.Input, _ string) error {
	if env.Out.Style() == text.StyleSource {
		return text.Read(env.Out, in.Reader(), detect.XML)
	}
	flat, err := flatBytes(env.Budget, in)
	if err != nil {
		return err
	}
	p := newPacker(env.Budget, len(flat))
	damage := p.pack(flat)
	if err := p.finish(); err != nil {
		return err
	}
	limits := zipguard.Limits{MaxEntries: env.Budget.EntriesLeft(), MaxUncompressedBytes: env.Budget.UnpackedLeft()}
	archive, err := zipguard.Open(env.Budget.Context(), bytes.NewReader(p.packed), int64(len(p.packed)), limits)
	if err != nil {
		return err
	}
	d, ok := Open(archive)
	if !ok {
		return cmp.Or(damage, fault.ErrUnsupported)
	}
	return cmp.Or(d.Read(env), damage)
}

// flatBytes returns the file as UTF-8.
func flatBytes(b *budget.Budget, in *format.Input) ([]byte, error) {
	flat, err := in.Bytes()
	if err != nil {
		return nil, err
	}
	head := flat[:min(len(flat), detect.HeadSize)]
	if label := charset.InXML(head); bytes.IndexByte(head, 0) < 0 && (label == "" || strings.HasPrefix(strings.ToLower(label), "utf")) {
		return flat, nil
	}
	decoded := heldWriter{budget: b}
	_, err = io.Copy(&decoded, charset.NewReader(bytes.NewReader(flat), "", charset.InXML))
	return decoded.packed, err
}

// A heldWriter gathers bytes within the budget.
type heldWriter struct {
	budget *budget.Budget
	packed []byte
}

func (w *heldWriter) Write(p []byte) (int, error) {
	if !w.budget.Work(len(p)) || !budget.Append(w.budget, &w.packed, p...) {
		return 0, w.budget.Err()
	}
	return len(p), nil
}

// A packer makes a zip of a flat package. It only looks for where parts start
// and end: their readers check them, and the guard's scanner cannot give a part as it is written.
type packer struct {
	heldWriter
	zip   *zip.Writer
	types heldWriter
	count int
	err   error
}

func newPacker(b *budget.Budget, size int) *packer {
	const ownRecords = 4 << 10
	p := &packer{heldWriter: heldWriter{budget: b}, types: heldWriter{budget: b}}
	budget.Grow(b, &p.packed, size+size/32+ownRecords)
	p.zip = zip.NewWriter(&p.heldWriter)
	return p
}

// pack stores each part, and returns what is wrong with the XML around them.
func (p *packer) pack(flat []byte) error {
	var name string
	for rest := flat; p.err == nil && p.budget.Work(budget.Step); {
		var tag []byte
		tag, rest = p.nextTag(rest)
		qualified, local := tagName(tag)
		switch {
		case tag == nil:
			return xmlguard.ErrInvalid
		case bytes.HasPrefix(tag, []byte("<!")):
			return xmlguard.ErrDoctype
		case local == "package" && tag[1] == '/':
			return nil
		case tag[1] == '/', bytes.HasSuffix(tag, []byte("/>")):
		case local == "part":
			name = p.declare(tag)
		case local == "xmlData", local == "binaryData":
			var content []byte
			content, rest = p.cutContent(rest, qualified)
			p.storeData(name, content, local == "binaryData")
		}
	}
	return nil
}

// nextTag returns the first tag in xml and what follows it, or nil.
func (p *packer) nextTag(xml []byte) (tag, rest []byte) {
	for start := bytes.IndexByte(xml, '<'); start >= 0 && p.budget.Work(budget.Step+start); start = bytes.IndexByte(xml, '<') {
		xml = xml[start:]
		end := ">"
		switch {
		case bytes.HasPrefix(xml, []byte("<!--")):
			end = "-->"
		case bytes.HasPrefix(xml, []byte("<![CDATA[")):
			end = "]]>"
		case bytes.HasPrefix(xml, []byte("<?")):
			end = "?>"
		}
		size := bytes.Index(xml, []byte(end))
		if size < 0 || !p.budget.Work(size) {
			break
		}
		tag, xml = xml[:size+len(end)], xml[size+len(end):]
		if end == ">" {
			return tag, xml
		}
	}
	return nil, nil
}

// tagName returns the name in a start or end tag, with its prefix and without.
func tagName(tag []byte) (qualified []byte, local string) {
	const longest = 64
	qualified = bytes.TrimLeft(tag[:min(len(tag), longest)], "</")
	if end := bytes.IndexAny(qualified, " \t\r\n/>"); end >= 0 {
		qualified = qualified[:end]
	}
	return qualified, string(qualified[bytes.IndexByte(qualified, ':')+1:])
}

// cutContent splits xml at the end tag of the named element. Without one, all is content.
func (p *packer) cutContent(xml, name []byte) (content, rest []byte) {
	for tag, rest := p.nextTag(xml); tag != nil; tag, rest = p.nextTag(rest) {
		if after, isEnd := bytes.CutPrefix(tag[2:], name); tag[1] == '/' && isEnd && len(bytes.TrimSpace(after)) == len(">") {
			return xml[:len(xml)-len(rest)-len(tag)], rest
		}
	}
	return xml, nil
}

// declare lists the content type in the start tag of a part, and returns the part's name.
func (p *packer) declare(tag []byte) string {
	const scanWork = 1 << 10
	x := xmlguard.NewScanner(p.budget.Reader(bytes.NewReader(tag)))
	defer x.Close()
	if !p.budget.Work(scanWork) || !x.NextChild(0) {
		return ""
	}
	// A refusal stops the budget, which finish reports.
	_, _ = io.WriteString(&p.types, `<Override PartName="`)
	_ = xml.EscapeText(&p.types, x.Attr("name"))
	_, _ = io.WriteString(&p.types, `" ContentType="`)
	_ = xml.EscapeText(&p.types, x.Attr("contentType"))
	_, _ = io.WriteString(&p.types, `"/>`)
	return p.budget.String(bytes.TrimPrefix(x.Attr("name"), []byte("/")))
}

func (p *packer) storeData(name string, content []byte, isBinary bool) {
	if name == "" || name == opc.ContentTypesName {
		return
	}
	if !isBinary {
		p.store(name, bytes.TrimSpace(content))
		return
	}
	decoded, ok := budget.Make[byte](p.budget, 2*len(content)) // the digits, and then their bytes
	if !ok {
		return
	}
	defer budget.Free(p.budget, &decoded)
	size := 0
	for line := range bytes.FieldsSeq(content) { // without the indentation
		size += copy(decoded[size:], line)
	}
	data := decoded[size:]
	size, _ = base64.StdEncoding.Decode(data, decoded[:size]) // its reader tells if it is damaged
	p.store(name, data[:size])
}

func (p *packer) store(name string, content []byte) {
	const headerMemory = 256
	p.count++
	if p.count > p.budget.EntriesLeft() {
		p.err = zipguard.ErrEntries
		return
	}
	p.budget.Hold(headerMemory)
	size := uint64(len(content))
	w, err := p.zip.CreateRaw(&zip.FileHeader{Name: name, CRC32: crc32.ChecksumIEEE(content), CompressedSize64: size, UncompressedSize64: size})
	if err == nil {
		_, err = w.Write(content)
	}
	if err != nil {
		p.err = cmp.Or(p.budget.Err(), zipguard.ErrInvalid)
	}
}

// finish adds the list of content types, and ends the zip.
func (p *packer) finish() error {
	list := heldWriter{budget: p.budget}
	_, _ = io.Copy(&list, io.MultiReader(strings.NewReader("<Types>"), bytes.NewReader(p.types.packed), strings.NewReader("</Types>")))
	if p.err == nil {
		p.store(opc.ContentTypesName, list.packed)
	}
	return cmp.Or(p.budget.Err(), p.err, p.zip.Close())
}
