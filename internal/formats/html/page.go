package html

import (
	"bytes"
	"errors"
	"io"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/html/css"
	"github.com/docread/docread/internal/shared/htmltoken"
	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// A page turns tags into events. Of the elements it keeps only those that are open.
type page struct {
	out      output
	meta     *format.Metadata
	memory   *budget.Budget // holds what is dropped with the page
	tokens   *htmltoken.Tokens
	options  Options
	markdown bool
	emphases text.Emphasis // those that the style shows

	open      []element // the first stands for the page
	sinceText int       // elements that have opened
	shown     look
	attrs     attributes
	sheets    sheets
	head      head
	article   *articleReading // nil if the whole page is wanted

	selfClosed atom.Atom // a silent element written as <script/>, which may have content all the same
	waiting    []byte    // the text after it
	source     source
	aside      asideText
	scratch    []byte

	heading      int // the level of the open heading, or 0
	pre          pre
	lists        stack[listState]
	numbers      [listnum.MaxLevels]int // of the latest item at each level
	wordLevel    int                    // of the paragraph at hand, if Word has it as a list item
	tables       stack[tableState]
	math         mathML
	formulaShown bool // and no other text since
	afterDigit   bool // the latest text ends in one
	inLine       bool // something shows since the last break
	afterLine    bool // an element that is a line has started or ended, so a br adds no second break
	atEdge       bool // an element that HasEdges has started or ended since
}

func (p *page) read() error {
	for !p.out.builder.Full() {
		kind := p.tokens.Next()
		if p.selfClosed != 0 && p.putOff(kind) || p.math.Equation != nil && p.mathToken(kind) {
			continue
		}
		switch kind {
		case htmltoken.Text:
			p.text(p.tokens.Content)
		case htmltoken.StartTag:
			p.startTag()
		case htmltoken.EndTag:
			p.endTag()
		default:
			if err := p.tokens.Err(); !errors.Is(err, io.EOF) {
				return err
			}
			return nil
		}
		if p.out.holding || p.out.foot != nil {
			p.boundWaiting()
		}
	}
	return nil
}

// boundWaiting keeps the start of a text from being put off for as long as a file likes.
func (p *page) boundWaiting() {
	if p.out.foot != nil && p.out.foot.Len() > maxFoot {
		p.giveUpFoot()
	}
	if p.article != nil && p.article.isTooLarge(p.out.held.Len()) {
		p.giveUpArticle()
	}
	if p.head.open && p.out.held.Len() > maxHead {
		p.endHead()
	}
}

// putOff keeps back the text after a self-closed silent element, and drops it if
// an end tag follows after all. It reports whether it took the token.
func (p *page) putOff(kind htmltoken.Kind) bool {
	if kind == htmltoken.Text && len(p.waiting) < htmltoken.MaxToken {
		budget.Append(p.memory, &p.waiting, p.tokens.Content...)
		return true
	}
	if kind != htmltoken.EndTag || p.tokens.Tag != p.selfClosed {
		p.text(p.waiting)
	}
	p.selfClosed, p.waiting = 0, p.waiting[:0]
	return false
}

func (p *page) startTag() {
	z := p.tokens
	tag, t := z.Tag, tagTraits.of(z.Tag)
	if t.role == ignored {
		p.rootTag()
		return
	}
	if p.isOverNested() && (t.role == block || t.role >= list) {
		p.out.mark(tape.Paragraph)
		return
	}
	p.sinceText++
	if tag == atom.A && p.shown.flags&isLink != 0 {
		p.endNamed(name(atom.A), link)
	}
	p.endImplied(t.ends)
	if !z.SelfClosed && (tag != atom.Title || p.shown.flags&inDrawing == 0) {
		z.Enter()
	} else if t.role == silent {
		p.selfClosed = tag
	}
	// Browsers ignore the slash on HTML's own elements, but pages that write it mean it.
	empty := t.void || z.SelfClosed && tag != atom.Li && (tag != atom.A || p.options.XHTML)
	p.push(t)
	if e := p.top(); e.role == formula && e.opened && !empty {
		p.openMath()
		empty = true
	}
	if empty {
		p.pop()
	}
	p.show()
}

// isOverNested reports whether elements have opened past the depth that is kept, twice over
// and with no text in them. Following further blocks would only end them again.
func (p *page) isOverNested() bool { return p.sinceText > 2*maxDepth && len(p.open) >= maxDepth/2 }

// push opens the element of the current tag.
func (p *page) push(t *traits) {
	depth := len(p.open)
	p.open = append(p.open, element{
		name: p.tagName(), role: t.role, style: css.Emphasized(t.emphasis), carried: t.carried, shields: t.hides&inParagraph != 0,
	})
	e, outer := &p.open[depth], &p.open[depth-1]
	e.scope = outer.scope&^t.hides | t.opens
	if outer.look.flags&muted != 0 {
		e.look = outer.look
		return
	}
	p.describe(e, outer)
	e.inherit(outer.look)
	p.passEdge(e)
	if p.article != nil {
		e.inBox = p.enterBox(e)
	}
	if e.role != inline {
		e.opened = true
		p.begin(e)
	}
	if p.attrs.checked != nil && e.role != input {
		p.ariaCheckBox()
	}
}

func (p *page) endTag() {
	tag := p.tokens.Tag
	if tag == atom.A && p.markdown && p.shown.flags&muted == 0 { // even if a table has kept another link open around it
		p.out.send(tape.Link, 0, nil)
	}
	switch r := tagTraits.of(tag).role; {
	case r == ignored, p.endNamed(p.tagName(), r), p.shown.flags&muted != 0:
	case r == lineBreak:
		p.lineBreak()
	case r == table:
		p.closeFragment()
	case r == cell:
		p.space()
	case r >= block:
		p.separate()
	}
}

// begin writes the start of an element.
func (p *page) begin(e *element) {
	switch e.role {
	case link:
		p.startLink()
	case code:
		p.nameLanguage()
	case apart, drawing:
		p.space()
	case line:
		p.afterLine = p.inLine
	case image:
		p.image()
	case lineBreak:
		p.lineBreak()
	case input:
		p.input()
	case metadata:
		p.headTag()
	case silent:
		p.openSource()
	case block, title:
		p.separate()
		p.openWordItem(e)
	case option:
		p.option()
	case heading:
		p.openHeading()
	case preformatted:
		p.openPre()
	case list:
		p.openList(e)
	case item:
		p.openItem(e)
	case table:
		p.openTable()
	case rowGroup:
		p.openGroup()
	case row:
		p.openRow()
	case cell:
		p.openCell()
	default:
	}
}

// close writes the end of an element, which is no longer among the open ones.
func (p *page) close(e *element) {
	switch e.role {
	case apart, drawing:
		p.space()
	case line:
		p.afterLine = p.inLine
	case silent:
		p.closeSource()
	case aside:
		p.closeAside()
	case block, option:
		p.wordLevel = 0
		p.separate()
	case title:
		p.head.hasTitle = p.head.hasTitle || len(p.head.title) > 0
		p.separate()
	case heading:
		p.closeHeading()
	case preformatted:
		p.closePre()
	case list:
		p.closeList()
	case item:
		p.separate()
	case table:
		p.closeTable()
	case rowGroup:
		p.closeGroup(e)
	case row:
		p.closeRow()
	default:
	}
}

func (p *page) startLink() {
	if p.markdown {
		p.out.send(tape.Link, 0, p.tokens.Attr("href"))
	}
}

func (p *page) space() {
	if !p.pre.open && p.shown.flags&isAside == 0 {
		p.out.mark(tape.Space)
	}
}

func (p *page) lineBreak() {
	p.afterLine, p.inLine = false, false
	if p.pre.undecided {
		p.preText([]byte("\n"))
	} else {
		p.out.mark(tape.LineBreak)
	}
}

// enterLine comes before anything that shows.
func (p *page) enterLine() {
	if p.afterLine {
		p.lineBreak()
	}
	p.inLine = true
}

// separate sets off an element that is no more than a block.
func (p *page) separate() {
	if p.pre.undecided && len(p.pre.firstLine) > 0 {
		p.preText([]byte("\n"))
	}
	if t := p.tables.top(); t.size > maxDataCell {
		p.leaveLayoutCell()
	}
	if p.heading > 0 || p.pre.open || p.lists.depth > 0 {
		p.out.mark(tape.Continue)
	} else {
		p.out.mark(tape.Paragraph)
	}
}

// endBlock goes back to ordinary text, whatever is open.
func (p *page) endBlock() {
	if p.pre.open {
		p.endPre()
	}
	p.heading = 0
	p.out.mark(tape.Paragraph)
}

func (p *page) openHeading() {
	level := int(p.tokens.Name[1] - '0')
	if level <= 2 {
		p.leaveLayoutCell()
	}
	p.endBlock()
	if p.article != nil {
		p.startHeadline(level)
	}
	p.heading = level
	p.out.send(tape.Heading, level, p.takeLabel())
}

func (p *page) closeHeading() {
	if p.article != nil {
		p.endHeadline()
	}
	p.endBlock()
}

func (p *page) image() {
	var alt []byte
	// Wikipedia gives a formula as MathML, and then as a picture.
	if p.markdown && (p.top().look.flags&inRendering == 0 || !p.formulaShown) {
		alt = p.tokens.Attr("alt")
	}
	if len(bytes.TrimSpace(alt)) == 0 {
		p.out.mark(tape.Space)
		return
	}
	p.enterLine()
	if p.article != nil {
		p.out.setBox(p.article.survey.Picture())
	}
	p.scratch = p.scratch[:0]
	if budget.Append(p.memory, &p.scratch, alt...) && budget.Append(p.memory, &p.scratch, p.tokens.Attr("src")...) {
		p.out.send(tape.Image, len(alt), p.scratch)
	}
}

func (p *page) closeAll() {
	for len(p.open) > 1 {
		p.pop()
	}
	p.show()
	p.closeFragment()
	p.endHead()
	if p.article != nil {
		p.writeArticle()
	}
}
