package ooxml

import (
	"cmp"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/container/opc"
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/detect"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/xlsb"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// An objectSearch finds objects by the relationships, and not as the text is
// read, so that the list is the same from whichever sheet or slide that starts.
type objectSearch struct {
	env     *format.Env
	pkg     *opc.Package
	seen    map[*zipguard.File]bool
	pending []*zipguard.File
	objects []object
}

// An object is a part that another embeds.
type object struct {
	part   *zipguard.File
	source string // the name of that other part; empty for the main one
	id     string // of the relationship
}

// attachObjects attaches each part that the main part, or one that it leads to, embeds.
func (d *Document) attachObjects(env *format.Env) {
	if env.Out.Full() || !env.Budget.Work(budget.Step*len(d.pkg.Files())) || !slices.ContainsFunc(d.pkg.Files(), d.mayBeObject) {
		return
	}
	s := &objectSearch{env: env, pkg: d.pkg}
	s.isNew(d.main)
	s.visit(d.main, "")
	for i := 0; i < len(s.pending) && !env.Out.Full(); i++ {
		s.visit(s.pending[i], s.pending[i].Name)
	}
	// Office numbers parts and relationships in the order in which a person meets them.
	slices.SortFunc(s.objects, budget.Comparing(env.Budget, func(a, b object) int {
		return cmp.Or(compareNumbered(a.source, b.source), compareNumbered(a.id, b.id), compareNumbered(a.part.Name, b.part.Name))
	}))
	for i := 0; i < len(s.objects) && !env.Out.Full(); i++ {
		s.attach(s.objects[i].part)
	}
}

// mayBeObject spares most packages the search: they have only markup, media, fonts and printers' settings.
func (d *Document) mayBeObject(part *zipguard.File) bool {
	if strings.Contains(part.Name, "embeddings/") {
		return true
	}
	switch path.Ext(part.Name) {
	case ".xml", ".rels", ".vml", ".png", ".jpeg", ".emf", ".wmf", ".odttf", ".fntdata":
		return false
	case ".bin": // which is also the markup of a binary workbook
		return d.variant.family != excelBinary && !strings.Contains(part.Name, "printerSettings")
	}
	return !strings.Contains(part.Name, "media/")
}

// compareNumbered puts slide2 before slide10.
func compareNumbered(a, b string) int {
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

func (s *objectSearch) isNew(part *zipguard.File) bool {
	return part != nil && !s.seen[part] && budget.Put(s.env.Budget, &s.seen, part, true)
}

// visit takes the objects of a part, and the parts that it leads to. Damage is for the reader of its text to report.
func (s *objectSearch) visit(source *zipguard.File, name string) {
	b, rels := s.env.Budget, s.pkg.Relationships(source)
	defer rels.Free()
	lacksClass := false
	for _, rel := range rels.All() {
		switch rel.Kind {
		case "chart", "chartEx", "image": // a chart's workbook only repeats its numbers
		case "package", "oleObject":
			if part := rels.Target(rel); s.isNew(part) && b.Hold(int64(len(rel.ID))) {
				budget.Append(b, &s.objects, object{part, name, strings.Clone(rel.ID)})
				_, declared := s.pkg.ProgID(part)
				lacksClass = lacksClass || !declared
			}
		default:
			if part := rels.Target(rel); s.isNew(part) {
				budget.Append(b, &s.pending, part)
			}
		}
	}
	if lacksClass {
		s.declareObjects(source, rels)
	}
}

// declareObjects finds the classes of the objects in a part whose text was not read.
func (s *objectSearch) declareObjects(source *zipguard.File, rels *opc.Relationships) {
	if strings.EqualFold(path.Ext(source.Name), ".bin") {
		xlsb.DeclareObjects(s.env.Budget, source, rels)
		return
	}
	_ = xmlpart.Scan(source, func(x *xmlguard.Scanner) { // an object without a class counts as a document
		for x.NextChild(0); x.NextIn(1); {
			if oleobject.IsElement(x) {
				rels.DeclareObject(oleobject.Reference(x))
			}
		}
	})
}

func (s *objectSearch) attach(part *zipguard.File) {
	progID, _ := s.pkg.ProgID(part)
	class := oleobject.ClassOf(progID)
	if !class.IsDocument() {
		return
	}
	a := format.Attachment{Name: path.Base(part.Name), MediaType: class.MediaType, Size: part.Size}
	a.Content = func() (io.Reader, error) { return part.Open() }
	if a.MediaType == "" && strings.EqualFold(path.Ext(a.Name), ".bin") {
		a.MediaType = detect.OLE
	}
	s.env.Out.Lost(oleobject.AnObject, s.env.Attach(a))
}
