// Package epub reads EPUB 2 and 3 books: the chapters in the order of the
// spine, each as a section (EPUB 3.3, W3C; Open Packaging Format 2.0.1, IDPF).
package epub

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"path"
	"sync"

	"github.com/docread/docread/internal/container/zippart"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/formats/html"
	"github.com/docread/docread/internal/formats/html/css"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// The fixed bounds, none of whose passing is reported.
const (
	maxID        = 256     // bytes; an item with a longer id is not found
	maxHref      = 4 << 10 // bytes; a longer one leads nowhere, and is not normalised
	maxFallbacks = 16      // in one chain, which may be a circle
	headSize     = 64      // bytes of a part that tell a media type, or markup from cipher
	maxTitle     = 256     // bytes of a chapter's name
	maxContents  = 4 << 20 // bytes of a navigation document that are searched for names
	lookAhead    = 8 << 10 // bytes of a chapter that are searched for its title element and a heading
)

const mediaType = "application/epub+zip"

var lookAheads = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, lookAhead) }}

// Is reports whether the archive is a book, by its mimetype entry or else by its container file.
func Is(archive *zipguard.Archive) bool {
	namesBook := func(head []byte) bool { return bytes.Contains(bytes.ToLower(head), []byte(mediaType)) }
	return zippart.Peek(archive.Find("mimetype"), headSize, namesBook) || declaredPackage(archive) != nil
}

// Read writes the book's chapters to out. A book under DRM is
// fault.ErrEncrypted. Trouble with one chapter is reported to out.
func Read(env *format.Env, archive *zipguard.Archive) error {
	out := env.Out
	b, err := readPackage(archive, env.Meta)
	if len(b.chapters) == 0 && !errors.Is(err, xmlguard.ErrDoctype) {
		b.listEveryPage()
		if err == nil {
			err = fault.ErrMalformed
		}
	}
	if len(b.chapters) == 0 {
		return err
	}
	if b.isLocked() {
		return fault.ErrEncrypted
	}
	if err := archive.Afford(b.chapters...); err != nil {
		return err
	}
	out.Lost("the order of the chapters", err)
	out.SetTotal(len(b.chapters))
	titles := b.titles()
	for i, chapter := range b.chapters {
		if out.Done() {
			break
		}
		if !out.Section(text.KindChapter, i+1, titles[chapter]) {
			continue
		}
		if err := b.readChapter(env, chapter, titles[chapter] != ""); err != nil {
			out.Lost(fmt.Sprintf("chapter %d", i+1), err)
		}
	}
	return nil
}

func (b *book) readChapter(env *format.Env, chapter *zipguard.File, named bool) error {
	content, err := chapter.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	ahead := lookAheads.Get().(*bufio.Reader)
	defer lookAheads.Put(ahead)
	defer ahead.Reset(nil)
	ahead.Reset(content)
	if !named {
		// An entry repeats its error, so the HTML reader meets any that ends this look.
		start, _ := ahead.Peek(lookAhead)
		env.Out.NameSection(firstHeading(env.Budget, start))
	}
	sheet := func(href []byte) *css.Sheet {
		return b.sheet(env.Out, resolve(b.archive, path.Dir(chapter.Name), href))
	}
	return html.Read(env, ahead, html.Options{XHTML: true, SkipTitle: true, Sheet: sheet})
}
