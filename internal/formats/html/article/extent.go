package article

import "golang.org/x/net/html/atom"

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
		case s.boxes[parent].tag == atom.Article && more.text-more.links >= minArticle: // verse, say, which has no paragraphs
			root = parent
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
	return s.withSequel(s.withoutLoss(root))
}

// withSequel returns the box around root that takes in what goes on from it: further
// sections under their headings, or the list of links that a page without prose is about.
func (s *Survey) withSequel(root int32) int32 {
	for child := root; child > 0; child = s.boxes[child].parent {
		parent, have := s.boxes[child].parent, s.boxes[root].clean
		var after int32
		for i := s.boxes[child].end; i < s.boxes[parent].end; i = s.boxes[i].end {
			b := &s.boxes[i]
			if b.marks&clutter != 0 {
				continue
			}
			after += b.clean.text
			isSection := b.holds&isHeading != 0 && b.clean.prose >= minParagraph && b.clean.links*4 < b.clean.text
			if isSection || have.prose < minArticle && after > have.text {
				root = parent
			}
		}
	}
	return root
}

// withoutLoss returns the innermost box around root that leaves out little but links.
func (s *Survey) withoutLoss(root int32) int32 {
	unlinked := func(i int32) int32 { return s.boxes[i].clean.text - s.boxes[i].clean.links }
	for root > 0 && unlinked(0)-unlinked(root) > max(s.boxes[root].clean.text, minArticle) {
		root = s.boxes[root].parent
	}
	return root
}
