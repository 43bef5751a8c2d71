package odf

import (
	"errors"
	"fmt"
	"io"

	"github.com/docread/docread/internal/container/doctype"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// parts are the files of one document in a package.
type parts struct {
	archive *zipguard.Archive // nil for flat XML
	folder  string            // empty, or ending in a slash
	keys    *keys             // nil unless some are encrypted and there is a password
}

func (p parts) find(name string) *zipguard.File { return p.archive.Find(p.folder + name) }

func (p parts) within(folder string) parts {
	p.folder += folder + "/"
	return p
}

// size returns the bytes that a part is said to have once it is opened.
func (p parts) size(part *zipguard.File) int64 {
	if part == nil {
		return 0
	}
	if s := p.keys.sealOf(part); s != nil {
		return s.size
	}
	return part.Size
}

// open returns a part's content, decrypted if need be.
func (p parts) open(part *zipguard.File) (io.ReadCloser, error) {
	if s := p.keys.sealOf(part); s != nil {
		return p.keys.open(part, s)
	}
	return part.Open()
}

// scan is xmlpart.Scan for a part that may be encrypted. Unless root is empty, the part may declare that document type.
func (p parts) scan(part *zipguard.File, root string, read func(*xmlguard.Scanner)) error {
	content, err := p.open(part)
	if err != nil {
		return err
	}
	defer content.Close()
	if root != "" {
		return doctype.ScanFrom(budget.Of(content.(budget.Holder)), content, p.size(part), root, read) // all that open returns is a Holder
	}
	x := xmlguard.NewScanner(content)
	defer x.Close()
	read(x)
	return x.Err()
}

// malformed turns the errors of a decoder over bytes in memory into fault.ErrMalformed.
type malformed struct{ decoder io.Reader }

func (m malformed) Read(p []byte) (int, error) {
	n, err := m.decoder.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("odf: encoded data: %w", fault.ErrMalformed)
	}
	return n, err
}
