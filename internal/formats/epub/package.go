package epub

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/docread/docread/internal/container/doctype"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// A book is what the package document says.
type book struct {
	archive  *zipguard.Archive
	chapters []*zipguard.File // nil where the part is missing
	nav, ncx *zipguard.File
}

// An item is an entry of the manifest.
type item struct {
	part     *zipguard.File
	kind     itemKind
	fallback string
}

type itemKind uint8

const (
	unlisted itemKind = iota
	foreign           // a picture, say
	drawing           // SVG, whose text serves if there is no page to fall back on
	page
)

// declaredPackage returns the first package document that the container file names, or nil.
func declaredPackage(archive *zipguard.Archive) (part *zipguard.File) {
	// A container file that cannot be read names nothing.
	_ = doctype.Scan(archive.Find("META-INF/container.xml"), "container", func(x *xmlguard.Scanner) {
		for part == nil && x.Next() {
			if x.Kind() != xmlguard.Start || string(x.Name()) != "rootfile" {
				continue
			}
			href := string(x.Attr("full-path"))
			if string(x.Attr("media-type")) == "application/oebps-package+xml" || extension(href) == ".opf" {
				part = resolve(archive, "", href)
			}
		}
	})
	return part
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// resolve returns the part that href leads to from the part named base, or nil.
// Producers do not always escape, or compose letters as their archiver does.
func resolve(archive *zipguard.Archive, base, href string) *zipguard.File {
	if href = strings.TrimSpace(href); href == "" || len(href) > maxHref {
		return nil
	}
	folder := path.Dir(base)
	if href[0] == '/' {
		folder = ""
	}
	target, _, _ := strings.Cut(href, "#")
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	for _, name := range [...]string{target, href, norm.NFC.String(target), norm.NFD.String(target)} {
		if part := archive.Find(path.Join("/", folder, strings.ReplaceAll(name, `\`, "/"))); part != nil {
			return part
		}
	}
	return nil
}

// readPackage returns what could be read of the package document.
func readPackage(archive *zipguard.Archive) (*book, error) {
	b := &book{archive: archive}
	part := declaredPackage(archive)
	if part == nil {
		files := archive.Files()
		if i := slices.IndexFunc(files, func(f *zipguard.File) bool { return extension(f.Name) == ".opf" }); i >= 0 {
			part = files[i]
		}
	}
	manifest := map[string]item{}
	var spine []string
	tooMany := false
	err := doctype.Scan(part, "package", func(x *xmlguard.Scanner) {
		for !tooMany && x.Next() {
			switch {
			case x.Kind() != xmlguard.Start:
			case string(x.Name()) == "item":
				manifest[id(x, "id")] = b.readItem(x, part.Name)
			case string(x.Name()) == "itemref":
				spine = append(spine, id(x, "idref"))
			}
			tooMany = len(manifest) > maxItems || len(spine) > maxItems
		}
	})
	if tooMany {
		err = fault.ErrResource
	}
	delete(manifest, "")
	b.listChapters(manifest, spine)
	return b, err
}

func id(x *xmlguard.Scanner, attribute string) string {
	if value := x.Attr(attribute); len(value) <= maxID {
		return string(value)
	}
	return ""
}

func (b *book) readItem(x *xmlguard.Scanner, base string) item {
	href := string(x.Attr("href"))
	it := item{kind: foreign, fallback: id(x, "fallback")}
	switch declared := strings.ToLower(id(x, "media-type")); {
	case declared == "application/x-dtbncx+xml":
		b.ncx = resolve(b.archive, base, href)
		return it
	case strings.Contains(declared, "html"), declared == "application/x-dtbook+xml", declared == "text/x-oeb1-document", isPage(href):
		it.kind = page
	case declared == "image/svg+xml":
		it.kind = drawing
	default:
		return it
	}
	it.part = resolve(b.archive, base, href)
	if slices.Contains(strings.Fields(id(x, "properties")), "nav") {
		b.nav = it.part
	}
	return it
}

func isPage(name string) bool {
	return slices.Contains([]string{".xhtml", ".html", ".htm"}, extension(name))
}

// listChapters lists each item of the spine once. One that cannot hold text has no section.
func (b *book) listChapters(manifest map[string]item, spine []string) {
	listed := map[*zipguard.File]bool{}
	for _, idref := range spine {
		best := manifest[idref]
		for next, i := best, 0; best.kind != page && next.fallback != "" && i < maxFallbacks; i++ {
			if next = manifest[next.fallback]; next.kind > best.kind {
				best = next
			}
		}
		if best.kind != foreign && !listed[best.part] {
			b.chapters = append(b.chapters, best.part)
			listed[best.part] = best.part != nil
		}
	}
}

// everyPage stands in for a spine that is lost.
func everyPage(archive *zipguard.Archive) (pages []*zipguard.File) {
	for _, f := range archive.Files() {
		if isPage(f.Name) {
			pages = append(pages, f)
		}
	}
	return pages
}
