// Package ooxml tells the variants of Office Open XML apart, and leads each to its reader.
package ooxml

import (
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/zipguard"
)

// A Document is a package that Open has recognised.
type Document struct {
	pkg      *opc.Package
	main     *zipguard.File // nil if it is missing
	variant  *variant
	indexErr error // from the content types or the package's relationships
}

// Open reports whether the archive is a Word, Excel or PowerPoint package. What
// is wrong with one that is, Read reports.
func Open(archive *zipguard.Archive) (*Document, bool) {
	d := &Document{pkg: opc.New(archive)}
	if !d.recognize() {
		return nil, false
	}
	return d, true
}

// MediaType returns the registered media type of the document's variant, in lower case.
func (d *Document) MediaType() string { return d.variant.mediaType }

// Read writes the document's text to out, until out is done. It returns what
// kept it from reading the main part, which is zipguard.ErrInvalid if there is
// none. Trouble with other parts goes to out.Lost.
func (d *Document) Read(env *format.Env) error {
	out := env.Out
	if d.main == nil {
		if d.indexErr != nil {
			return d.indexErr
		}
		return zipguard.ErrInvalid
	}
	out.Lost("the package's index", d.indexErr)
	return d.variant.family.read(env, d.pkg, d.main)
}
