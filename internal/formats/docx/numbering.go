package docx

import (
	"slices"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/text"
	"github.com/docread/docread/xmlguard"
)

const levels = 9

// A definition is a w:abstractNum. All lists that use it count together.
type definition struct {
	levels  [levels]listnum.Level
	styles  [levels]string // that stand for a level
	borrows string         // the numbering style whose definition counts instead
	counter listnum.Counter
}

// A list is a w:num: a definition, with some levels replaced or restarted.
type list struct {
	definition int
	overrides  []override

	// Set on first use.
	shared *definition
	levels []listnum.Level
}

type override struct {
	level    int
	replaces *listnum.Level
	start    int // or unset
	started  bool
}

type numbering struct {
	out         *text.Builder
	budget      *budget.Budget
	definitions map[int]*definition
	byStyle     map[string]*definition
	lists       map[int]*list
}

func (d *document) lists() *numbering {
	if d.numbering == nil {
		d.numbering = &numbering{out: d.out, budget: d.budget}
		if part := d.rels.Find("numbering", "numbering.xml"); part != nil {
			d.out.Lost("the list numbering", xmlpart.Scan(part, func(x *xmlguard.Scanner) {
				x.NextChild(0)
				d.numbering.read(x)
			}))
		}
	}
	return d.numbering
}

// find returns the list with an ID, or nil if it or its definition is missing.
func (n *numbering) find(id int) *list {
	l := n.lists[id]
	if l == nil || l.shared != nil {
		return l
	}
	shared := n.definitions[l.definition]
	if shared == nil {
		return nil
	}
	if borrowed := n.byStyle[shared.borrows]; borrowed != nil {
		shared = borrowed
	}
	if l.overrides == nil {
		l.levels = shared.levels[:]
	} else if !budget.Append(n.budget, &l.levels, shared.levels[:]...) {
		return nil
	}
	l.shared = shared
	for _, o := range l.overrides {
		if o.replaces != nil {
			l.levels[o.level] = *o.replaces
		}
		if o.start != unset {
			l.levels[o.level].Start = o.start
		}
	}
	return l
}

// levelOf returns the level of a list that a style stands for, or else the first.
func (n *numbering) levelOf(id int, style string) int {
	if l := n.find(id); l != nil && style != "" {
		return max(slices.Index(l.shared.styles[:], style), 0)
	}
	return 0
}

// next counts a paragraph and returns its label, and whether anything marks it as an item.
func (n *numbering) next(id, level int) (label string, isItem bool) {
	l := n.find(id)
	if l == nil || level >= levels {
		return "", true
	}
	for i := range l.overrides {
		if o := &l.overrides[i]; o.level == level && o.start != unset && !o.started {
			o.started = true
			l.shared.counter.Set(level, o.start)
		}
	}
	label = l.shared.counter.Next(l.levels, level)
	if l.shared.counter.Clamped(l.levels, level) {
		n.out.Note(prose.LabelCut)
	}
	return label, label != "" || l.levels[level].Format == listnum.Bullet
}

// read reads w:numbering, or the w:lists of Word 2003, whose names come second here.
func (n *numbering) read(x *xmlguard.Scanner) {
	for depth := x.Depth(); n.budget.Err() == nil && x.NextChild(depth); {
		switch string(x.Name()) {
		case "abstractNum", "listDef":
			id := xmlpart.Int(x.Attr("abstractNumId"), xmlpart.Int(x.Attr("listDefId"), 0))
			budget.Put(n.budget, &n.definitions, id, n.readDefinition(x))
		case "num", "list":
			id := xmlpart.Int(x.Attr("numId"), xmlpart.Int(x.Attr("ilfo"), 0))
			budget.Put(n.budget, &n.lists, id, n.readList(x))
		}
	}
}

// readDefinition returns nil if the budget refuses, as does readList.
func (n *numbering) readDefinition(x *xmlguard.Scanner) *definition {
	d := budget.Alloc[definition](n.budget)
	for depth := x.Depth(); d != nil && x.NextChild(depth); {
		switch string(x.Name()) {
		case "styleLink":
			if style := n.name(x); style != "" {
				budget.Put(n.budget, &n.byStyle, style, d)
			}
		case "numStyleLink", "listStyleLink":
			d.borrows = n.name(x)
		case "lvl":
			if level, valid := levelIndex(x); valid {
				d.levels[level], d.styles[level] = n.readLevel(x)
			}
		}
	}
	return d
}

// name returns the value of the current element, to be kept.
func (n *numbering) name(x *xmlguard.Scanner) string { return n.budget.String(clip(x.Attr("val"))) }

func levelIndex(x *xmlguard.Scanner) (level int, valid bool) {
	level = xmlpart.Int(x.Attr("ilvl"), 0)
	return level, level >= 0 && level < levels
}

func (n *numbering) readLevel(x *xmlguard.Scanner) (level listnum.Level, style string) {
	hasFormat, font := false, symbolfont.Ordinary
	// A custom format lies deeper, in an mc:Choice before its fallback.
	for depth := x.Depth(); x.NextIn(depth); {
		if x.Kind() != xmlguard.Start {
			continue
		}
		switch string(x.Name()) {
		case "start":
			level.Start = number(x, 0)
		case "numFmt":
			if !hasFormat {
				level.Format, hasFormat = numberFormat(x), true
			}
		case "nfc":
			level.Format = listnum.FromNFC(number(x, 0))
		case "lvlText":
			level.Template = n.name(x)
			if level.Format == listnum.Bullet && level.Template == " " { // pandoc's further paragraph of an item
				level.Format = listnum.None
			}
		case "lvlRestart":
			level.RestartLimit = min(max(number(x, levels), 0), levels) + 1
		case "isLgl":
			level.Legal = isOn(x)
		case "pStyle":
			style = n.name(x)
		case "rFonts":
			font = symbolfont.Named(x.Attr("ascii"))
		case "pPr":
			x.Skip()
		}
	}
	if level.Format == listnum.Bullet {
		level.Template = listnum.BulletLabel(font, level.Template)
	}
	return level, style
}

func numberFormat(x *xmlguard.Scanner) listnum.Format {
	if sample := x.Attr("format"); len(sample) > 0 {
		return listnum.FromSample(string(clip(sample)))
	}
	return listnum.FromWord(string(clip(x.Attr("val"))))
}

func (n *numbering) readList(x *xmlguard.Scanner) *list {
	l := budget.Alloc[list](n.budget)
	if l == nil {
		return nil
	}
	l.definition = unset
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "abstractNumId", "ilst":
			l.definition = number(x, unset)
		case "lvlOverride":
			if level, valid := levelIndex(x); valid && len(l.overrides) < levels {
				budget.Append(n.budget, &l.overrides, n.readOverride(x, level))
			}
		}
	}
	return l
}

func (n *numbering) readOverride(x *xmlguard.Scanner, level int) override {
	o := override{level: level, start: unset}
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "startOverride":
			o.start = max(number(x, 0), 0)
		case "lvl":
			o.replaces = budget.Alloc[listnum.Level](n.budget)
			if o.replaces != nil {
				*o.replaces, _ = n.readLevel(x)
			}
		}
	}
	return o
}
