package table

import (
	"cmp"
	"slices"
	"sort"
)

// A Drawing is what a page shows besides text.
type Drawing struct {
	Rules   []Box // straight lines, level or upright
	Fills   []Fill
	Figures []Box // curves and slanted lines
}

// A Fill is a shaded rectangle.
type Fill struct {
	Box
	Color uint32 // equal for equal colours
}

// Distances between rules, in points.
const (
	sameRule  = 1.6 // pieces this close across are one line
	ruleJoint = 3   // and so are pieces this close along it, or lines that nearly meet
)

// A rule is a line at one x or y, from one y or x to another.
type rule struct {
	at, from, to float32
	shade        bool // only the edge of a Fill
}

func (r rule) covers(position float32) bool { return r.from <= position && position <= r.to }

// collectRules sets the rules of f, from lines and from the edges of shading.
func (f *finder) collectRules() {
	for _, b := range f.Rules {
		if b.Width() >= b.Height() {
			f.level = append(f.level, rule{at: (b.Y0 + b.Y1) / 2, from: b.X0, to: b.X1})
		} else {
			f.upright = append(f.upright, rule{at: (b.X0 + b.X1) / 2, from: b.Y0, to: b.Y1})
		}
	}
	fills := joinFills(f.Fills)
	for _, turn := range barDirections {
		fills = f.takeBars(fills, turn)
	}
	for _, b := range fills {
		f.level = append(f.level, rule{b.Y0, b.X0, b.X1, true}, rule{b.Y1, b.X0, b.X1, true})
		f.upright = append(f.upright, rule{b.X0, b.Y0, b.Y1, true}, rule{b.X1, b.Y0, b.Y1, true})
	}
	f.level, f.upright = f.joinRules(f.level), f.joinRules(f.upright)
}

// takeTypedRules makes a rule of each line that is nothing but dashes, as reports in a fixed pitch have.
// The runs are sorted from the top, and it returns the others.
func (f *finder) takeTypedRules(runs []run) []run {
	const minLength = 8
	kept := runs[:0]
	for len(runs) > 0 {
		first, n := runs[0], 0
		for n < len(runs) && runs[n].y == first.y && !slices.ContainsFunc(f.Words[runs[n].first:runs[n].end], func(w Word) bool { return w.Traits&Dashes == 0 }) {
			n++
		}
		alone := (n == len(runs) || first.y-runs[n].y > sameLine*first.size) && (len(kept) == 0 || kept[len(kept)-1].y-first.y > sameLine*first.size)
		if n > 0 && alone && runs[n-1].x1-first.x0 > minLength*first.size {
			f.typed = append(f.typed, runs[:n]...)
			f.level = append(f.level, rule{at: f.Words[first.first].middle(), from: first.x0, to: runs[n-1].x1})
		} else {
			n = max(n, 1)
			kept = append(kept, runs[:n]...)
		}
		runs = runs[n:]
	}
	return kept
}

// markRulings marks the typed rules in and next to the tables.
func (f *finder) markRulings() {
	for _, r := range f.typed {
		if f.work(len(f.tables)) && slices.ContainsFunc(f.tables, Box{r.x0, r.y - r.size, r.x1, r.y + 1.5*r.size}.Overlaps) {
			for i := r.first; i < r.end; i++ {
				f.Words[i].Table = Ruling
			}
		}
	}
}

// joinFills undoes the work of word processors, which shade a cell and then each
// line in it, or shade it line by line.
func joinFills(fills []Fill) []Fill {
	const lookBack, slack = 8, 0.6
	kept := fills[:0]
next:
	for _, b := range fills {
		for i := len(kept) - 1; i >= max(len(kept)-lookBack, 0); i-- {
			old := &kept[i]
			under := i == len(kept)-1 && abs(old.X0-b.X0) < slack && abs(old.X1-b.X1) < slack && abs(old.Y0-b.Y1) < slack/2
			if old.Color == b.Color && (under || old.Holds(b.Box, slack) || b.Holds(old.Box, slack)) {
				old.Box = old.Union(b.Box)
				continue next
			}
		}
		kept = append(kept, b)
	}
	return kept
}

