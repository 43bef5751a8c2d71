package ooxml

import (
	"io"

	"github.com/docread/docread/internal/container/propset"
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
	if x.NextChild(0) {
		propset.ReadXML(x, meta)
	}
}
