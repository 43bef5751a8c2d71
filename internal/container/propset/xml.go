package propset

import (
	"strings"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/xmlguard"
)

// ReadXML reads the element that x is at the start of: the core properties of a
// package, or the DocumentProperties of Office 2003, whose names have capitals.
func ReadXML(x *xmlguard.Scanner, meta *format.Metadata) {
	var written []byte
	value := func() string {
		written = x.AppendText(written[:0], format.MaxProperty)
		if x.Err() != nil {
			return ""
		}
		return string(written)
	}
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "title", "Title":
			meta.Title = value()
		case "creator", "Author":
			meta.Author = value()
		case "subject", "Subject":
			meta.Subject = value()
		case "language":
			meta.Language = strings.TrimSpace(value())
		case "created", "Created":
			meta.Created = format.ParseTime(value())
		case "modified", "LastSaved":
			meta.Modified = format.ParseTime(value())
		}
	}
}
