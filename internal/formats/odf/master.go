package odf

import (
	"math"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
)

// A furnitureKind is something that a page takes from its master, and can turn off.
type furnitureKind uint8

const (
	ownShapes furnitureKind = iota // the master's shapes that are no placeholders
	header
	footer
	dateTime
	furnitureKinds
)

// furniture is a set of kinds.
type furniture uint8

func (f furniture) has(kind furnitureKind) bool { return f&(1<<kind) != 0 }
func (f *furniture) add(kind furnitureKind)     { *f |= 1 << kind }

var furnitureClasses = map[string]furnitureKind{"header": header, "footer": footer, "date-time": dateTime}

// furnitureOff reads a style:drawing-page-properties.
func furnitureOff(x *xmlguard.Scanner) (off furniture) {
	switches := [furnitureKinds]string{"background-objects-visible", "display-header", "display-footer", "display-date-time"}
	for kind := range furnitureKinds {
		if string(x.Attr(switches[kind])) == "false" {
			off.add(kind)
		}
	}
	return off
}

// masterText is the text of each shape of a master that no page has shown yet.
type masterText [furnitureKinds][]*delay

// Sizes in memory, rounded up.
const (
	masterBytes = 24 * int(furnitureKinds)
	delayBytes  = 64 // without its events
)

func (r *reader) readMasters(x *xmlguard.Scanner) {
	for depth := x.Depth(); r.next(x, depth); {
		if string(x.Name()) == "master-page" {
			r.readMaster(x)
		}
	}
}

// readMaster keeps the text of a master page of a presentation or drawing.
func (r *reader) readMaster(x *xmlguard.Scanner) {
	id, texts := string(name(x, "name")), new(masterText)
	r.inMaster = true
	for depth := x.Depth(); r.next(x, depth); {
		class := string(name(x, "class"))
		kind := furnitureClasses[class]
		// Other placeholders hold prompts, or the date on which the file was saved.
		if !isShape(x) || class != "" && kind != header && kind != footer || isTrue(x, "placeholder") {
			continue
		}
		r.readMasterShape(x, &texts[kind])
	}
	r.inMaster = false
	r.masters.put(r.budget, id, texts, masterBytes)
}

func (r *reader) readMasterShape(x *xmlguard.Scanner, into *[]*delay) {
	t := delay{events: tape.NewRecorder(r.budget), limit: math.MaxInt}
	r.divert(&t, func() {
		r.mark(tape.Paragraph)
		r.shape(x, nil)
	})
	if t.visible && r.budget.Hold(delayBytes) {
		budget.Append(r.budget, into, &t)
	} else {
		t.events.Free()
	}
}

// takeMasterText returns the text of its master that a page is the first to
// show. A deck from PowerPoint has a copy of the master for each layout.
func (r *reader) takeMasterText(page *xmlguard.Scanner) (taken masterText) {
	texts := r.masters.get(page.Attr("master-page-name"))
	if texts == nil {
		return taken
	}
	off := r.style(pageStyle, page.Attr("style-name")).off
	for kind := range furnitureKinds {
		if !off.has(kind) {
			taken[kind] = slices.DeleteFunc(texts[kind], func(t *delay) bool { return !r.margins.IsNew(r.budget, t.events.Events()) })
			texts[kind] = nil
		}
	}
	return taken
}

func (r *reader) writeMasterText(shapes []*delay) {
	for _, t := range shapes {
		r.flush(t)
		t.events.Free()
	}
}
