// Package zippart looks at the start of an archive's entry, for formats that
// tell a file's type or state by it.
package zippart

import (
	"io"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/zipguard"
)

// Peek returns what look makes of the first n bytes of a part, or of as many as
// can be read: none if the part is nil. They are held against the archive's
// budget until look returns.
func Peek[T any](part *zipguard.File, n int64, look func(head []byte) T) T {
	content, err := part.Open()
	if err != nil {
		return look(nil)
	}
	defer content.Close()
	b := budget.Of(content.(budget.Holder)) // the reader of every entry is one
	head, _ := budget.Make[byte](b, min(n, part.Size))
	defer budget.Free(b, &head)
	read, _ := io.ReadFull(content, head)
	return look(head[:read])
}
