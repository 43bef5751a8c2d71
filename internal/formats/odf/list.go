package odf

import (
	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/xmlguard"
)

// lists remembers the counters that a later list may continue.
type lists struct {
	byID    store[*listnum.Counter]
	section int // counts the calls of forget
}

// counterBytes is the size of a listnum.Counter, rounded up.
const counterBytes = 12 * listnum.MaxLevels

// forget starts a sheet or page, whose lists continue none before it.
func (l *lists) forget() {
	l.byID.free()
	l.section++
}

// A list is an outermost text:list.
type list struct {
	counter   *listnum.Counter // nil until an item needs a number
	id        string
	continues string // the id of an earlier list
	goesOn    bool   // from the latest list in the same style
}

// A listItem is the item that paragraphs now belong to.
type listItem struct {
	list     *list
	style    *listStyle // nil leaves it to each paragraph's style
	level    int        // from 0
	start    int        // the item's own number, or noStart
	isHeader bool
	begun    bool // a paragraph has taken the label
}

const noStart = -1

func (r *reader) list(x *xmlguard.Scanner, parent *listItem) {
	item := listItem{style: r.listStyle(x.Attr("style-name"))}
	if parent != nil {
		item.list, item.level = parent.list, min(parent.level+1, listnum.MaxLevels-1)
		if item.style == nil {
			item.style = parent.style
		}
	} else {
		item.list = &list{id: string(name(x, "id")), continues: string(name(x, "continue-list")), goesOn: isTrue(x, "continue-numbering")}
		if item.style != nil && item.style.levels != nil {
			r.counter(item.list, item.style) // even a list without items can be continued
		}
	}
	style := item.style
	for depth := x.Depth(); r.next(x, depth); {
		item.begun, item.isHeader = false, string(x.Name()) == "list-header"
		item.start = xmlpart.Int(x.Attr("start-value"), noStart)
		item.style = r.listStyle(x.Attr("style-override"))
		if item.style == nil {
			item.style = style
		}
		if string(x.Name()) == "list" { // not valid, but some generators nest lists so
			r.list(x, &item)
		} else {
			r.blocks(x, &item)
		}
	}
}

// numberedParagraph reads an item that names its list instead of standing in it.
func (r *reader) numberedParagraph(x *xmlguard.Scanner) {
	id := string(name(x, "list-id"))
	r.blocks(x, &listItem{
		list:  &list{id: id, continues: id, goesOn: id == ""},
		style: r.listStyle(x.Attr("style-name")),
		level: min(max(xmlpart.Int(x.Attr("level"), 1), 1), listnum.MaxLevels) - 1,
		start: xmlpart.Int(x.Attr("start-value"), noStart),
	})
}

// counter returns the counter of l, which is an earlier list's if l continues one.
func (r *reader) counter(l *list, s *listStyle) *listnum.Counter {
	if l.counter != nil {
		return l.counter
	}
	l.counter = r.lists.byID.named(l.continues)
	followsStyle := l.goesOn || l.continues != "" && l.continues != l.id || s.isChapters
	if l.counter == nil && followsStyle && s.latestSection == r.lists.section {
		l.counter = s.latest
	}
	if l.counter == nil {
		l.counter = new(listnum.Counter)
	}
	s.latest, s.latestSection = l.counter, r.lists.section
	if l.id != "" {
		r.lists.byID.put(r.budget, l.id, l.counter, counterBytes)
	}
	return l.counter
}

// itemBlock returns the kind of block and the label of a paragraph in an item.
func (r *reader) itemBlock(item *listItem, p *style) (tape.Kind, []byte) {
	switch {
	case item.isHeader && item.level == 0:
		return tape.Paragraph, nil
	case item.isHeader, item.begun:
		return tape.Continue, nil
	}
	item.begun = true
	s := item.style
	if s == nil {
		s = r.listStyle([]byte(p.list))
	}
	if s == nil && !p.hasList && p.outlineLevel > 0 {
		s = r.common.lists.named(outlineKey)
	}
	if s == nil || s.levels == nil {
		return tape.Item, nil
	}
	label := r.label(r.counter(item.list, s), s, item.level, item.start)
	if s.isBare(item.level) {
		return tape.Paragraph, nil
	}
	return tape.Item, label
}

// outlineLabel returns the number of a heading that stands in no list.
func (r *reader) outlineLabel(x *xmlguard.Scanner, p *style, level int) []byte {
	s := r.common.lists.named(outlineKey)
	if s == nil || s.levels == nil || isTrue(x, "is-list-header") || p.hasList && r.listStyle([]byte(p.list)) != s {
		return nil
	}
	counter, start := r.counter(&list{}, s), xmlpart.Int(x.Attr("start-value"), noStart)
	if isTrue(x, "restart-numbering") {
		counter.Restart(level - 1)
	}
	return r.label(counter, s, level-1, start)
}

func (r *reader) label(counter *listnum.Counter, s *listStyle, level, start int) []byte {
	if start >= 0 {
		counter.Set(level, start)
	}
	r.scratch = append(r.scratch[:0], counter.Next(s.levels, level)...)
	return r.scratch
}
