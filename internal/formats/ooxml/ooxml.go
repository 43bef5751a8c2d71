// Package ooxml tells the variants of Office Open XML apart, and leads each to its reader.
package ooxml

import (
	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/zipguard"
)

// A Document is a package that Open has recognised.
type Document struct {
	pkg      *opc.Package
	main     *zipguard.File // nil if it is missing
	core     *zipguard.File // the core properties, or nil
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

// Read gives the document's metadata, its text and then its embedded objects. It
// returns what kept it from reading the main part, which is zipguard.ErrInvalid
// if there is none. Trouble with other parts goes to the Builder's Lost.
func (d *Document) Read(env *format.Env) error {
	if !env.IsAttachment() {
		readCoreProperties(env.Budget, d.core, env.Meta)
	}
	if d.main == nil {
		if d.indexErr != nil {
			return d.indexErr
		}
		return zipguard.ErrInvalid
	}
	env.Out.Lost("the package's index", d.indexErr)
	err := d.variant.family.read(env, d.pkg, d.main)
	if oleobject.MayFollow(err) {
		d.attachObjects(env)
	}
	return err
}
