package propset

import (
	"cmp"
	"strings"

	"github.com/docread/docread/internal/container/officecrypt"
	"github.com/docread/docread/internal/container/ole"
	"github.com/docread/docread/internal/format"
)

// ReadEncrypted is Read for the property sets that RC4 CryptoAPI has moved into a stream of
// their own, if it has. A workbook's embedded objects may lie there too, and get a note.
// It does nothing without a storage or a cipher.
func ReadEncrypted(env *format.Env, storage *ole.Entry, cipher *officecrypt.RC4) {
	if storage == nil || cipher == nil {
		return
	}
	entry := cmp.Or(storage.Find("encryption"), storage.Find("EncryptedSummary")) // the second is PowerPoint's
	if entry == nil {
		return
	}
	stream, err := entry.Peek(entry.Size)
	if err != nil {
		return
	}
	entries := cipher.Summary(stream)
	if len(entries) == 0 {
		return
	}
	for name := range entries {
		if strings.HasPrefix(name, "MBD") {
			env.Out.Note("encrypted embedded objects not opened")
		}
	}
	read(env.Meta, func(name string) source {
		if content := entries[name]; content != nil && content.Size() <= maxStream {
			return content
		}
		return nil
	})
}
