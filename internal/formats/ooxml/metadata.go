package ooxml

import (
	"io"
	"strings"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// maxCoreProperties is the bytes of that part which are read. Its usual size is
// under 1 KiB, and it must not use up the limits that the text needs.
const maxCoreProperties = 2 << 20

// readCoreProperties reads ECMA-376 part 2, clause 11. A damaged property is a missing one, as are those after it.
func readCoreProperties(b *budget.Budget, part *zipguard.File, meta *format.Metadata) {
	content, err := part.Open()
	if err != nil {
		return
	}
	defer content.Close()
	x := xmlguard.NewScanner(b.Reader(io.LimitReader(content, maxCoreProperties)))
	defer x.Close()
	var written []byte
	value := func() string {
		written = x.AppendText(written[:0], format.MaxProperty)
		if x.Err() != nil {
			return ""
		}
		return string(written)
	}
	for x.NextChild(0); x.NextChild(1); {
		switch string(x.Name()) {
		case "title":
			meta.Title = value()
		case "creator":
			meta.Author = value()
		case "subject":
			meta.Subject = value()
		case "language":
			meta.Language = strings.TrimSpace(value())
		case "created":
			meta.Created = format.ParseTime(value())
		case "modified":
			meta.Modified = format.ParseTime(value())
		}
	}
}
