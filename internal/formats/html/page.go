package html

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/htmltoken"
	"github.com/docread/docread/text"
)

// A page turns tags into events. It counts the few elements whose nesting
// matters, and takes every other tag by itself.
type page struct {
	out       *text.Builder
	memory    *budget.Budget // holds what is dropped with the page
	tokens    *htmltoken.Tokens
	markdown  bool
	skipTitle bool

	templates  int
	foreign    int       // open svg and math elements
	muted      atom.Atom // an open element whose text is left out
	heading    int       // 1 in a heading, and 1 more for each block open within it
	selfClosed atom.Atom // a silent element written as <script/>, which may have content all the same
	waiting    []byte    // the text after it
	pre        int
	freshPre   bool // nothing has come since the pre tag
	lists      stack[list]
	tables     stack[table]
}

func (p *page) read() error {
	for !p.out.Full() {
		kind := p.tokens.Advance()
		if p.selfClosed != 0 && p.putOff(kind) {
			continue
		}
		switch kind {
		case html.TextToken:
			p.text(p.tokens.Content)
		case html.StartTagToken, html.SelfClosingTagToken:
			p.startTag(p.tokens.Tag(kind), kind == html.SelfClosingTagToken)
		case html.EndTagToken:
			p.endTag(p.tokens.Tag(kind))
		case html.ErrorToken:
			if err := p.tokens.Err(); !errors.Is(err, io.EOF) {
				return err
			}
			return nil
		}
	}
	return nil
}

// putOff keeps back the text after a self-closed silent element, and drops it if
// an end tag follows after all. It reports whether it took the token.
func (p *page) putOff(kind html.TokenType) bool {
	if kind == html.TextToken && len(p.waiting) < htmltoken.MaxToken {
		budget.Append(p.memory, &p.waiting, p.tokens.Content...)
		return true
	}
	if kind != html.EndTagToken || p.tokens.Tag(kind) != p.selfClosed {
		p.text(p.waiting)
	}
	p.selfClosed, p.waiting = 0, p.waiting[:0]
	return false
}

func (p *page) text(words []byte) {
	switch {
	case p.templates > 0 || p.muted != 0 || htmltoken.IsSilent(p.tokens.RawTag()) || p.skipTitle && p.tokens.RawTag() == atom.Title:
	case p.pre > 0:
		if p.freshPre {
			words = bytes.TrimPrefix(bytes.TrimPrefix(words, []byte("\r")), []byte("\n"))
		}
		p.freshPre = false
		p.out.Text(words)
	case p.tokens.RawTag() == atom.Textarea:
		p.out.Text(words)
	default:
		p.out.Words(words)
		if t := p.tables.top(); t.inCell {
			t.size = min(t.size+len(words), maxDataCell+1)
		}
		if l := p.lists.top(); l.label != "" && len(bytes.TrimSpace(words)) > 0 {
			l.label = ""
		}
	}
}

func (p *page) startTag(tag atom.Atom, selfClosed bool) {
	p.tokens.Enter(tag, !selfClosed && (tag != atom.Title || p.foreign == 0))
	if selfClosed && htmltoken.IsSilent(tag) {
		p.selfClosed = tag
	}
	if tag == atom.Template {
		p.templates++
	}
	if p.templates == 0 {
		p.open(tag)
	}
	// Browsers ignore the slash on HTML's own elements, but pages that write it mean it.
	if selfClosed && tag != atom.Br && tag != atom.Li && tag != atom.A || selfClosed && tag == atom.A && p.tokens.XHTML {
		p.endTag(tag)
	}
}

