// Package format holds what every format reader is given, and what it tells
// the registry about itself.
package format

import (
	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/zipguard"
)

// A Format is one row of the registry: a family of files, how to tell it, and
// its reader. Media types are canonical: in lower case, without parameters.
type Format struct {
	// Version names the extractor, unless that is Injected by the caller.
	Version  string
	Injected bool
	// Types are the media types that the format reads. Accepts, if set, admits further ones.
	Types   []string
	Accepts func(mediaType string) bool
	// Extensions and Aliases lead from a file name's ending and from a declared
	// type to a canonical type. They are only hints.
	Extensions, Aliases map[string]string

	// Signature tells a file by its first bytes. Root tells a text that opens
	// with a tag, given that tag's name in lower case. Header tells any other
	// text. Each is optional, and returns the media type or nothing.
	Signature func(head []byte, hint string) string
	Root      func(head []byte, root string) string
	Header    func(head []byte, hint string) string

	// ReadText reads a file that is text underneath, in one pass, so that it
	// serves for a stream and for a member of an archive.
	ReadText func(env *Env, in *Input, mediaType string) error
	// ReadWhole reads a binary file that has no container around it.
	ReadWhole func(env *Env, in *Input) error

	// Container is the media type of what the format's files are packed in, if anything.
	Container string
	// HasXMLParts makes the source style show a zip's parts.
	HasXMLParts bool
	// OpenZip reports whether an archive is of this format.
	OpenZip func(archive *zipguard.Archive) (Document, bool)
	// Streams tell a compound file of this format, and OpenOLE opens one.
	Streams []ole.MainStream
	OpenOLE func(env *Env, file *ole.File, hint string) Document
}

// A Document is a file whose type is known. One with neither Read nor Err is a picture.
type Document struct {
	MediaType string
	Read      func(env *Env) error
	Err       error // why it cannot be read
}
