package article

import "golang.org/x/net/html/atom"

// weigh tells how much of each box's own text is prose, and sums up what each box holds.
func (s *Survey) weigh() {
	for i := len(s.boxes) - 1; i >= 0; i-- {
		b := &s.boxes[i]
		switch unlinked := b.own.text - b.own.links; {
		case b.marks&inCode != 0:
			b.own.prose, b.own.data = b.own.text, b.own.text
		case b.marks&isHeading == 0 && b.own.text >= minParagraph && unlinked > min(b.own.links, minParagraph):
			b.own.prose = unlinked
		case b.tag == atom.Td:
			b.own.prose, b.own.data = unlinked/2, unlinked
		}
		if b.tag == atom.Li && b.own.links == 0 {
			b.own.data = b.own.text
		}
		b.all.add(b.own)
		b.holds |= b.marks
		if i > 0 {
			s.boxes[b.parent].all.add(b.all)
			s.boxes[b.parent].holds |= b.holds
		}
	}
}

// acquit takes the marks of clutter from boxes that are content by their place or by what they hold.
func (s *Survey) acquit() {
	for i := 1; i < len(s.boxes); i++ {
		b := &s.boxes[i]
		if b.marks&expands != 0 {
			s.unfold(b)
		}
		if b.marks&clutter == 0 {
			continue
		}
		switch parent := &s.boxes[b.parent]; {
		case b.marks&isBlock == 0 && parent.own.prose > 0: // words of a sentence
			b.marks &^= isChrome | isTrimming | isByline | isComments
			if b.tag == atom.Button {
				b.marks &^= isControl
			}
		case b.marks&isBlock == 0 && b.marks&clutter == isByline && isStatement(parent): // without its date it would say something else
			b.marks &^= isByline
		case b.marks&namedByID != 0 && s.isSection(int32(i)):
			b.marks &^= isChrome | trimmings
		case b.marks&clutter == isTrimming && b.holds&(isCaption|isControl) == 0 && b.all.data*3 > b.all.text*2 && b.all.data > minParagraph*2: // a recipe to print, say
			b.marks &^= isTrimming
		case b.holds&inCode != 0:
			b.marks &^= isChrome | trimmings | unseen
		case isTablePart(b) && parent.holds&isMain == 0 && b.end-int32(i) < maxCellBoxes, isTablePart(parent) && b.marks&isBlock == 0:
			b.marks &^= trimmings
		case parent.tag == atom.Blockquote: // who is quoted
			b.marks &^= isChrome | trimmings
		case b.holds&isQuote != 0 && b.tag == atom.Div && b.end-int32(i) < maxCellBoxes: // a post from elsewhere, which the article quotes
			b.marks &^= isChrome
		case b.tag == atom.Header && parent.tag == atom.Section && b.holds&isHeading != 0 && parent.all.prose > b.all.prose && b.holds&isByline == 0:
			b.marks &^= isTrimming
		}
	}
}

// unfold makes content of a button that opens prose, as the question of an accordion does its answer.
func (s *Survey) unfold(button *box) {
	if int(button.end) == len(s.boxes) {
		return
	}
	if panel := &s.boxes[button.end]; panel.all.prose*2 > panel.all.text && panel.holds&(isControl|isChrome) == 0 {
		button.marks &^= isControl
		panel.marks &^= unseen
	}
}

// isStatement reports whether a box is a paragraph or an item with words of its own.
func isStatement(b *box) bool {
	return (b.tag == atom.P || b.tag == atom.Li || b.tag == atom.Dd) && b.own.text > b.own.links
}

// isSection reports whether a box is a heading with prose under it, so that its id may be the heading's words.
func (s *Survey) isSection(i int32) bool {
	b := &s.boxes[i]
	return b.end > i+1 && s.boxes[i+1].marks&isHeading != 0 && b.all.prose*3 > b.all.text*2 && b.holds&isControl == 0
}

// maxCellBoxes is more boxes than a cell of data or a quotation has.
const maxCellBoxes = 8

func isTablePart(b *box) bool { return b.tag == atom.Td || b.tag == atom.Th || b.tag == atom.Tr }

// measure sums up the text of each box that is not dropped, and scores it as the core of the article.
func (s *Survey) measure(drops marks) {
	for i := range s.boxes {
		b := &s.boxes[i]
		b.clean, b.score = b.own, b.own.prose
	}
	for i := len(s.boxes) - 1; i > 0; i-- {
		if b := &s.boxes[i]; b.marks&drops == 0 {
			parent := &s.boxes[b.parent]
			parent.clean.add(b.clean)
			parent.score += s.share(int32(i))
		}
	}
}

// share returns what a box adds to the score of its parent: all of it if it is
// one paragraph, and less if it gathers several, so that the box that gathers them wins.
func (s *Survey) share(i int32) int32 {
	b := &s.boxes[i]
	switch b.tag {
	case atom.P, atom.Pre, atom.Blockquote, atom.Dd, atom.Tr, atom.Tbody:
		return b.score
	}
	if s.isOneParagraph(i) {
		return b.score
	}
	return b.score / 2
}

// isOneParagraph reports whether a box is a paragraph or only wraps one. A teaser has a linked title too.
func (s *Survey) isOneParagraph(i int32) bool {
	const wrappers, longest = 4, 1500
	b := &s.boxes[i]
	for j := i; j < min(b.end, i+wrappers); j++ {
		if own := s.boxes[j].own; own.prose == b.clean.prose {
			return own.prose < longest && b.clean.links == own.links
		}
	}
	return false
}

// What the place of a box makes of its score.
const (
	withHeadline   = 2.0 // in the article element that has the headline
	asBody         = 1.5
	beforeHeadline = 0.5
	inClutter      = 0.25 // not nothing, since pages call their frames "sidebar-layout" and the like
	inComments     = 0.1
)

// findCore returns the box that gathers the most prose, or 0.
func (s *Survey) findCore(headline int32) (core int32) {
	type around struct {
		end    int32
		weight float32
	}
	open, best := []around{{s.boxes[0].end, 1}}, float32(0) // as deep as elements nest
	for i := range int32(len(s.boxes)) {
		b := &s.boxes[i]
		for open[len(open)-1].end <= i {
			open = open[:len(open)-1]
		}
		weight := open[len(open)-1].weight * s.weightWithin(i, headline)
		open = append(open, around{b.end, weight})
		score := weight * float32(b.score) * float32(b.clean.text-b.clean.links) / float32(b.clean.text+1)
		if b.marks&isBody != 0 {
			score *= asBody
		}
		if b.end <= headline {
			score *= beforeHeadline
		}
		if score > best {
			core, best = i, score
		}
	}
	return core
}

func (s *Survey) weightWithin(i, headline int32) float32 {
	switch b, hasHeadline := &s.boxes[i], headline > 0 && s.contains(i, headline); {
	case hasHeadline && b.tag == atom.Article:
		return withHeadline
	case hasHeadline, b.marks&(isBody|unseen) == isBody:
	case b.marks&isComments != 0:
		return inComments
	case b.marks&clutter != 0 && b.holds&isMain == 0:
		return inClutter
	}
	return 1
}
