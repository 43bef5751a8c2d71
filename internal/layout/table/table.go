// Package table finds the tables among the words of a page, and the row and
// column of each word in them.
//
// A table is first found as a region: a mesh of rules, a stack of level rules,
// the words that tags put together, or lines whose gaps align. Each region is
// then divided in the same way, and judged. Text runs along x, and the next line
// has a lower y. Distances are in ems unless they are said to be in points.
package table

import (
	"math"
	"slices"
	"sort"
	"sync"

	"github.com/docread/docread/internal/format/budget"
)

// A Box is an upright rectangle, with X0 <= X1 and Y0 <= Y1.
type Box struct{ X0, Y0, X1, Y1 float32 }

// Width returns the extent of b along x.
func (b Box) Width() float32 { return b.X1 - b.X0 }

// Height returns the extent of b along y.
func (b Box) Height() float32 { return b.Y1 - b.Y0 }

// Union returns the smallest Box around b and other.
func (b Box) Union(other Box) Box {
	// Comparisons are quicker than min and max, which look out for NaN.
	if other.X0 < b.X0 {
		b.X0 = other.X0
	}
	if other.Y0 < b.Y0 {
		b.Y0 = other.Y0
	}
	if other.X1 > b.X1 {
		b.X1 = other.X1
	}
	if other.Y1 > b.Y1 {
		b.Y1 = other.Y1
	}
	return b
}

// Overlaps reports whether b and other share some area.
func (b Box) Overlaps(other Box) bool {
	return b.X0 < other.X1 && other.X0 < b.X1 && b.Y0 < other.Y1 && other.Y0 < b.Y1
}

// Holds reports whether other lies within b, give or take slack.
func (b Box) Holds(other Box, slack float32) bool {
	return other.X0 >= b.X0-slack && other.X1 <= b.X1+slack && other.Y0 >= b.Y0-slack && other.Y1 <= b.Y1+slack
}

// Traits are what the search needs to know of a word's text.
type Traits uint32

// The traits of a word.
const (
	Figure    Traits = 1 << iota // a number, or a sign that stands for a missing one
	Pointed                      // a Figure with a point or comma between digits
	Lower                        // starts with a small letter
	Bullet                       // a list's bullet
	Numbering                    // a list's number or letter, such as "3." or "(a)"
	Currency                     // a currency sign alone
	Leader                       // a row of dots
	Caption                      // opens a caption or a note, as "Table" before a number does
	Open                         // ends in a hyphen, comma or the like, so more follows
	Bracketed                    // starts with a bracket
	Operator                     // holds a sign of mathematics
	Label                        // ends in a colon
	Bold
	FixedPitch
	Turned // stands on end
	First  // was not drawn next to the word before it
	Apart  // follows a gap with no space character in it, on a page that draws its spaces
	Spaced // follows a space character
	Dashes // a row of dashes or equals signs
	Clause // a number of several parts, such as "2.1"
)

// A Word is text without a gap. The words of a page come in the order of drawing, if there is one.
type Word struct {
	X0, X1, Y, Size float32 // Y is the baseline
	Traits          Traits
	// Number is its value if it could be a page's number, and otherwise 0.
	Number uint16
	// TagTable and TagRow are the same for words that tags put in one table or row, and otherwise 0.
	TagTable, TagRow int32

	// Find sets these. Table counts from 1, and is 0 for a word outside all tables.
	Table, Row, Column int32

	tier      int32 // the same for the words of a tier, and otherwise 0
	tierKind  tierKind
	flush     bool // starts where a cell above it does
	stretched bool // follows a space that was widened to justify its line
	prose     bool // in a paragraph of running text
}

// Ruling is the Word.Table of a row of dashes that is only a rule of some table.
const Ruling = -1

// middle is the height of the middle of a small letter.
func (w *Word) middle() float32 { return w.Y + 0.3*w.Size }

// A Page is what Find looks at.
type Page struct {
	Words []Word
	Drawing
}

// A Worker is charged for the search. Once it refuses, no more tables are found.
type Worker interface {
	Work(n int) bool
}

const far = math.MaxFloat32

// Fixed bounds, which keep the search within n log n of the page.
const (
	// MaxWords is the most words among which tables are looked for.
	MaxWords = 1 << 17
	// maxColumns is the most columns of a table.
	maxColumns = 256
	// The search ends when it has taken this many steps for each word and rule.
	stepsPerItem = 256
	// bytesPerWord and bytesPerShape bound the scratch space, with room for its growth.
	bytesPerWord, bytesPerShape = 224, 256
)

// A finder is one search.
type finder struct {
	Page
	worker Worker
	steps  int // that are left

	runs           []run   // from the top
	downward       []int32 // all words, from the top
	level, upright []rule  // sorted by rule.at
	bars           []Box   // of charts, and their grids
	typed          []run   // rules that are made of characters
	paragraphs     []Box   // of running text
	tables         []Box
	keys           []uint64 // of the sort at hand
	sheet          sheet    // of the region at hand
	around         sheet    // of its surroundings
}

