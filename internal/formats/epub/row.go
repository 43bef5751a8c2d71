package epub

import (
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/zipguard"
)

// OpenZip opens an archive that is a book.
func OpenZip(archive *zipguard.Archive) (format.Document, bool) {
	return format.Document{MediaType: mediaType, Read: func(env *format.Env) error { return Read(env, archive) }}, Is(archive)
}
