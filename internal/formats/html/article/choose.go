package article

import (
	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
)

// Amounts of text.
const (
	// minParagraph is that of a short sentence. Labels, dates and the items of menus have less.
	minParagraph = 50
	// minArticle is the prose of a few sentences. A page with less is about something else: a product, a list, a form.
	minArticle = 300
	// minUndeclared is the prose that makes an article of a page which does not call itself one.
	minUndeclared = 1000
)

// A Choice is what was found of a page. Survey.Kept tells the rest.
type Choice struct {
	Whole    bool // it has no clear main part
	Title    string
	Headline int // among the headings, or -1. Its box is not kept, so that it can come first.
}

// A kind of page says how much of it is content.
type kind uint8

const (
	story     kind = iota // its running text alone
	reference             // its text with captions and lists of links
	other                 // a thread, a product or a list: all that stands with its headline
)

var dropped = [...]marks{story: clutter, reference: clutter &^ trimmings, other: unseen | isChrome | isControl}

// Choose finds the main content. A page may be declared to be an article, as by a date of publication.
func (s *Survey) Choose(headings []Heading, titles Titles, declared bool) Choice {
	const passes = 8
	s.boxes[0].end = int32(len(s.boxes))
	s.budget.Work(passes * budget.Step * len(s.boxes))
	s.weigh()
	s.acquit()
	s.measure(clutter)
	c := Choice{Headline: s.named(headings, titles), Title: titles.withoutSite()}
	core := s.findCore(boxOf(headings, c.Headline))
	if c.Headline < 0 {
		c.Headline = s.nearest(headings, titles, core)
	}
	if c.Headline >= 0 {
		c.Title = headings[c.Headline].Text
	}
	c.Whole = !s.keepContent(core, boxOf(headings, c.Headline), declared)
	for _, h := range headings {
		if !c.Whole && h.Text == c.Title {
			s.drop(int32(h.Box))
		}
	}
	return c
}

func boxOf(headings []Heading, i int) int32 {
	if i < 0 {
		return 0
	}
	return int32(headings[i].Box)
}

// keepContent marks the boxes to keep, and reports whether they are a clear main part.
func (s *Survey) keepContent(core, headline int32, declared bool) bool {
	around := s.marksAround(core)
	if s.boxes[core].clean.prose < minArticle && around&isChrome != 0 { // the small print of a page without prose
		core, around = headline, 0
	}
	s.spare(core)
	s.measure(clutter)
	root, posts := s.widen(core, headline, declared)
	k := other
	if isThread := posts > 1 || posts == 1 && !declared; !isThread && around&isComments == 0 {
		k = s.kindOf(root, headline, declared)
	}
	if k == other {
		s.measure(dropped[k])
		root = s.withHeadline(root, headline)
	}
	s.keep(root, k)
	if k == story {
		s.trim(root, core)
	}
	return s.isClear(root, headline, k)
}

func (s *Survey) contains(outer, inner int32) bool {
	return outer <= inner && inner < s.boxes[outer].end
}

// around returns the innermost box that holds two others.
func (s *Survey) around(a, b int32) int32 {
	for !s.contains(a, b) {
		a = s.boxes[a].parent
	}
	return a
}

func (s *Survey) marksAround(i int32) (m marks) {
	for ; i > 0; i = s.boxes[i].parent {
		m |= s.boxes[i].marks
	}
	return m
}

// spare takes the marks of clutter from the core and the boxes around it.
func (s *Survey) spare(i int32) {
	for ; i > 0; i = s.boxes[i].parent {
		s.boxes[i].marks &^= clutter
	}
}

func (s *Survey) kindOf(root, headline int32, declared bool) kind {
	b := &s.boxes[root]
	switch {
	case b.clean.prose < minArticle:
		return other
	case !declared && (b.clean.prose < minUndeclared || headline > 0 && s.boxes[s.around(root, headline)].holds&isPrice != 0):
		return other
	case b.clean.links*2 > b.clean.text:
		return other
	case b.holds&(inCode|isHeaderCell) != 0:
		return reference
	}
	return story
}

// widen returns the box around the core that takes in the rest of the content:
// further sections, code and tables, or the posts of a thread.
func (s *Survey) widen(core, headline int32, declared bool) (root, allPosts int32) {
	root = core
	for child := core; child > 0 && s.boxes[child].marks&isMain == 0; child = s.boxes[child].parent {
		parent := s.boxes[child].parent
		have := s.boxes[root].clean
		more := s.boxes[parent].clean.less(have)
		kin, posts := s.kinOf(child, headline)
		// What lies beyond the box of the headline must be of the same kind to belong to it.
		complete := headline > 0 && s.contains(child, headline) && have.prose >= minUndeclared
		switch {
		case more.text == 0:
			root = parent
		case more.links*3 > more.text:
		case kin*2 > more.text:
			root, allPosts = parent, allPosts+posts
		case !declared && more.prose >= minUndeclared, !declared && more.prose >= minArticle && s.boxes[parent].marks&isMain != 0:
			root = parent
		case complete:
		case more.data*2 > more.text && more.data > minParagraph, more.prose*3 > have.prose && more.prose*3 > more.text*2:
			root = parent
		}
	}
	return root, allPosts
}