// Find returns the bounds of each table of p, and sets the place of their words.
// It may reorder the drawing.
func Find(p Page, memory *budget.Budget, worker Worker) []Box {
	shapes := len(p.Rules) + len(p.Fills) + len(p.Figures)
	size := int64(bytesPerWord*len(p.Words) + bytesPerShape*shapes)
	if len(p.Words) > MaxWords || !memory.Hold(size) {
		return nil
	}
	defer memory.Release(size)
	f := finders.Get().(*finder)
	defer f.release(size)
	f.Page, f.worker, f.steps = p, worker, stepsPerItem*(len(p.Words)+shapes+maxColumns)
	f.markStretched()
	f.markFlush()
	f.sortWords()
	f.collectRules()
	f.findMeshes()
	f.findTagged()
	f.findStacks()
	f.markProse(f.runs)
	f.findAligned()
	f.markRulings()
	return f.tables
}

var finders = sync.Pool{New: func() any { return new(finder) }}

// release keeps the buffers of f for another page, unless this one took more than a fixed size.
func (f *finder) release(size int64) {
	const pooledBytes = 1 << 20
	if size > pooledBytes {
		return
	}
	*f = finder{
		runs: f.runs[:0], downward: f.downward[:0], level: f.level[:0], upright: f.upright[:0],
		keys: f.keys, sheet: f.sheet.emptied(), around: f.around.emptied(),
	}
	finders.Put(f)
}

// work charges n steps, and reports whether the search goes on.
func (f *finder) work(n int) bool {
	f.steps -= n
	if f.steps >= 0 && !f.worker.Work(n) {
		f.steps = -1
	}
	return f.steps >= 0
}

// A run is words that were drawn side by side.
type run struct {
	x0, x1, y, size float32
	first, end      int32
	labelled        bool // in a tier that starts or ends with a short text
}

// sortWords fills f.runs and f.downward.
func (f *finder) sortWords() {
	runs := f.runs
	for i := range f.Words {
		w := &f.Words[i]
		if i == 0 || w.Traits&(First|Apart) != 0 && !w.stretched || w.flush {
			runs = append(runs, run{x0: w.X0, y: w.Y, size: w.Size, first: int32(i)})
		}
		r := &runs[len(runs)-1]
		r.x1, r.end = w.X1, int32(i+1)
	}
	f.findTiers(runs)
	f.sortRuns(runs)
	f.runs = f.takeTypedRules(runs)
	downward := f.downward
	for k := range f.runs {
		for i := f.runs[k].first; i < f.runs[k].end; i++ {
			downward = append(downward, i)
		}
	}
	f.downward = downward
}

// sortRuns sorts runs from the top, and those of one baseline from the left.
func (f *finder) sortRuns(runs []run) {
	SortBy(runs, &f.keys, func(r *run) float32 { return -r.y })
	for len(runs) > 0 {
		n, sorted := 1, true
		for ; n < len(runs) && runs[n].y == runs[0].y; n++ {
			sorted = sorted && runs[n].x0 >= runs[n-1].x0
		}
		if !sorted {
			SortBy(runs[:n], &f.keys, func(r *run) float32 { return r.x0 })
		}
		runs = runs[n:]
	}
}

// between returns the words whose baselines lie from top down to bottom.
func (f *finder) between(top, bottom float32) []int32 {
	under := func(y float32) int {
		return sort.Search(len(f.downward), func(i int) bool { return f.Words[f.downward[i]].Y < y })
	}
	first := under(top)
	return f.downward[first:max(under(bottom), first)]
}

// The evidence for a region, from the weakest.
type evidence uint8

const (
	aligned evidence = iota
	stacked
	tagged
	meshed
)

// try divides the words in a region, and keeps them as a table if they are one.
func (f *finder) try(region Box, found evidence) bool {
	s := &f.sheet
	s.load(f, region)
	s.trimCaptions()
	if len(s.lines) < 2 || !f.work(budget.Step*len(s.words)) {
		return false
	}
	s.found = found
	if !s.findColumns() {
		return false
	}
	s.findRows()
	if !s.isTable() || f.steps < 0 {
		return false
	}
	f.tables = append(f.tables, s.bounds())
	for _, c := range s.chunks {
		for _, i := range s.words[c.first:c.end] {
			w := &f.Words[i]
			w.Table, w.Row, w.Column = int32(len(f.tables)), c.row, c.column
		}
	}
	return true
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// order compares two finite numbers, and gives tie if they are equal.
func order(a, b float32, tie int) int {
	switch {
	case a < b:
		return -1
	case a > b:
		return 1
	}
	return tie
}

// median reorders values, and returns 0 if there are none.
func median(values []float32) float32 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}
