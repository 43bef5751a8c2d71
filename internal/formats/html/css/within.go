package css

import (
	"bytes"

	"golang.org/x/net/html/atom"

	"github.com/docread/docread/internal/format/budget"
)

// A context has the rules for what lies within an element of one class, such as ".price .cents".
type context map[innerSelector]Style

type innerSelector struct {
	selector
	child bool // only directly within
}

// entered is a context whose element is open.
type entered struct {
	rules context
	depth int
}

// parseMeaning returns only what keeps a text from saying something else: that it
// is struck, raised or lowered, or a block. Sheets have many rules within a class,
// and few of these.
func parseMeaning(declarations []byte) Style {
	has := func(word string) bool { return bytes.Contains(declarations, []byte(word)) }
	if !has("line-through") && !has("super") && !has("sub") && !has("block") {
		return Style{}
	}
	s := Parse(declarations)
	kept := s.values & (struck | shifted)
	if s.Display() == Block {
		kept |= display
	}
	return Style{kept, s.values & kept}
}

// An innerPart is what follows the outer class in a selector.
type innerPart struct {
	tag   atom.Atom
	class []byte
	child bool
}

// parseInner reports whether rest is one combinator and one simple selector.
func parseInner(rest []byte) (part innerPart, ok bool) {
	if rest[0] > ' ' && rest[0] != '>' {
		return part, false
	}
	rest, part.child = bytes.CutPrefix(bytes.TrimSpace(rest), []byte(">"))
	part.tag, part.class, rest = simpleSelector(bytes.TrimSpace(rest))
	return part, len(rest) == 0 && (part.tag != 0 || len(part.class) > 0)
}

func (s *Sheet) putWithin(b *budget.Budget, outer []byte, part innerPart, style Style) {
	rules, key := s.within[string(outer)], innerSelector{selector{part.tag, b.String(part.class)}, part.child}
	isNew := rules == nil
	if budget.Put(b, &rules, key, rules[key].Then(style)) && isNew {
		budget.Put(b, &s.within, b.String(outer), rules)
	}
}

// styleWithin returns what the contexts around an element declare for it.
func (c *Cascade) styleWithin(b *budget.Budget, depth int, tag atom.Atom, classes []byte) (style Style) {
	for len(c.entered) > 0 && c.entered[len(c.entered)-1].depth >= depth {
		c.entered = c.entered[:len(c.entered)-1]
	}
	for _, e := range c.entered {
		if !b.Work(budget.Step + len(classes)) {
			break
		}
		style = style.Then(e.rules.style(tag, classes, false))
		if e.depth == depth-1 {
			style = style.Then(e.rules.style(tag, classes, true))
		}
	}
	return style
}

func (c context) style(tag atom.Atom, classes []byte, child bool) Style {
	style := c[innerSelector{selector{tag, ""}, child}]
	for class, rest := NextWord(classes); len(class) > 0; class, rest = NextWord(rest) {
		style = style.Then(c[innerSelector{selector{0, string(class)}, child}]).Then(c[innerSelector{selector{tag, string(class)}, child}])
	}
	return style
}

func (c *Cascade) enter(b *budget.Budget, depth int, classes []byte) {
	for _, s := range c.Sheets {
		if s.within == nil || !b.Work(len(classes)) {
			continue
		}
		for class, rest := NextWord(classes); len(class) > 0; class, rest = NextWord(rest) {
			if rules := s.within[string(class)]; rules != nil {
				budget.Append(b, &c.entered, entered{rules, depth})
			}
		}
	}
}
