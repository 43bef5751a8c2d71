package epub

import (
	"bytes"
	"cmp"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/xmlguard"
)

// readProperty takes an element of the package's metadata. Of several titles or
// the like the first counts, but all authors do.
func readProperty(x *xmlguard.Scanner, m *format.Metadata) {
	// The oldest books write Dublin Core's names with a capital.
	switch name := x.Name(); {
	case len(name) > len("language"):
	case bytes.EqualFold(name, []byte("title")):
		m.Title = cmp.Or(m.Title, property(x))
	case bytes.EqualFold(name, []byte("subject")):
		m.Subject = joined(m.Subject, property(x))
	case bytes.EqualFold(name, []byte("language")):
		m.Language = cmp.Or(m.Language, property(x))
	case bytes.EqualFold(name, []byte("creator")):
		if role := keywords(x, "role"); role == "" || role == "aut" {
			m.Author = joined(m.Author, property(x))
		}
	case string(x.Attr("event")) == "modification", string(x.Attr("property")) == "dcterms:modified":
		m.Modified = cmp.Or(m.Modified, format.ParseTime(property(x)))
	case bytes.EqualFold(name, []byte("date")):
		// Calibre writes the year 101 for a date that it does not know.
		if date := format.ParseTime(property(x)); m.Created.IsZero() && date.Year() != 101 {
			m.Created = date
		}
	}
}

// property returns the text of an element. There are few of them and they are short, so they are not held.
func property(x *xmlguard.Scanner) string {
	return string(bytes.TrimSpace(x.AppendText(nil, format.MaxProperty)))
}

func joined(list, next string) string {
	if list == "" || next == "" || len(list) >= format.MaxProperty {
		return cmp.Or(list, next)
	}
	return list + ", " + next
}
