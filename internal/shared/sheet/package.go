package sheet

import (
	"path"
	"strconv"

	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/drawingml"
	"github.com/docread/docread/text"
	"github.com/docread/docread/zipguard"
)

// A Package is a workbook whose sheets are parts of an archive: XLSX or XLSB.
type Package struct {
	*Writer
	Index                   Index
	StringsPart, StylesPart *zipguard.File // nil if missing

	pkg       *opc.Package
	rels      *opc.Relationships
	extension string
	parts     []*zipguard.File // of the sheets in Index

	drawing []byte // the ID of the current sheet's
}

// OpenPackage finds the parts that the workbook's sheets share.
func OpenPackage(out *text.Builder, pkg *opc.Package, main *zipguard.File) *Package {
	p := &Package{Writer: NewWriter(out), pkg: pkg, rels: pkg.Relationships(main), extension: path.Ext(main.Name)}
	p.Index = NewIndex(p.budget)
	p.StringsPart = p.rels.Find("sharedStrings", "sharedStrings"+p.extension)
	p.StylesPart = p.rels.Find("styles", "styles"+p.extension)
	return p
}

// AddSheet lists the sheet that the relationship with the given ID leads to.
// It reports whether the budget allows it.
func (p *Package) AddSheet(name, id []byte) bool {
	part := p.rels.Part(id)
	switch {
	case len(p.rels.All()) == 0:
		part = p.rels.Find("", "worksheets/sheet"+strconv.Itoa(len(p.parts)+1)+p.extension)
	case len(id) == 0: // a macro module, which a converted workbook still lists
		return true
	}
	return budget.Append(p.budget, &p.parts, part) && p.Index.Add(name)
}

// SetDrawing names the relationship that leads to the current sheet's drawing.
func (p *Package) SetDrawing(id []byte) {
	p.drawing = p.drawing[:0]
	budget.Append(p.budget, &p.drawing, id...)
}

// A ReadPart writes the cells of a sheet's part, and calls SetDrawing if it has one.
type ReadPart func(part *zipguard.File, rels *opc.Relationships) error

// ReadSheets writes each sheet: its cells, then its shapes and charts.
func (p *Package) ReadSheets(read ReadPart) error {
	if !budget.Grow(p.budget, &p.parts, 2) {
		return p.budget.Err()
	}
	if err := p.pkg.Afford(append(p.parts, p.StringsPart, p.StylesPart)...); err != nil {
		return err
	}
	p.out.Lost("the list of the workbook's parts", p.rels.Err())
	return p.Sheets(&p.Index, func(i int) error {
		if p.parts[i] == nil {
			return zipguard.ErrInvalid
		}
		rels := p.pkg.Relationships(p.parts[i])
		defer rels.Free()
		p.SetDrawing(nil)
		var controls map[string]bool
		if p.readControls(rels) {
			controls = p.boxes.known
		}
		err := read(p.parts[i], rels)
		p.EndTable()
		p.writeCaptions()
		if len(p.drawing) > 0 && !p.out.Full() {
			p.out.Lost("a drawing", drawingml.ReadSheetPart(p.out, p.pkg, rels.Part(p.drawing), controls))
		}
		if err != nil {
			return err
		}
		return rels.Err()
	})
}

// HasLinks reports whether the sheet in part has links that are worth looking for.
func (p *Package) HasLinks(part *zipguard.File, rels *opc.Relationships) bool {
	if !p.WantsLinks() {
		return false
	}
	for _, rel := range rels.All() {
		if rel.Kind != "hyperlink" {
			continue
		}
		if part.Size > MaxLinkSearch {
			p.out.Note("the links of a large sheet are left out")
		}
		return part.Size <= MaxLinkSearch
	}
	return false
}
