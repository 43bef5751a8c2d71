// Package xmlpart joins the two guards, for the formats that are XML in a zip.
package xmlpart

import (
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// Scan opens an XML part and calls read with a scanner before its first token.
// It returns the error that opening or scanning met; a nil part is
// zipguard.ErrInvalid. The scanner stops by itself when the context ends.
func Scan(part *zipguard.File, read func(*xmlguard.Scanner)) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	x := xmlguard.NewScanner(content)
	defer x.Close()
	read(x)
	return x.Err()
}
