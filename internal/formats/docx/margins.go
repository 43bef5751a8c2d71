package docx

import (
	"slices"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// margins are the headers and footers that the sections refer to.
type margins struct {
	all  []margin
	seen map[string]bool // by relationship ID
}

type margin struct {
	name string // for the note on its loss
	part *zipguard.File
}

const header, footer = "a header", "a footer"

func (s *story) sectionProperties(x *xmlguard.Scanner) {
	if s.links != s.rels {
		return // only the body has sections
	}
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "headerReference":
			s.addMargin(header, x.Attr("id"))
		case "footerReference":
			s.addMargin(footer, x.Attr("id"))
		}
	}
}

func (d *document) addMargin(name string, id []byte) {
	m := &d.margins
	rel, found := d.rels.Get(id)
	switch {
	case !found, m.seen[rel.ID]:
	case len(m.all) == maxMargins:
		d.out.Lost(name, fault.ErrResource)
	default:
		if m.seen == nil {
			m.seen = map[string]bool{}
		}
		m.seen[rel.ID] = true
		m.all = append(m.all, margin{name, d.rels.Target(rel)})
	}
}

// writeMargins writes the headers and then the footers, but none whose text has been written.
func (d *document) writeMargins() {
	var written tape.Distinct
	held := tape.New(d.out)
	for _, name := range [...]string{header, footer} {
		for i, m := range d.margins.all {
			samePart := func(earlier margin) bool { return earlier.part == m.part && m.part != nil }
			if m.name != name || d.out.Done() || slices.ContainsFunc(d.margins.all[:i], samePart) {
				continue
			}
			err := xmlpart.Scan(m.part, d.newStory(&held, d.pkg.Relationships(m.part)).read)
			held.FlushOnce(&written)
			d.out.Lost(name, err)
		}
	}
}
