// Package registry holds the one table of formats, and the dispatcher that
// leads a file to its reader. Detection, hints and versions all come from the table.
package registry

import (
	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/formats/archive"
	"github.com/docread/docread/internal/formats/doc"
	"github.com/docread/docread/internal/formats/docx"
	"github.com/docread/docread/internal/formats/epub"
	"github.com/docread/docread/internal/formats/html"
	"github.com/docread/docread/internal/formats/mail"
	"github.com/docread/docread/internal/formats/msg"
	"github.com/docread/docread/internal/formats/odf"
	"github.com/docread/docread/internal/formats/ooxml"
	"github.com/docread/docread/internal/formats/pages"
	"github.com/docread/docread/internal/formats/plaintext"
	"github.com/docread/docread/internal/formats/ppt"
	"github.com/docread/docread/internal/formats/rtf"
	"github.com/docread/docread/internal/formats/xls"
	"github.com/docread/docread/internal/formats/xmlss"
)

// The versions that two rows share.
const (
	ooxmlVersion = "builtin-ooxml/2"
	odfVersion   = "builtin-odf/2"
)

type hints = map[string]string

// table is in the order in which formats are tried, so a row that takes whatever
// is left comes after those that it would hide. A version rises when its text
// changes, once per release; the snapshots hold it to that.
var table = detect.Table{
	{
		Version: "builtin-epub/2", Types: []string{detect.EPUB}, Extensions: hints{"epub": detect.EPUB},
		Container: detect.Zip, HasXMLParts: true, OpenZip: epub.OpenZip,
	},
	{
		Version: odfVersion, Types: odf.PackageTypes(), Extensions: odf.Extensions,
		Container: detect.Zip, HasXMLParts: true, OpenZip: odf.OpenZip,
	},
	{
		Version: ooxmlVersion, Types: ooxml.Types(), Extensions: hints{"docx": detect.DOCX, "xlsx": detect.XLSX, "pptx": detect.PPTX},
		Container: detect.Zip, HasXMLParts: true, OpenZip: ooxml.OpenZip,
		Streams: ooxml.EncryptedStreams, OpenOLE: ooxml.OpenEncrypted,
	},
	{
		Version: "builtin-xlsb/2", Types: []string{detect.XLSB}, Extensions: hints{"xlsb": detect.XLSB},
		Container: detect.Zip, // and is found by the row above
	},
	{
		Version: "builtin-zip/2", Types: []string{detect.Zip}, Aliases: hints{"application/x-zip-compressed": detect.Zip},
		Container: detect.Zip, OpenZip: archive.OpenZip,
	},
	{
		Version: "builtin-tar/1", Types: []string{archive.Tar}, Extensions: hints{"tar": archive.Tar},
		Signature: archive.TarSignature, ReadWhole: archive.ReadTar,
	},
	{
		Version: "builtin-gzip/1", Types: []string{archive.Gzip}, Extensions: hints{"gz": archive.Gzip, "tgz": archive.Gzip},
		Aliases:   hints{"application/x-gzip": archive.Gzip},
		Signature: archive.GzipSignature, ReadWhole: archive.ReadGzip,
	},
	{
		Version: "builtin-bzip2/1", Types: []string{archive.Bzip2}, Extensions: hints{"bz2": archive.Bzip2, "tbz2": archive.Bzip2},
		Signature: archive.Bzip2Signature, ReadWhole: archive.ReadBzip2,
	},
	{
		Version: "builtin-tnef/1", Types: []string{msg.TNEF}, Aliases: hints{"application/ms-tnef": msg.TNEF},
		Signature: msg.TNEFSignature, ReadWhole: msg.ReadTNEF,
	},
	{
		Version: "builtin-doc/2", Types: []string{detect.DOC}, Extensions: hints{"doc": detect.DOC},
		Container: detect.OLE, Streams: doc.Streams, OpenOLE: compound(detect.DOC, described(withObjects(doc.Read, oleobject.InObjectPool))),
	},
	{
		Version: "builtin-xls/2", Types: []string{detect.XLS}, Extensions: hints{"xls": detect.XLS},
		Container: detect.OLE, Streams: xls.Streams, OpenOLE: compound(detect.XLS, described(withObjects(xls.Read, oleobject.InWorkbook))),
		Signature: xls.Signature, ReadWhole: xls.ReadWhole,
	},
	{
		Version: "builtin-ppt/2", Types: []string{detect.PPT}, Extensions: hints{"ppt": detect.PPT},
		Container: detect.OLE, Streams: ppt.Streams, OpenOLE: compound(detect.PPT, described(ppt.Read)),
	},
	{
		Version: "builtin-msg/2", Types: []string{detect.MSG}, Extensions: hints{"msg": detect.MSG},
		Container: detect.OLE, Streams: msg.Streams, OpenOLE: compound(detect.MSG, msg.Read),
	},
	{
		Version: "builtin-rtf/2", Types: []string{detect.RTF}, Aliases: hints{"text/rtf": detect.RTF, "application/x-rtf": detect.RTF},
		Signature: rtf.Signature, ReadText: rtf.ReadText,
	},
	{
		Injected: true, Types: []string{detect.PDF}, Extensions: hints{"pdf": detect.PDF}, Aliases: hints{"application/x-pdf": detect.PDF},
		Signature: pages.Signature, ReadWhole: pages.Read,
	},
	{
		Version: odfVersion, Types: odf.FlatTypes(),
		Root: odf.Root, ReadText: odf.ReadText,
	},
	{
		Version: ooxmlVersion, Types: []string{ooxml.FlatType},
		Root: ooxml.FlatRoot, ReadText: ooxml.ReadFlat,
	},
	{
		Version: ooxmlVersion, Types: []string{docx.Type2003},
		Root: docx.Root2003, ReadText: docx.ReadText2003,
	},
	{
		Version: "builtin-xmlss/1", Types: []string{xmlss.MediaType},
		Root: xmlss.Root, ReadText: xmlss.ReadText,
	},
	{
		Version: "builtin-html/2", Types: []string{detect.HTML, detect.XHTML},
		Extensions: hints{"html": detect.HTML, "htm": detect.HTML, "xhtml": detect.XHTML},
		ReadText:   html.ReadText,
	},
	{
		Version: "builtin-mail/2", Types: []string{detect.Mail, detect.MHTML},
		Extensions: hints{"eml": detect.Mail, "emlx": detect.Mail, "mbox": detect.Mail, "mht": detect.MHTML, "mhtml": detect.MHTML},
		Aliases:    hints{"application/x-mimearchive": detect.MHTML, "application/mbox": detect.Mail, "message/global": detect.Mail},
		Header:     mail.TypeOf, ReadText: mail.ReadText,
	},
	{
		Version: "builtin-text/2", Accepts: detect.IsText, Extensions: plaintext.Extensions, Aliases: plaintext.Aliases,
		ReadText: plaintext.Read,
	},
}

// Version names the extractor of a media type, or is empty if nothing reads it.
// The PDF engine may be nil.
func Version(mediaType string, engine *format.PDFEngine) string {
	switch f := table.Find(table.Canonical(mediaType)); {
	case f == nil:
		return ""
	case f.Injected:
		return pages.Version(engine)
	default:
		return f.Version
	}
}