func (p *page) open(tag atom.Atom) {
	switch tag {
	case atom.A:
		if p.markdown {
			target, _ := p.tokens.Attributes("href", "")
			p.out.StartLink(string(target))
		}
	case atom.Img:
		var alt, source []byte
		if p.markdown && p.muted == 0 {
			alt, source = p.tokens.Attributes("alt", "src")
		}
		if len(bytes.TrimSpace(alt)) > 0 {
			p.out.Image(string(alt), string(source))
		} else {
			p.out.Space()
		}
	case atom.Br:
		p.out.LineBreak()
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		if p.pre == 0 {
			p.out.StartCode()
		} else if p.freshPre {
			p.nameLanguage()
		}
	case atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext:
		p.pre++
		if p.pre == 1 {
			p.keepLabel()
			p.leaveCell()
			p.out.StartCodeBlock("")
			p.freshPre = true
			p.nameLanguage()
		}
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		if tag == atom.H1 || tag == atom.H2 {
			p.leaveCell()
		}
		p.out.Heading(int(tag.String()[1]-'0'), p.takeLabel())
		p.heading, p.pre = 1, 0
	case atom.Ul, atom.Ol, atom.Menu, atom.Dir:
		p.openList(tag)
	case atom.Li:
		p.openItem()
	case atom.Table:
		p.openTable()
	case atom.Tr:
		p.openRow()
	case atom.Td, atom.Th:
		p.openCell()
	case atom.Rt, atom.Rp, atom.Rtc, atom.Annotation, atom.AnnotationXml:
		p.muted = tag
	case atom.Rb:
		p.muted = 0
	case atom.Svg, atom.Math:
		p.foreign++
		p.tokens.TakeCDATA(true)
		p.out.Space()
	case atom.Thead, atom.Tbody, atom.Tfoot:
		clear(p.tables.top().spanned)
	default:
		p.separate(tag, 1)
	}
}

func (p *page) endTag(tag atom.Atom) {
	if p.templates > 0 {
		if tag == atom.Template {
			p.templates--
		}
		return
	}
	switch tag {
	case atom.A:
		p.out.EndLink()
	case atom.Br:
		p.out.LineBreak()
	case atom.Code, atom.Kbd, atom.Samp, atom.Tt:
		p.out.EndCode()
	case atom.Pre, atom.Listing, atom.Xmp:
		p.pre = max(p.pre-1, 0)
		if p.pre == 0 {
			p.out.Paragraph()
		}
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		p.endBlock()
	case atom.Ul, atom.Ol, atom.Menu, atom.Dir:
		p.closeList()
	case atom.Table:
		p.closeTable()
	case atom.Tr:
		p.closeRow()
	case atom.Rt, atom.Rp, atom.Rtc, atom.Ruby, atom.Annotation, atom.AnnotationXml:
		p.muted = 0
	case atom.Svg, atom.Math:
		p.foreign, p.muted = max(p.foreign-1, 0), 0
		p.tokens.TakeCDATA(p.foreign > 0)
		p.out.Space()
	default:
		p.separate(tag, -1)
	}
}

// separate sets off an element that is no more than a block or a box, at its
// start (a step of 1) and its end (-1).
func (p *page) separate(tag atom.Atom, step int) {
	switch tag {
	case atom.P, atom.Div, atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Caption,
		atom.Center, atom.Dd, atom.Details, atom.Dialog, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption,
		atom.Figure, atom.Footer, atom.Form, atom.Header, atom.Hgroup, atom.Hr, atom.Legend, atom.Li, atom.Main,
		atom.Nav, atom.Optgroup, atom.Option, atom.Search, atom.Section, atom.Summary, atom.Textarea, atom.Title:
		p.muted = 0
		if p.tables.top().size > maxDataCell {
			p.leaveCell()
		}
		inHeading := p.heading > 0
		if inHeading {
			p.heading += step // a block that ends around it ends the heading too
		}
		if p.heading > 0 || !inHeading && (p.pre > 0 || p.lists.depth > 0) {
			p.out.Continue()
		} else {
			p.endBlock()
		}
	case atom.Button, atom.Input, atom.Label, atom.Select, atom.Td, atom.Th, atom.Object, atom.Video, atom.Audio:
		if p.pre == 0 {
			p.out.Space()
		}
	case 0, atom.Mi, atom.Mn, atom.Mo, atom.Ms, atom.Mtext, atom.Desc, atom.ForeignObject, atom.Foreignobject:
		if p.foreign > 0 && !p.tokens.Mentions("tspan", "TSPAN") {
			p.out.Space() // labels of a drawing, terms of a formula
		}
	}
}

// endBlock goes back to ordinary text, whatever end tags are missing.
func (p *page) endBlock() {
	p.heading, p.pre, p.muted = 0, 0, 0
	p.out.EndCode()
	p.out.Paragraph()
}

// nameLanguage restarts an empty code block under the language that the tag's class names.
func (p *page) nameLanguage() {
	if !p.markdown {
		return
	}
	classes, _ := p.tokens.Attributes("class", "")
	for class := range strings.FieldsSeq(string(classes)) {
		if prefix, language, _ := strings.Cut(class, "-"); prefix == "language" || prefix == "lang" {
			p.out.StartCodeBlock(language)
		}
	}
}

func (p *page) closeAll() {
	p.leaveCell()
	p.out.EndLink()
	p.endBlock()
}
