package docx

import (
	"slices"

	"github.com/docread/docread/internal/container/xmlpart"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/xmlguard"
)

const (
	levels = 9

	// Bytes that each costs besides its strings.
	definitionOverhead = 768
	listOverhead       = 128
)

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
	definitions map[int]*definition
	byStyle     map[string]*definition
	lists       map[int]*list
	held        int
}

func (d *document) lists() *numbering {
	if d.numbering == nil {
		d.numbering = &numbering{definitions: map[int]*definition{}, byStyle: map[string]*definition{}, lists: map[int]*list{}}
		if part := d.rels.Find("numbering", "numbering.xml"); part != nil {
			d.out.Lost("the list numbering", xmlpart.Scan(part, d.numbering.read))
		}
		if d.numbering.held > maxTableBytes {
			d.out.Lost("the list numbering", fault.ErrResource)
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
	if l.shared = n.definitions[l.definition]; l.shared == nil {
		return nil
	}
	if borrowed := n.byStyle[l.shared.borrows]; borrowed != nil {
		l.shared = borrowed
	}
	if l.levels = l.shared.levels[:]; l.overrides != nil {
		l.levels = slices.Clone(l.levels)
	}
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
	return label, label != "" || l.levels[level].Format == listnum.Bullet
}

func (n *numbering) read(x *xmlguard.Scanner) {
	for x.NextChild(0); n.held <= maxTableBytes && x.NextChild(1); {
		switch string(x.Name()) {
		case "abstractNum":
			id := xmlpart.Int(x.Attr("abstractNumId"), 0)
			n.definitions[id] = n.readDefinition(x)
		case "num":
			id := xmlpart.Int(x.Attr("numId"), 0)
			n.lists[id] = n.readList(x)
		}
	}
}

func (n *numbering) readDefinition(x *xmlguard.Scanner) *definition {
	d := new(definition)
	n.held += definitionOverhead
	for depth := x.Depth(); n.held <= maxTableBytes && x.NextChild(depth); {
		switch string(x.Name()) {
		case "styleLink":
			if style := string(clip(x.Attr("val"))); style != "" {
				n.byStyle[style] = d
				n.held += len(style) + listOverhead
			}
		case "numStyleLink":
			d.borrows = string(clip(x.Attr("val")))
			n.held += len(d.borrows)
		case "lvl":
			if level, valid := levelIndex(x); valid {
				d.levels[level], d.styles[level] = n.readLevel(x)
			}
		}
	}
	return d
}

func levelIndex(x *xmlguard.Scanner) (level int, valid bool) {
	level = xmlpart.Int(x.Attr("ilvl"), 0)
	return level, level >= 0 && level < levels
}

func (n *numbering) readLevel(x *xmlguard.Scanner) (level listnum.Level, style string) {
	hasFormat := false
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
		case "lvlText":
			if level.Format != listnum.Bullet {
				level.Template = string(clip(x.Attr("val")))
			} else if string(x.Attr("val")) == " " { // pandoc's further paragraph of an item
				level.Format = listnum.None
			}
		case "lvlRestart":
			level.RestartLimit = min(max(number(x, levels), 0), levels) + 1
		case "isLgl":
			level.Legal = isOn(x)
		case "pStyle":
			style = string(clip(x.Attr("val")))
		case "pPr", "rPr":
			x.Skip()
		}
	}
	n.held += len(level.Template) + len(style)
	return level, style
}

func numberFormat(x *xmlguard.Scanner) listnum.Format {
	if sample := x.Attr("format"); len(sample) > 0 {
		return listnum.FromSample(string(clip(sample)))
	}
	return listnum.FromWord(string(clip(x.Attr("val"))))
}

func (n *numbering) readList(x *xmlguard.Scanner) *list {
	l := &list{definition: unset}
	for depth := x.Depth(); x.NextChild(depth); {
		switch string(x.Name()) {
		case "abstractNumId":
			l.definition = number(x, unset)
		case "lvlOverride":
			if level, valid := levelIndex(x); valid && len(l.overrides) < levels {
				l.overrides = append(l.overrides, n.readOverride(x, level))
			}
		}
	}
	n.held += listOverhead * (1 + len(l.overrides))
	if l.overrides != nil {
		n.held += definitionOverhead / 2 // its own copy of the levels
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
			replaces, _ := n.readLevel(x)
			o.replaces = &replaces
		}
	}
	return o
}