// barDirections make bars stand that point up, down, right or left.
var barDirections = [...]func(Box) Box{
	func(b Box) Box { return b },
	func(b Box) Box { return Box{b.X0, -b.Y1, b.X1, -b.Y0} },
	func(b Box) Box { return Box{b.Y0, b.X0, b.Y1, b.X1} },
	func(b Box) Box { return Box{b.Y0, -b.X1, b.Y1, -b.X0} },
}

// takeBars moves the bars of charts to f.bars: fills of one width that stand
// apart on one base, and have several heights.
func (f *finder) takeBars(fills []Fill, turn func(Box) Box) []Fill {
	const slack, minHeights = 0.5, 3
	slices.SortFunc(fills, func(a, b Fill) int {
		p, q := turn(a.Box), turn(b.Box)
		return cmp.Or(int(p.Y0)-int(q.Y0), order(p.Y1, q.Y1, order(p.X0, q.X0, 0)))
	})
	kept := fills[:0]
	for len(fills) > 0 {
		first := turn(fills[0].Box)
		n, heights, bounds := 1, 1, fills[0].Box
		for ; n < len(fills) && int(turn(fills[n].Box).Y0) == int(first.Y0); n++ {
			b, before := turn(fills[n].Box), turn(fills[n-1].Box)
			if b.Y1-before.Y1 > slack && abs(b.Width()-before.Width()) < slack && !f.holdsText(fills[n].Box) {
				heights++
				bounds = bounds.Union(fills[n].Box)
			}
		}
		if heights >= minHeights && 3*heights > n {
			f.bars = append(f.bars, bounds)
		} else {
			kept = append(kept, fills[:n]...)
		}
		fills = fills[n:]
	}
	return kept
}

// holdsText reports whether there is a word in b that is no figure.
func (f *finder) holdsText(b Box) bool {
	words := f.between(b.Y1, b.Y0)
	return f.work(len(words)) && slices.ContainsFunc(words, func(i int32) bool {
		w := &f.Words[i]
		return w.Traits&Figure == 0 && w.X0 >= b.X0 && w.X1 <= b.X1
	})
}

// joinRules makes one rule of the pieces of each line, and sorts them.
func (f *finder) joinRules(rules []rule) []rule {
	SortBy(rules, &f.keys, func(r *rule) float32 { return r.at })
	kept := rules[:0]
	for len(rules) > 0 {
		n := 1
		for n < len(rules) && rules[n].at-rules[0].at <= sameRule {
			n++
		}
		at, start := rules[n/2].at, len(kept)
		SortBy(rules[:n], &f.keys, func(r *rule) float32 { return r.from })
		for _, r := range rules[:n] {
			if last := len(kept) - 1; last >= start && r.from <= kept[last].to+ruleJoint {
				kept[last].to, kept[last].shade = max(kept[last].to, r.to), kept[last].shade && r.shade
			} else {
				kept = append(kept, rule{at, r.from, r.to, r.shade})
			}
		}
		rules = rules[n:]
	}
	return slices.DeleteFunc(kept, func(r rule) bool { return r.to-r.from < 2*ruleJoint })
}

// within returns the indexes that bound the sorted rules from low to high.
func within(rules []rule, low, high float32) (first, end int) {
	first = sort.Search(len(rules), func(i int) bool { return rules[i].at >= low })
	if first == len(rules) || rules[first].at > high { // as between most words
		return first, first
	}
	end = first + sort.Search(len(rules)-first, func(i int) bool { return rules[first+i].at > high })
	return first, end
}

// crossing returns the first of the sorted rules from low to high that passes a position.
func (f *finder) crossing(rules []rule, low, high, position float32) (rule, bool) {
	first, end := within(rules, low, high)
	if f.work(end - first) {
		for _, r := range rules[first:end] {
			if r.covers(position) {
				return r, true
			}
		}
	}
	return rule{}, false
}

// ruled reports whether one of the sorted rules from low to high passes a position.
func (f *finder) ruled(rules []rule, low, high, position float32) bool {
	_, ok := f.crossing(rules, low, high, position)
	return ok
}
