package layout

import (
	"context"
	"reflect"
	"slices"
	"sync"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/layout/flow"
	"github.com/docread/docread/internal/layout/table"
)

// A Worker is charged for the steps that can take more than linear time. Once it
// refuses, those are left out. A Budget is one.
type Worker interface {
	Work(n int) bool
}

// scratch is the space that Read works in.
type scratch struct {
	fragments   []fragment
	lines       []line
	left, right []line // of a gutter
	rows        []line // of a table
	columns     []column
	blocks      []block // no more than maxOrderedBlocks
	order       []int32
	placed      []placed
	row         []glyph
	clusters    []cluster
	logical     []glyph

	rightToLeft bool
	visualOrder bool  // Indic vowel signs come where they are drawn
	angle       int16 // the main direction of writing
	frame       Box   // the page, in the frame of that angle, as is all below
	drawing     table.Drawing
	dots        []Box
	keys        []uint64 // for table.SortBy

	words    []table.Word
	spelling [2][64]byte // the starts of two words
	sources  []source
	pieces   []piece
	grids    []grid
	cell     []fragment // of one line

	out        []byte
	set        []textLine
	runs       []run
	paragraphs []paragraph
	body       body
	written    flow.Buffers
}

var pages = sync.Pool{New: func() any { return new(Page) }}

// NewPage returns an empty page that shows what lies in box: left, bottom,
// right and top. Its memory is held by b until Release.
func NewPage(box [4]float64, b *budget.Budget, worker Worker) *Page {
	p := pages.Get().(*Page)
	p.memory, p.worker, p.box = b.Scope(), worker, box
	adopt(p.memory, &p.glyphs)
	adopt(p.memory, &p.texts)
	adopt(p.memory, &p.looks)
	adopt(p.memory, &p.shapes)
	return p
}

// adopt holds a pooled buffer, or drops it if memory is short.
func adopt[S ~[]E, E any](b *budget.Budget, buffer *S) {
	size := int64(cap(*buffer)) * int64(reflect.TypeFor[E]().Size())
	if size > b.Room()/pooledShare || !b.Hold(size) {
		*buffer = nil
	}
}

// Release ends the life of p.
func (p *Page) Release() {
	held := p.memory.Held()
	p.memory.ReleaseAll()
	if p.budget != nil {
		held += p.budget.Held()
		p.budget.Close()
	}
	if held > pooledBytes {
		return
	}
	clear(p.texts)
	clear(p.runs)
	clear(p.lines[:cap(p.lines)]) // they may point to fragments that were outgrown
	*p = Page{
		glyphs: p.glyphs[:0], texts: p.texts[:0], looks: p.looks[:0], shapes: p.shapes[:0],
		scratch: scratch{
			fragments: p.fragments[:0], lines: p.lines[:0], order: p.order[:0], row: p.row[:0], out: p.out[:0],
			words: p.words[:0], sources: p.sources[:0], set: p.set[:0], runs: p.runs[:0], paragraphs: p.paragraphs[:0],
			pieces: p.pieces[:0], drawing: table.Drawing{Rules: p.drawing.Rules[:0], Fills: p.drawing.Fills[:0], Figures: p.drawing.Figures[:0]},
			dots: p.dots[:0], keys: p.keys, cell: p.cell[:0], blocks: p.blocks[:0], written: p.written,
		},
	}
	pages.Put(p)
}

// beginLayout gives Read a Budget within that of the glyphs, which may have
// stopped: what was drawn until then is still laid out.
func (p *Page) beginLayout() {
	ctx := p.memory.Shared()
	if len(p.glyphs) <= quickGlyphs {
		ctx = context.WithoutCancel(ctx)
	}
	p.budget = budget.New(ctx, budget.Limits{Memory: budget.Unlimited})
	adopt(p.budget, &p.fragments)
	adopt(p.budget, &p.lines)
	adopt(p.budget, &p.order)
	adopt(p.budget, &p.row)
	adopt(p.budget, &p.out)
	adopt(p.budget, &p.words)
	adopt(p.budget, &p.sources)
	adopt(p.budget, &p.set)
	adopt(p.budget, &p.runs)
	adopt(p.budget, &p.pieces)
	adopt(p.budget, &p.drawing.Rules)
	adopt(p.budget, &p.drawing.Fills)
	adopt(p.budget, &p.drawing.Figures)
	adopt(p.budget, &p.dots)
	adopt(p.budget, &p.keys)
	adopt(p.budget, &p.cell)
	adopt(p.budget, &p.paragraphs)
	adopt(p.budget, &p.written.Plain)
	adopt(p.budget, &p.written.Events)
}

// interruptible charges the comparisons of a sort of n values. Once b has stopped
// all are equal, which ends the sort quickly.
func interruptible[E any](b *budget.Budget, n int, compare func(a, b E) int) func(a, b E) int {
	if n <= quickGlyphs {
		return compare
	}
	return budget.Comparing(b, compare)
}

// sortWithin is slices.SortFunc, but leaves s in any order if b stops.
func sortWithin[E any](b *budget.Budget, s []E, compare func(a, b E) int) {
	slices.SortFunc(s, interruptible(b, len(s), compare))
}
