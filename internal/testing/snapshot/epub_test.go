package snapshot

import (
	"github.com/docread/docread"
	"github.com/docread/docread/extracttest"
)

func epubFixtures() []fixture {
	book := extracttest.EPUB(
		extracttest.Chapter{Title: "Departure", Body: `<h1>Casting off</h1><p>Alex reads the <a href="https://example.com/sea">tides</a>.</p>`},
		extracttest.Chapter{Body: `<ol start="3"><li>Ramp</li></ol><p><img src="ferry.png" alt="The ferry"/></p>`},
	)
	return []fixture{
		{name: "epub3", file: book},
		{name: "epub3-from-chapter-2", file: book, request: docread.Request{Section: 2}},
		{name: "epub2", file: extracttest.Zip(
			part{Name: "mimetype", Body: "application/epub+zip"},
			part{Name: "META-INF/container.xml", Body: `<container><rootfiles><rootfile full-path="book.opf" media-type="application/oebps-package+xml"/></rootfiles></container>`},
			part{Name: "book.opf", Body: `<package version="2.0"><metadata><title>Harbour walks</title></metadata><manifest>
<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/><item id="b" href="b.xhtml" media-type="application/xhtml+xml"/>
<item id="toc" href="toc.ncx" media-type="application/x-dtbncx+xml"/>
</manifest><spine toc="toc"><itemref idref="b"/><itemref idref="a"/></spine></package>`},
			part{Name: "toc.ncx", Body: `<ncx><navMap><navPoint><navLabel><text>Departure</text></navLabel><content src="b.xhtml"/></navPoint></navMap></ncx>`},
			part{Name: "a.xhtml", Body: `<html><body><p>Second in the spine</p></body></html>`},
			part{Name: "b.xhtml", Body: `<html><head><title>OMITTED title</title></head><body><p>First in the spine</p></body></html>`},
		)},
		{name: "epub-drm", file: extracttest.WithParts(book, part{
			Name: "META-INF/encryption.xml",
			Body: `<encryption><EncryptedData><CipherData><CipherReference URI="OEBPS/chapter1.xhtml"/></CipherData></EncryptedData></encryption>`,
		})},
	}
}
