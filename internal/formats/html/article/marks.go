package article

import (
	"bytes"
	"hash/maphash"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/formats/html/css"
)

// marks are what the markup says of a box.
type marks uint32

const (
	unseen     marks = 1 << iota // hidden, or only for screen readers
	isChrome                     // the site around the content: menus, banners, share bars, teasers
	isControl                    // a button, say
	isTrimming                   // about an article, though not its text: its header, tags and forms
	isByline                     // an author or a date
	isCaption
	isComments
	isMain // the main part of the page, by its element or role
	isBody // the text of an article, by its structured data or class
	isBlock
	isHeading
	isUsed // text or a picture refers to it
	isTab  // hidden until it is chosen
	isNote // an aside that belongs to the text
	isPrice
	isQuote
	onlyAdLabel
	hasBoldLink
	isHeaderCell
	inCode
	expands   // a button that opens what follows it
	namedByID // only its id calls it clutter

	trimmings = isTrimming | isByline | isCaption
	clutter   = unseen | isChrome | isControl | trimmings | isComments
)

func tagMarks(tag atom.Atom) marks {
	switch tag {
	case atom.Nav, atom.Aside, atom.Footer, atom.Dialog, atom.Search, atom.Menu, atom.Title:
		return isChrome
	case atom.Button, atom.Select, atom.Textarea, atom.Svg, atom.Video, atom.Audio, atom.Object:
		return isControl
	case atom.Header, atom.Form:
		return isTrimming
	case atom.Figcaption:
		return isCaption
	case atom.Time:
		return isByline
	case atom.Blockquote:
		return isQuote
	case atom.Th:
		return isHeaderCell
	case atom.Main:
		return isMain
	case atom.Pre:
		return inCode
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		return isHeading
	}
	return 0
}

func roleMarks(role []byte) marks {
	switch string(role) {
	case "navigation", "banner", "contentinfo", "complementary", "search", "dialog", "alertdialog", "menu", "menubar", "toolbar":
		return isChrome
	case "tooltip":
		return unseen
	case "main":
		return isMain
	case "note", "doc-footnote", "doc-endnotes", "doc-tip", "doc-notice":
		return isNote
	case "tabpanel":
		return isTab
	}
	return 0
}

func propertyMarks(property []byte) marks {
	switch string(property) {
	case "articleBody":
		return isBody
	case "author", "datePublished", "dateModified":
		return isByline
	case "caption", "image", "associatedMedia":
		return isCaption
	case "keywords", "publisher":
		return isTrimming
	case "price", "offers":
		return isPrice
	case "comment":
		return isComments
	}
	return 0
}

// words are those of the usual names of classes. Two words of a name also count when run together.
var words = func() map[string]marks {
	all := map[string]marks{}
	for m, list := range map[marks]string{
		unseen: "sronly screenreader visuallyhidden offscreen skiplink tooltiptext",
		isChrome: `nav navbar navigation menu submenu breadcrumb breadcrumbs sidebar footer masthead topbar toolbar pagination pager
			share shares sharing sharebar sharedaddy addthis social socials follow related relatedposts recommended recommendations recirc recirculation
			popular trending mostread readnext morestories teaser teasers promo promos promotion sponsor sponsored outbrain taboola
			ad ads advert adverts advertisement advertising adsense adslot dfp banner newsletter subscribe subscription signup login paywall cta
			cookie cookies consent gdpr modal popup overlay noprint nocontent`,
		isTrimming: "bio meta metadata postinfo tags taglist categories copyright disclaimer disclosure gallery slideshow carousel rating print",
		isByline:   "byline bylines author authors username dateline date time timestamp published posted submitted updated",
		isCaption:  "caption captions credit credits",
		isNote:     "note notes footnote footnotes admonition callout warning caution danger tip",
		isControl:  "editsection headerlink hashlink",
		isPrice:    "price",
		isComments: "comment comments commentlist disqus respond",
		isBody:     "articlebody articlecontent articletext entrycontent postcontent postbody storybody storycontent storytext",
	} {
		for word := range strings.FieldsSeq(list) {
			all[word] = m
		}
	}
	return all
}()

