// Package article chooses the main content of a web page. It is told of the
// page's blocks and text as they pass, and keeps a few numbers for each block
// that has text.
package article

import (
	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
)

// An Element is one that has just been opened.
type Element struct {
	Tag                       atom.Atom
	Block, InCode, Hidden     bool
	Expands                   bool // it has aria-expanded
	Class, ID, Role, Property []byte
}

// A box is a block, or an inline element that calls itself something other than content.
// Boxes are listed in the order of their starts, and the first stands for the page.
type box struct {
	parent, end int32 // those within it are the ones after it, up to end
	tag         atom.Atom
	kin         uint32 // equal for boxes of one tag and first class
	marks       marks
	holds       marks  // its own and those of the boxes within it
	own         amount // of the text that is in no box within it
	all         amount // with the boxes within it
	clean       amount // without those of them that are clutter
	score       int32
	kept        bool
}

// An amount of text is in bytes other than white space.
type amount struct {
	text, links int32
	prose       int32 // in paragraphs, code and tables
	data        int32 // in code, tables and lists
}

func (a *amount) add(b amount) {
	*a = amount{a.text + b.text, a.links + b.links, a.prose + b.prose, a.data + b.data}
}

func (a amount) less(b amount) amount {
	return amount{a.text - b.text, a.links - b.links, a.prose - b.prose, a.data - b.data}
}

// A Survey is the boxes of one page. Once its budget has stopped, it takes no more.
type Survey struct {
	budget  *budget.Budget
	boxes   []box
	current int32
	names   nameCache
}

// A Room is where a Survey keeps its first boxes. It can serve one Survey after another.
type Room [512]box

// NewSurvey returns the Survey of an empty page, whose memory is held against b.
func NewSurvey(b *budget.Budget, room *Room) *Survey {
	s := &Survey{budget: b, boxes: budget.Lend(b, room[:])}
	if !budget.Append(b, &s.boxes, box{}) {
		s.boxes = make([]box, 1)
	}
	return s
}

// Free gives back the memory of s, which must not be used afterwards.
func (s *Survey) Free() { budget.Free(s.budget, &s.boxes) }

// Boxes returns how many boxes s holds.
func (s *Survey) Boxes() int { return len(s.boxes) }

// Current returns the innermost open box.
func (s *Survey) Current() int { return int(s.current) }

// Enter reports whether an element is a box, for whose end Leave must be called.
func (s *Survey) Enter(e *Element) bool {
	if e.InCode && e.Tag != atom.Pre && e.Tag != atom.Button { // its classes are those of a syntax
		return false
	}
	marks, kin := s.names.judge(e)
	if e.Block {
		marks |= isBlock
	} else if marks&(clutter|isBody|isPrice|expands) == 0 {
		return false
	}
	marks |= s.boxes[s.current].marks & inCode
	if !budget.Grow(s.budget, &s.boxes, 1) {
		return false
	}
	s.boxes = append(s.boxes, box{parent: s.current, tag: e.Tag, kin: kin, marks: marks})
	s.current = int32(len(s.boxes) - 1)
	return true
}

// Leave ends the innermost open box, and forgets it if it is empty.
func (s *Survey) Leave() {
	i := s.current
	b := &s.boxes[i]
	b.end, s.current = int32(len(s.boxes)), b.parent
	if b.end == i+1 && b.marks&isUsed == 0 {
		s.boxes = s.boxes[:i]
	}
}

// Text counts visible text, and returns the box that it is in.
func (s *Survey) Text(p []byte, inLink, bold bool) int {
	var n int32
	for _, c := range p {
		if c > ' ' {
			n++
		}
	}
	b := &s.boxes[s.current]
	if b.own.text == 0 && n < minParagraph && isAdLabel(p) {
		b.marks |= onlyAdLabel
	} else {
		b.marks &^= onlyAdLabel
	}
	if inLink && bold {
		b.marks |= hasBoldLink
	}
	b.own.text += n
	if inLink {
		b.own.links += n
	}
	return s.Picture()
}

// Picture returns the box of something that does not count as text.
func (s *Survey) Picture() int {
	s.boxes[s.current].marks |= isUsed
	return int(s.current)
}

// Kept reports whether Choose has found a box's own text to be part of the article.
func (s *Survey) Kept(box int) bool { return s.boxes[box].kept }

// IsPlain reports whether a box within a heading is a part of its words.
func (s *Survey) IsPlain(box int) bool {
	b := &s.boxes[box]
	return b.marks&isHeading != 0 || b.marks&(unseen|isControl) == 0
}
