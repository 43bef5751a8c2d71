package epub

import (
	"path"
	"slices"
	"strings"

	"github.com/docread/docread/internal/container/doctype"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/html/css"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// A book is what the package document says.
type book struct {
	archive  *zipguard.Archive
	budget   *budget.Budget   // the archive's
	chapters []*zipguard.File // nil where the part is missing
	nav, ncx *zipguard.File
	sheets   map[*zipguard.File]*css.Sheet
}

// declaredPackage returns the first package document that the container file names, or nil.
func declaredPackage(archive *zipguard.Archive) (part *zipguard.File) {
	// A container file that cannot be read names nothing.
	_ = doctype.Scan(archive.Find("META-INF/container.xml"), "container", func(x *xmlguard.Scanner) {
		for part == nil && x.Next() {
			if x.Kind() != xmlguard.Start || string(x.Name()) != "rootfile" {
				continue
			}
			href := x.Attr("full-path")
			if string(x.Attr("media-type")) == "application/oebps-package+xml" || hasExtension(href, ".opf") {
				part = resolve(archive, "", href)
			}
		}
	})
	return part
}

// readPackage returns what could be read of the package document.
func readPackage(archive *zipguard.Archive, meta *format.Metadata) (*book, error) {
	b := &book{archive: archive, budget: budget.Of(archive)}
	part := declaredPackage(archive)
	if part == nil {
		files := archive.Files()
		if i := slices.IndexFunc(files, func(f *zipguard.File) bool { return hasExtension(f.Name, ".opf") }); i >= 0 {
			part = files[i]
		}
	}
	m := manifest{memory: b.budget.Scope()}
	defer m.memory.ReleaseAll()
	var spine []itemID
	err := doctype.Scan(part, "package", func(x *xmlguard.Scanner) {
		folder, inMetadata := path.Dir(part.Name), false
		for b.budget.Err() == nil && x.Next() {
			switch {
			case x.Kind() != xmlguard.Start:
			case string(x.Name()) == "manifest":
				inMetadata = false
			case string(x.Name()) == "item":
				it := b.readItem(x, folder)
				it.fallback = m.id(x.Attr("fallback"))
				m.add(x.Attr("id"), it)
			case string(x.Name()) == "itemref":
				budget.Append(m.memory, &spine, m.id(x.Attr("idref")))
			case inMetadata || string(x.Name()) == "metadata":
				inMetadata = true
				readProperty(x, meta)
			}
		}
	})
	b.listChapters(&m, spine)
	return b, err
}

// keywords returns an attribute that holds a few known words, or nothing if it is too long to.
func keywords(x *xmlguard.Scanner, attribute string) string {
	if value := x.Attr(attribute); len(value) <= maxID {
		return string(value)
	}
	return ""
}

func (b *book) readItem(x *xmlguard.Scanner, folder string) item {
	href := x.Attr("href")
	it := item{kind: foreign}
	switch declared := strings.ToLower(keywords(x, "media-type")); {
	case declared == "application/x-dtbncx+xml":
		b.ncx = resolve(b.archive, folder, href)
		return it
	case strings.Contains(declared, "html"), declared == "application/x-dtbook+xml", declared == "text/x-oeb1-document", isPage(href):
		it.kind = page
	case declared == "image/svg+xml":
		it.kind = drawing
	default:
		return it
	}
	it.part = resolve(b.archive, folder, href)
	if slices.Contains(strings.Fields(keywords(x, "properties")), "nav") {
		b.nav = it.part
	}
	return it
}

// listChapters lists each item of the spine once. One that cannot hold text has no section.
func (b *book) listChapters(m *manifest, spine []itemID) {
	var listed map[*zipguard.File]bool
	for _, id := range spine {
		if !b.budget.Work(budget.Step) {
			return
		}
		if best := m.best(id); best.kind != foreign && !listed[best.part] {
			budget.Append(b.budget, &b.chapters, best.part)
			budget.Put(m.memory, &listed, best.part, best.part != nil)
		}
	}
}

// listEveryPage stands in for a spine that is lost.
func (b *book) listEveryPage() {
	for _, f := range b.archive.Files() {
		if b.budget.Work(budget.Step) && isPage(f.Name) {
			budget.Append(b.budget, &b.chapters, f)
		}
	}
}
