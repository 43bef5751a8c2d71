package html

import (
	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/shared/listnum"
)

type list struct {
	ordered bool
	format  listnum.Format
	next    int
	step    int
	label   string // of the latest item, until it has text
}

const maxItemNumber = 999_999_999

func (p *page) openList(tag atom.Atom) {
	l := list{ordered: tag == atom.Ol, format: listnum.Decimal, step: 1}
	if l.ordered {
		reversed := p.tokens.Mentions(" reversed", " REVERSED")
		start, kind := p.tokens.Attributes("start", "type")
		l.next = xmlpart.Int(start, 1)
		if reversed {
			// Without a start, the numbers depend on how many items follow.
			l.step, l.ordered = -1, start != nil
		}
		switch string(kind) {
		case "a":
			l.format = listnum.LowerLetter
		case "A":
			l.format = listnum.UpperLetter
		case "i":
			l.format = listnum.LowerRoman
		case "I":
			l.format = listnum.UpperRoman
		}
	}
	p.keepLabel()
	p.endBlock()
	p.lists.push(l)
}

func (p *page) openItem() {
	l := p.lists.top()
	l.label = ""
	if l.ordered {
		value, _ := p.tokens.Attributes("value", "")
		number := min(max(xmlpart.Int(value, l.next), -maxItemNumber), maxItemNumber)
		l.label, l.next = string(append(l.format.Append(nil, number), '.')), number+l.step
	}
	p.endBlock()
	p.out.Item(p.lists.depth-1, l.label)
}

// takeLabel returns the number of an item that has no text yet, for the heading that opens it.
func (p *page) takeLabel() string {
	l := p.lists.top()
	label := l.label
	l.label = ""
	return label
}

// keepLabel writes the number of an item that opens with a block which cannot carry it.
func (p *page) keepLabel() {
	if label := p.takeLabel(); label != "" {
		p.out.Item(p.lists.depth-1, "")
		p.out.String(label)
	}
}

func (p *page) closeList() {
	p.lists.pop()
	p.endBlock()
	if p.lists.depth > 0 {
		p.out.ContinueItem(p.lists.depth - 1)
	}
}
