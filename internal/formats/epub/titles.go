package epub

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/docread/docread/internal/container/doctype"
	"github.com/docread/docread/xmlguard"
	"github.com/docread/docread/zipguard"
)

// titles returns the name that the table of contents gives each chapter: that
// of its first entry. Names are no part of the text, so trouble here is not reported.
func (b *book) titles() map[*zipguard.File]string {
	titles := map[*zipguard.File]string{}
	if b.readNav(titles); len(titles) == 0 {
		b.readNCX(titles)
	}
	return titles
}

func (b *book) readNav(titles map[*zipguard.File]string) {
	content, err := b.nav.Open()
	if err != nil {
		return
	}
	defer content.Close()
	z := html.NewTokenizer(io.LimitReader(content, maxContents))
	inContents := false
	for tag, more := nextTag(z); tag != ""; tag, more = nextTag(z) {
		switch tag {
		case "nav":
			kinds := strings.Fields(attribute(z, more, "epub:type"))
			inContents = len(kinds) == 0 || slices.Contains(kinds, "toc")
		case "a":
			if !inContents {
				continue
			}
			if chapter := resolve(b.archive, b.nav.Name, attribute(z, more, "href")); chapter != nil && titles[chapter] == "" {
				titles[chapter] = textUntil(z, "a")
			}
		}
	}
}

func (b *book) readNCX(titles map[*zipguard.File]string) {
	var label []byte
	_ = doctype.Scan(b.ncx, "ncx", func(x *xmlguard.Scanner) {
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
				if chapter := resolve(b.archive, b.ncx.Name, string(x.Attr("src"))); chapter != nil && titles[chapter] == "" {
					titles[chapter] = string(bytes.TrimSpace(label))
				}
			}
		}
	})
}

// firstHeading returns the text of the first heading that ends within start, if that is UTF-8.
func firstHeading(start []byte) string {
	z := html.NewTokenizer(bytes.NewReader(start))
	for tag, _ := nextTag(z); tag != ""; tag, _ = nextTag(z) {
		if len(tag) == 2 && tag[0] == 'h' && tag[1] >= '1' && tag[1] <= '6' {
			if title := textUntil(z, tag); title != "" {
				return title
			}
		}
	}
	return ""
}

// nextTag advances to the next start tag and returns its name, or nothing at the end.
func nextTag(z *html.Tokenizer) (name string, hasAttributes bool) {
	for {
		switch z.Next() {
		case html.ErrorToken:
			return "", false
		case html.SelfClosingTagToken:
			z.NextIsNotRawText()
		case html.StartTagToken:
			tag, more := z.TagName()
			return string(tag), more
		}
	}
}

func attribute(z *html.Tokenizer, more bool, name string) string {
	for more {
		var key, value []byte
		if key, value, more = z.TagAttr(); string(key) == name {
			return string(value)
		}
	}
	return ""
}

// textUntil returns the start of the text before the end tag of the given name, without ruby text.
func textUntil(z *html.Tokenizer, end string) string {
	var title []byte
	inRuby := false
	for kind := z.Next(); kind != html.ErrorToken; kind = z.Next() {
		if kind == html.TextToken {
			if !inRuby && len(title) < maxTitle {
				title = append(title, z.Text()...)
			}
			continue
		}
		switch tag, _ := z.TagName(); string(tag) {
		case end:
			if !utf8.Valid(title) {
				return ""
			}
			return strings.Join(strings.Fields(string(title)), " ")
		case "rt", "rp":
			inRuby = kind == html.StartTagToken
		case "br":
			title = append(title, ' ')
		}
	}
	return ""
}