// kinOf returns the text beside a box that is in boxes of its own kind, as the
// sections of a manual are, and how many of those have an author or a date, as posts do.
func (s *Survey) kinOf(i, headline int32) (text, posts int32) {
	b := &s.boxes[i]
	for j := b.parent + 1; j < s.boxes[b.parent].end; j = s.boxes[j].end {
		beside := &s.boxes[j]
		if j == i || beside.kin != b.kin || beside.marks&clutter != 0 || s.contains(j, headline) && beside.clean.prose < minArticle {
			continue
		}
		// Any two div elements without a class are alike, so it takes prose to tie them.
		isNamed := beside.kin != uint32(atom.Div)
		if isNamed || beside.clean.prose > 0 {
			text += beside.clean.text
		}
		if isNamed && beside.holds&b.holds&isByline != 0 && beside.clean.text > beside.clean.links && !s.contains(i, headline) {
			posts++
		}
	}
	return text, posts
}

// withHeadline returns the page's main element, or else the box that has both root and the headline.
func (s *Survey) withHeadline(root, headline int32) int32 {
	starts := []int32{root, headline}
	if s.boxes[root].clean.prose < minArticle && headline > 0 {
		starts = []int32{headline, root}
	}
	for _, start := range starts {
		for i := start; i > 0; i = s.boxes[i].parent {
			if s.boxes[i].marks&isMain != 0 {
				return i
			}
		}
	}
	root = s.around(root, headline)
	for root > 0 && s.boxes[root].clean.text-s.boxes[headline].all.text < minParagraph {
		root = s.boxes[root].parent
	}
	return s.withoutLoss(root)
}

// withoutLoss returns the innermost box around root that leaves out little but links.
func (s *Survey) withoutLoss(root int32) int32 {
	unlinked := func(i int32) int32 { return s.boxes[i].clean.text - s.boxes[i].clean.links }
	for root > 0 && unlinked(0)-unlinked(root) > max(s.boxes[root].clean.text, minArticle) {
		root = s.boxes[root].parent
	}
	return root
}

// isClear reports whether what is kept is less than the page, and can stand for it.
func (s *Survey) isClear(root, headline int32, k kind) bool {
	kept, all := int32(0), s.boxes[0].all.text
	for i := range s.boxes {
		if b := &s.boxes[i]; b.kept {
			kept += b.own.text
		}
	}
	if headline > 0 && s.boxes[headline].kept {
		kept, all = kept-s.boxes[headline].all.text, all-s.boxes[headline].all.text
	}
	const smallestShare = 3 // of a page that names no main part
	isNamed := k != other || headline > 0 || s.boxes[root].marks&isMain != 0
	return kept > 0 && kept < all && (kept*smallestShare > all || isNamed && kept >= minParagraph)
}

// keep marks the boxes within root that are content.
func (s *Survey) keep(root int32, k kind) {
	for i := root; i < s.boxes[root].end; {
		b := &s.boxes[i]
		if i > root && (b.marks&dropped[k] != 0 || k == story && (s.isLinks(i) || b.marks&onlyAdLabel != 0 && b.all.prose == 0)) {
			i = b.end
			continue
		}
		b.kept = true
		i++
	}
}

// isLinks reports whether a box within a story only leads elsewhere.
func (s *Survey) isLinks(i int32) bool {
	b := &s.boxes[i]
	if b.marks&isBlock == 0 || b.clean.prose > 0 || b.clean.links*4 <= b.clean.text*3 || isTablePart(b) || b.tag == atom.Li {
		return false
	}
	// A paragraph or a heading that is all one link is the author's, unless it is bold or has a label such as "Read more:".
	return b.tag != atom.P && b.marks&isHeading == 0 || b.clean.links < b.clean.text || b.marks&hasBoldLink != 0
}

// trim drops the labels and headings that stand after a story's last sentence, and outside its core before its first.
func (s *Survey) trim(root, core int32) {
	for i := root + 1; i < core && !s.isContent(i); i++ {
		s.boxes[i].kept = s.boxes[i].kept && s.contains(i, core)
	}
	if s.boxes[core].own.prose > 0 { // its own text may stand anywhere among its boxes
		return
	}
	for i := s.boxes[root].end - 1; i > core && !s.isContent(i); i-- {
		s.boxes[i].kept = s.boxes[i].kept && s.boxes[i].own.text == 0
	}
}

func (s *Survey) isContent(i int32) bool {
	b := &s.boxes[i]
	if !b.kept || b.own.text == b.own.links && b.tag != atom.Li && !isTablePart(b) {
		return false
	}
	return b.own.prose > 0 || b.tag != atom.Div && b.marks&isHeading == 0 && b.marks&isBlock != 0 || s.boxes[b.parent].own.prose > 0
}

func (s *Survey) drop(box int32) {
	for i := box; i < s.boxes[box].end; i++ {
		s.boxes[i].kept = false
	}
}
