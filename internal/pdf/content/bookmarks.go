package content

import (
	"hash/maphash"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/pdf/syntax"
)

// bookmarks are the titles of a document's outline (ISO 32000-2, 12.3.3). They
// are matched by their words, which spares looking up where each leads.
type bookmarks struct {
	levels map[uint64]uint8 // by titleKey
	left   int              // items that may still be read
	read   bool
}

// bookmarkLevel is a layout.Outline.
func (r *Reader) bookmarkLevel(title []byte) int {
	if !r.bookmarks.read {
		r.bookmarks = bookmarks{read: true, left: maxBookmarks}
		r.readBookmarks(r.doc.Catalog.Dict("Outlines").Raw("First"), 1)
	}
	if len(r.bookmarks.levels) == 0 {
		return 0
	}
	return int(r.bookmarks.levels[titleKey(string(title))])
}

func (r *Reader) readBookmarks(o syntax.Object, level uint8) {
	const deepest, longest = 6, 1 << 10
	for b := &r.bookmarks; o.Kind != syntax.Null && b.left > 0 && level <= deepest; {
		b.left--
		item := r.doc.Dict(o)
		if title := item.Get("Title"); title.Kind.IsString() && len(title.Raw) <= longest {
			if key := titleKey(r.normalized(r.textOf(title))); key != 0 && b.levels[key] == 0 {
				budget.Put(r.doc.Meter.Budget, &b.levels, key, level)
			}
		}
		r.readBookmarks(item.Raw("First"), level+1)
		o = item.Raw("Next")
	}
}

var titleSeed = maphash.MakeSeed()

// titleKey is the same for titles that differ only in case, spacing, punctuation
// and a number before them. It is 0 for one without letters.
func titleKey(title string) uint64 {
	key := make([]byte, 0, 256)
	for _, r := range title {
		if unicode.IsLetter(r) || len(key) > 0 && unicode.IsDigit(r) {
			key = utf8.AppendRune(key, unicode.ToLower(r))
		}
	}
	if len(key) == 0 {
		return 0
	}
	return maphash.Bytes(titleSeed, key)
}