// isAdLabel reports whether a text is the word that sites must put above an advertisement.
func isAdLabel(p []byte) bool {
	p = bytes.TrimSpace(p)
	for _, label := range [...]string{"advertisement", "advert", "anzeige", "werbung", "publicidad", "publicidade", "publicité", "pubblicità", "реклама", "广告", "広告"} {
		if len(p) == len(label) && bytes.EqualFold(p, []byte(label)) {
			return true
		}
	}
	return false
}

// A nameCache remembers what class attributes say, since pages repeat a few of them very often.
type nameCache [256]struct {
	hash  uint64
	marks marks
	kin   uint32
}

var seed = maphash.MakeSeed()

// judge returns the marks of an element, and its kin.
func (c *nameCache) judge(e *Element) (m marks, kin uint32) {
	m, kin = tagMarks(e.Tag)|roleMarks(e.Role)|propertyMarks(e.Property), uint32(e.Tag)
	if len(e.Class) > 0 {
		hash := maphash.Bytes(seed, e.Class)
		entry := &c[hash%uint64(len(c))]
		if entry.hash != hash {
			entry.hash, entry.marks, entry.kin = hash, classMarks(e.Class), kinOf(e.Class)
		}
		m, kin = m|entry.marks, kin^entry.kin
	}
	// The id of a heading or a section is made of its words, whatever they are.
	if len(e.ID) > 0 && e.Block && m&isHeading == 0 && e.Tag != atom.Dt && (e.Tag != atom.Section && string(e.Class) != "section" || string(e.ID) == "comments") {
		byID := nameMarks(e.ID)
		if m&clutter == 0 && byID&clutter != 0 {
			m |= namedByID
		}
		m |= byID
	}
	if m&isNote != 0 && e.Tag == atom.Aside {
		m &^= isChrome
	}
	if e.Expands {
		m |= expands
	}
	if e.Hidden && m&isTab == 0 {
		m |= unseen
	}
	return m, kin
}

func kinOf(classes []byte) (kin uint32) {
	first, _ := css.NextWord(classes)
	for _, c := range first {
		if c-'0' >= 10 {
			kin = kin*31 + uint32(c)
		}
	}
	return kin
}

func classMarks(classes []byte) (m marks) {
	for class, rest := css.NextWord(classes); len(class) > 0; class, rest = css.NextWord(rest) {
		m |= nameMarks(class)
	}
	return m
}

// nameMarks judges one class or id by its words.
func nameMarks(name []byte) (m marks) {
	const longest = 96 // a longer name is generated
	if len(name) > longest || bytes.IndexByte(name, ':') >= 0 {
		return 0
	}
	var letters [longest]byte
	previous, start, end := 0, 0, 0
	for i := 0; i <= len(name); i++ {
		isLetter := i < len(name) && (name[i]|0x20)-'a' < 26
		if startsWord := isLetter && i > 0 && name[i] < 'a' && name[i-1] >= 'a'; end > start && (!isLetter || startsWord) {
			if isQualifier(letters[start:end], start == 0) {
				return m
			}
			// A part of the body, such as its date, is not the body.
			m = m&^isBody | words[string(letters[start:end])]
			if start > 0 {
				m |= words[string(letters[previous:end])]
			}
			previous, start = start, end
		}
		if isLetter {
			letters[end] = name[i] | 0x20
			end++
		}
	}
	return m
}

// isQualifier reports whether the words after one say what a box has or is about, and not what it is.
func isQualifier(word []byte, isFirst bool) bool {
	switch string(word) {
	case "has", "with", "without", "no":
		return true
	case "tag", "category", "topic", "is", "type", "format":
		return isFirst
	}
	return false
}
