package epub

import (
	"bytes"
	"io"
	"path"
	"unicode/utf8"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/container/doctype"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/htmltoken"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// titles are the names of chapters.
type titles map[*zipguard.File]string

// set gives a chapter a copy of name.
func (t *titles) set(b *budget.Budget, chapter *zipguard.File, name []byte) {
	budget.Put(b, t, chapter, b.String(name))
}

// titles returns the name that the table of contents gives each chapter: that
// of its first entry. Names are no part of the text, so trouble here is not reported.
func (b *book) titles() titles {
	found := b.readNav()
	if len(found) == 0 {
		return b.readNCX()
	}
	return found
}

func (b *book) readNav() (found titles) {
	content, err := b.nav.Open()
	if err != nil {
		return nil
	}
	defer content.Close()
	t := newTokens(b.budget, io.LimitReader(content, maxContents))
	defer t.free()
	folder, inContents := path.Dir(b.nav.Name), false
	for t.nextTag() {
		switch t.tag {
		case atom.Nav:
			inContents = isContents(t.Attr("epub:type"))
		case atom.A:
			if !inContents {
				continue
			}
			if chapter := resolve(b.archive, folder, t.Attr("href")); chapter != nil && found[chapter] == "" {
				found.set(b.budget, chapter, textUntil(t, atom.A))
			}
		}
	}
	return found
}

// isContents reports whether a nav element of the given kinds is the table of contents.
func isContents(kinds []byte) bool {
	for kind := range bytes.FieldsSeq(kinds) {
		if string(kind) == "toc" {
			return true
		}
	}
	return len(bytes.TrimSpace(kinds)) == 0
}

func (b *book) readNCX() (found titles) {
	var label []byte
	_ = doctype.Scan(b.ncx, "ncx", func(x *xmlguard.Scanner) {
		folder := path.Dir(b.ncx.Name)
		for x.Next() {
			if x.Kind() != xmlguard.Start {
				continue
			}
			switch string(x.Name()) {
			case "pageList", "navList":
				return
			case "navPoint":
				label = label[:0]
			case "text":
				label = x.AppendText(label[:0], maxTitle)
			case "content":
				if chapter := resolve(b.archive, folder, x.Attr("src")); chapter != nil && found[chapter] == "" {
					found.set(b.budget, chapter, bytes.TrimSpace(label))
				}
			}
		}
	})
	return found
}

// firstHeading returns the text of the first heading that ends within start, if that is UTF-8.
func firstHeading(b *budget.Budget, start []byte) string {
	t := newTokens(b, bytes.NewReader(start))
	defer t.free()
	for t.nextTag() {
		switch t.tag {
		case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
			if title := textUntil(t, t.tag); len(title) > 0 {
				return string(title)
			}
		}
	}
	return ""
}

// textUntil returns the start of the text before the end tag of the given name, without ruby text.
func textUntil(t *tokens, end atom.Atom) []byte {
	var title []byte
	inRuby := false
	for kind := t.next(); kind != htmltoken.End; kind = t.next() {
		switch tag := t.tag; {
		case tag == end:
			return firstWords(title)
		case tag == atom.Rt, tag == atom.Rp:
			inRuby = kind == htmltoken.StartTag && !t.SelfClosed
		case len(title) >= maxTitle:
		case tag == atom.Br:
			title = append(title, ' ')
		case kind == htmltoken.Text && !inRuby:
			title = append(title, t.Content...)
		}
	}
	return nil
}

// firstWords returns the start of p with single spaces, or nothing if p is not UTF-8.
func firstWords(p []byte) (line []byte) {
	const enough = maxTitle + utf8.UTFMax // for the Builder to cut it between runes
	if !utf8.Valid(p) {
		return nil
	}
	for word := range bytes.FieldsSeq(p) {
		if len(line) > 0 {
			line = append(line, ' ')
		}
		line = append(line, word[:min(len(word), enough)]...)
		if len(line) >= enough {
			return bytes.ToValidUTF8(line[:enough], nil)
		}
	}
	return line
}
