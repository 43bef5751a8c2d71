// Package odf reads OpenDocument text documents, spreadsheets, presentations
// and drawings, as zip packages or as flat XML.
//
// It reads what a person sees. Comments, deleted revisions, hidden text,
// page-number fields, ruby text, the prompts of master pages, a sheet's print
// header and footer and caches of linked tables are left out. Footnotes, endnotes
// and each distinct header and footer follow the body of a text. Embedded
// documents are listed; a docread.Reader can read them, and take a password.
package odf

import (
	"io"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/formats/odf"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// ErrEncrypted is the error of reading a document that needs a password.
var ErrEncrypted = fault.ErrEncrypted

// A Document is a package that Open has recognised.
type Document struct{ document *odf.Document }

// Open reports whether the archive is an OpenDocument package of a kind that
// this package reads. What is wrong with one that is, Read reports.
func Open(archive *zipguard.Archive) (*Document, bool) {
	document, ok := odf.Open(archive)
	if !ok {
		return nil, false
	}
	return &Document{document}, true
}

// MediaType returns the document's media type.
func (d *Document) MediaType() string { return d.document.MediaType() }

// Read writes the document's text to out, until out is done. It returns
// ErrEncrypted, or the error that a guard or the context gave for the main part.
// Trouble with styles or an embedded object is reported to out.
func (d *Document) Read(out *text.Builder) error { return format.NewEnv(out).Run(d.document.Read) }

// FlatType returns the media type of the flat XML document that starts with
// head, or nothing if it is none. The head must hold the root's start tag, which
// can take a few KiB.
func FlatType(head []byte) string { return odf.FlatType(head) }

// ReadFlat writes the text of the flat XML document in src to out, until out is
// done. It returns the error of src or of xmlguard.
func ReadFlat(out *text.Builder, src io.Reader) error {
	return format.NewEnv(out).Run(func(env *format.Env) error { return odf.ReadFlat(env, src) })
}
