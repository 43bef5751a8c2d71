package html

import (
	"bytes"
	"cmp"
	"encoding/json"
	"html"
	"strings"
	"time"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/html/article"
	"github.com/docread/docread/internal/shared/runes"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// maxHead is the bytes of events that wait for the end of the head.
const maxHead = 64 << 10

// A head is what a page says of itself before its first text but the title.
// What comes later counts only for an article, or a limit would change the metadata.
type head struct {
	open      bool
	hasBase   bool
	hasTitle  bool // a title element has ended
	title     []byte
	site      string
	isArticle bool          // by its Open Graph type
	claim     article.Claim // by its types of schema.org
	// The sources of metadata, of which an earlier one wins.
	tags, linked, social format.Metadata
}

func (p *page) wantsMetadata() bool { return p.head.open || p.article != nil }

// rootTag takes the start tag of html, head or body.
func (p *page) rootTag() {
	if p.tokens.Tag == atom.Html && p.head.open {
		first(&p.head.tags.Language, p.tokens.Attr("lang"))
		first(&p.head.tags.Language, p.tokens.Attr("xml:lang"))
	}
	if p.tokens.Tag == atom.Body && p.shown.flags&muted == 0 {
		p.separate()
	}
}

func (p *page) titleText(words []byte) {
	if h := &p.head; !h.hasTitle && p.wantsMetadata() {
		h.title = append(h.title, runes.Cut(words, format.MaxProperty-len(h.title))...)
	}
	if p.options.SkipTitle {
		return
	}
	if p.article != nil {
		p.out.setBox(p.article.survey.Picture())
	}
	p.out.send(tape.Words, 0, words)
}

// headTag takes a meta, link or base element.
func (p *page) headTag() {
	switch z := p.tokens; {
	case z.Tag == atom.Link:
		p.linkSheet()
	case z.Tag == atom.Meta && p.wantsMetadata():
		for _, key := range [...]string{"name", "property", "itemprop", "http-equiv"} {
			if name := z.Attr(key); name != nil {
				p.head.readMeta(name, z.Attr("content"))
			}
		}
	// The base of a chapter or a mail would outlast it.
	case z.Tag == atom.Base && !p.head.hasBase && !p.options.isPart() && z.Attr("href") != nil:
		p.head.hasBase = true
		p.out.builder.SetBaseURL(string(z.Attr("href")))
	}
}

func (h *head) readMeta(name, content []byte) {
	var lower [len("citation_publication_date")]byte
	if len(name) > len(lower) {
		return
	}
	for i, c := range name {
		lower[i] = byte(unicode.ToLower(rune(c)))
	}
	switch string(lower[:len(name)]) {
	case "dc.title", "dcterms.title", "citation_title":
		first(&h.tags.Title, content)
	case "og:title", "twitter:title":
		first(&h.social.Title, content)
	case "og:type":
		h.isArticle = is(content, "article")
	case "og:site_name", "application-name":
		first(&h.site, content)
	case "author", "dc.creator", "dcterms.creator", "citation_author":
		first(&h.tags.Author, content)
	case "article:author":
		if !bytes.Contains(content, []byte("://")) {
			first(&h.social.Author, content)
		}
	case "description", "subject", "dc.subject", "dc.description", "dcterms.description":
		first(&h.tags.Subject, content)
	case "og:description":
		first(&h.social.Subject, content)
	case "content-language", "language", "dc.language", "dcterms.language":
		first(&h.tags.Language, content)
	case "article:published_time", "datepublished", "date", "created", "dc.date", "dc.date.issued", "dcterms.date", "dcterms.created", "dcterms.issued",
		"citation_publication_date", "citation_date":
		firstTime(&h.tags.Created, content)
	case "article:modified_time", "og:updated_time", "datemodified", "changed", "last-modified", "dcterms.modified":
		firstTime(&h.tags.Modified, content)
	}
}

// first sets a property unless it is known. There are few of them, so they are not held.
func first(property *string, value []byte) {
	if *property == "" {
		*property = string(runes.Cut(bytes.TrimSpace(value), format.MaxProperty))
	}
}

func firstTime(property *time.Time, value []byte) {
	const longest = 64
	if property.IsZero() && len(value) <= longest {
		*property = format.ParseTime(strings.ReplaceAll(string(value), "/", "-"))
	}
}

// A work is what schema.org says of an article or a page.
type work struct {
	Headline, DatePublished, DateModified string
	Author                                json.RawMessage
	Type                                  string `json:"@type"`
}

// readLinkedData reads JSON-LD, which is one thing, a list, or a graph of them.
func (h *head) readLinkedData(b *budget.Budget, script []byte, wantsClaim bool) {
	const perValue = 256 // bytes, in a list that grows
	isKnown := h.linked.Title != "" || !bytes.Contains(script, []byte(`"headline"`)) && !bytes.Contains(script, []byte(`"datePublished"`))
	if isKnown && (!wantsClaim || !h.claim.MayRaise(script)) {
		return
	}
	size := int64(len(script)) + perValue*int64(bytes.Count(script, []byte(",")))
	if !b.Hold(size) || !b.Work(budget.Step*len(script)) {
		return
	}
	defer b.Release(size)
	var top struct {
		work
		Graph []work `json:"@graph"`
	}
	// A value of another type costs only itself, and a script that is not JSON says nothing.
	if bytes.HasPrefix(bytes.TrimSpace(script), []byte("[")) {
		_ = json.Unmarshal(script, &top.Graph)
	} else {
		_ = json.Unmarshal(script, &top)
	}
	for _, w := range append(top.Graph, top.work) {
		h.claim = max(h.claim, article.ClaimOf([]byte(w.Type)))
		if isKnown || w.Headline == "" && w.DatePublished == "" {
			continue
		}
		first(&h.linked.Title, []byte(html.UnescapeString(w.Headline)))
		first(&h.linked.Author, []byte(authorNames(w.Author)))
		firstTime(&h.linked.Created, []byte(w.DatePublished))
		firstTime(&h.linked.Modified, []byte(w.DateModified))
	}
}

// authorNames reads a name, a person, or a list of either.
func authorNames(value json.RawMessage) string {
	var list []json.RawMessage
	if json.Unmarshal(value, &list) != nil {
		list = []json.RawMessage{value}
	}
	var names []string
	for _, one := range list {
		var person struct{ Name string }
		if json.Unmarshal(one, &person) != nil {
			_ = json.Unmarshal(one, &person.Name)
		}
		if person.Name != "" {
			names = append(names, person.Name)
		}
	}
	return strings.Join(names, ", ")
}

func (h *head) titleElement() string { return text.OneLine(string(h.title), format.MaxProperty) }

// describe fills in what m does not say yet.
func (h *head) describe(m *format.Metadata) {
	m.Title = cmp.Or(m.Title, h.titleElement())
	for _, source := range []*format.Metadata{&h.tags, &h.linked, &h.social} {
		m.Title, m.Author = cmp.Or(m.Title, source.Title), cmp.Or(m.Author, source.Author)
		m.Subject, m.Language = cmp.Or(m.Subject, source.Subject), cmp.Or(m.Language, source.Language)
		m.Created, m.Modified = cmp.Or(m.Created, source.Created), cmp.Or(m.Modified, source.Modified)
	}
}

func (p *page) endHead() {
	if !p.head.open {
		return
	}
	p.head.open = false
	p.head.describe(p.meta)
	if p.article == nil {
		p.out.release()
	}
}
