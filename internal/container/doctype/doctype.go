// Package doctype scans the few XML parts whose specifications once required a
// document type declaration, such as a book's NCX.
//
// Only a declaration that names the expected root and declares nothing itself
// is passed over. What it points at is never opened, and any other is left for
// xmlguard to refuse.
package doctype

import (
	"bytes"
	"io"
	"regexp"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

const window = 1 << 10 // bytes of a part in which the declaration must end

var declaration = regexp.MustCompile(
	`^\x{feff}?(?:\s|<\?[^>]*>|<!--[^>]*>)*(<!DOCTYPE\s+(?:\w+:)?(\w+)(?:\s+(?:PUBLIC|SYSTEM|"[^"]*"|'[^']*'))*\s*(?:\[\s*\]\s*)?>)`)

// Scan is xmlpart.Scan for a part that may declare the document type root.
func Scan(part *zipguard.File, root string, read func(*xmlguard.Scanner)) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	return ScanFrom(budget.Of(content.(budget.Holder)), content, part.Size, root, read) // the reader of every entry is a Holder
}

// ScanFrom is Scan for content of about the given size, which must repeat its errors.
func ScanFrom(b *budget.Budget, content io.Reader, size int64, root string, read func(*xmlguard.Scanner)) error {
	// The scanner meets any error that ends this read.
	head := make([]byte, min(window, size))
	n, _ := io.ReadFull(content, head)
	x := xmlguard.NewScanner(b.Reader(io.MultiReader(bytes.NewReader(without(head[:n], root)), content)))
	defer x.Close()
	read(x)
	return x.Err()
}

func without(head []byte, root string) []byte {
	if !bytes.Contains(head, []byte("<!DOCTYPE")) {
		return head
	}
	at := declaration.FindSubmatchIndex(head)
	if at == nil || string(head[at[4]:at[5]]) != root {
		return head
	}
	return append(head[:at[2]], head[at[3]:]...)
}
