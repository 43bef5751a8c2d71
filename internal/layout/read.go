package layout

import (
	"errors"
	"unicode"

	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/tape"
)

// A Reading is what a page says.
type Reading struct {
	Text string
	// Structure is the text with its blocks, for flow.Play.
	Structure tape.Recording
	// Missing counts the unmapped glyphs, if words are missing because of them. A lone one reads as U+FFFD.
	Missing int
}

// An Outline gives the level of the bookmark that has a title, from 1, or else 0.
type Outline func(title []byte) int

// Read lays the page out. It may be called once, and outline may be nil. If it runs
// out of time or memory, it stops the page's Budget and returns no text.
func (p *Page) Read(outline Outline) Reading {
	// Part of a page reads in another order than the whole, and the limit on memory must not choose the text.
	if len(p.glyphs) == 0 || errors.Is(p.memory.Err(), fault.ErrMemory) {
		return Reading{}
	}
	p.beginLayout()
	reading := Reading{Missing: p.layOut()}
	if p.budget.Err() == nil {
		p.findParagraphs(outline)
		reading.Text, reading.Structure = p.write()
	}
	if err := p.budget.Err(); err != nil {
		p.memory.Stop(err)
		return Reading{}
	}
	return reading
}

// layOut fills p.set with the lines of the page, in the order of reading.
func (p *Page) layOut() (missing int) {
	if p.ideographs {
		p.turnVerticalWriting()
	}
	p.findFragments()
	if len(p.fragments) == 0 || !p.budget.Work(len(p.glyphs)) {
		return 0
	}
	p.dropHiddenCopies()
	s := p.survey()
	p.findVisualOrder()
	p.groupByAngle()
	p.angle, p.rightToLeft = p.fragments[0].angle, 5*s.rightToLeft > 2*s.total
	p.turnDrawing()
	p.findStrikes()
	p.findTables()
	p.findLines()
	p.joinTableColumns()
	p.separateColumns()
	p.placeTables()
	for _, i := range p.readingOrder() {
		if l := &p.lines[i]; l.grid != nil {
			p.setTable(l.grid, s)
		} else {
			p.setLine(l, place{}, s)
		}
	}
	return s.missing()
}

// A survey counts the glyphs of a page.
type survey struct {
	total, rightToLeft, unmapped, private int
	longestRun                            int // of unmapped glyphs
}

func (p *Page) survey() (s survey) {
	for i := range p.fragments {
		f := &p.fragments[i]
		glyphs, run := p.glyphs[f.start:f.end], 0
		s.total += len(glyphs)
		if f.flags&rightToLeft != 0 {
			s.rightToLeft += countFlag(glyphs, rightToLeft)
		}
		for k := 0; k < len(glyphs) && p.unusual; k++ {
			switch r := glyphs[k].r; {
			case r == unmapped:
				run++
				s.unmapped++
				s.longestRun = max(s.longestRun, run)
				continue
			case r >= firstPrivate && unicode.Is(unicode.Co, r):
				s.private++
			}
			run = 0
		}
	}
	return s
}

func (s survey) missing() int {
	switch {
	case 2*s.private > s.total: // characters that mean something only in their own font
		return s.private + s.unmapped
	case s.longestRun >= unmappedRun, s.unmapped*unmappedShare > s.total:
		return s.unmapped
	}
	return 0
}
