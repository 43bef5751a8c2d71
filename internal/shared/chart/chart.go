// Package chart shows a chart as its titles and a table, with a row for each
// category and a column for each series. It knows no file format.
package chart

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/tape"
)

// MaxLevels is how many levels of categories have a column. Further ones share the outermost.
const MaxLevels = 8

// A Chart gathers what a file says of one chart. Its methods copy their
// arguments, ignore blank texts, and do nothing once the budget has stopped.
type Chart struct {
	memory *budget.Budget // a scope, which holds all the rest
	text   []byte
	titles []span
	series []series
	cells  []entry // room for those of one table
}

// A span is a stretch of Chart.text.
type span struct{ start, end int }

type series struct {
	name               []span
	categories, values []entry
}

// An entry is a text at a point. Its column is a category's level until the table is laid out.
type entry struct {
	point, column int
	text          span
}

// New returns an empty Chart that is held against b until Free.
func New(b *budget.Budget) *Chart { return &Chart{memory: b.Scope()} }

// Free empties c and gives its memory back.
func (c *Chart) Free() {
	c.memory.ReleaseAll()
	*c = Chart{memory: c.memory}
}

// AddTitle adds the title of the chart or of an axis, or other text that stands by itself.
func (c *Chart) AddTitle(p []byte) {
	if text, ok := c.keep(p); ok {
		budget.Append(c.memory, &c.titles, text)
	}
}

// AddSeries starts the series that the methods below describe. One without
// categories has those of the series before it.
func (c *Chart) AddSeries() { budget.Append(c.memory, &c.series, series{}) }

// AddName adds the name of the series, or a further part of it.
func (c *Chart) AddName(p []byte) {
	if text, ok := c.keepInSeries(p); ok {
		budget.Append(c.memory, &c.current().name, text)
	}
}

// NameSeries is AddName for an earlier series, counted from 0.
func (c *Chart) NameSeries(index int, p []byte) {
	if text, ok := c.keep(p); ok && index >= 0 && index < len(c.series) {
		budget.Append(c.memory, &c.series[index].name, text)
	}
}

// AddCategory adds the category, or the x value, of a point. Level 0 is the
// innermost, and a category of a higher one is given at its first point.
func (c *Chart) AddCategory(point, level int, p []byte) {
	if text, ok := c.keepInSeries(p); ok {
		budget.Append(c.memory, &c.current().categories, entry{point, min(max(level, 0), MaxLevels-1), text})
	}
}

// AddValue adds the number of a point, as it is to be shown. Points count from 0.
func (c *Chart) AddValue(point int, p []byte) {
	if text, ok := c.keepInSeries(p); ok {
		budget.Append(c.memory, &c.current().values, entry{point: point, text: text})
	}
}

func (c *Chart) current() *series { return &c.series[len(c.series)-1] }

func (c *Chart) keepInSeries(p []byte) (span, bool) {
	if len(c.series) == 0 {
		c.AddSeries()
	}
	text, ok := c.keep(p)
	return text, ok && len(c.series) > 0
}

func (c *Chart) keep(p []byte) (span, bool) {
	start, shown := len(c.text), bytes.TrimSpace(p)
	ok := c.memory.Work(budget.Step+len(p)) && len(shown) > 0 && budget.Append(c.memory, &c.text, shown...)
	return span{start, len(c.text)}, ok
}

func (c *Chart) bytes(s span) []byte { return c.text[s.start:s.end] }

// Write writes the titles as paragraphs, then a table for each run of series that share their categories.
func (c *Chart) Write(to tape.Sink) {
	c.writeTitles(to)
	for first := 0; first < len(c.series) && c.memory.Err() == nil; {
		end := first + 1
		for end < len(c.series) && c.sharesCategories(&c.series[first], &c.series[end]) {
			end++
		}
		c.writeTable(to, first, end)
		first = end
	}
	to.Paragraph()
}

// WriteLabels writes the titles, the names and the categories, each once. It
// serves for a chart whose numbers stand in the cells of the same workbook.
func (c *Chart) WriteLabels(to tape.Sink) {
	c.writeTitles(to)
	var seen map[string]bool
	writeOnce := func(label span) {
		if p := c.bytes(label); !seen[string(p)] && budget.Put(c.memory, &seen, c.memory.String(p), true) {
			to.Text(p)
			to.Tab()
		}
	}
	for _, s := range c.series {
		to.Paragraph()
		for _, part := range s.name {
			writeOnce(part)
		}
	}
	for _, s := range c.series {
		to.Paragraph()
		for _, category := range s.categories {
			writeOnce(category.text)
		}
	}
	to.Paragraph()
}

func (c *Chart) writeTitles(to tape.Sink) {
	for _, title := range c.titles {
		to.Paragraph()
		to.Text(c.bytes(title))
	}
}

func (c *Chart) sharesCategories(first, other *series) bool {
	return len(other.categories) == 0 || slices.EqualFunc(first.categories, other.categories, func(a, b entry) bool {
		return a.point == b.point && a.column == b.column && bytes.Equal(c.bytes(a.text), c.bytes(b.text))
	})
}

func (c *Chart) writeTable(to tape.Sink, first, end int) {
	levels := c.layOut(c.series[first:end])
	to.StartTable()
	to.Row()
	to.SkipCells(levels)
	for i := first; i < end; i++ {
		to.Cell()
		c.writeName(to, i)
	}
	column := 0 // the next
	for i, cell := range c.cells {
		if c.memory.Err() != nil {
			break
		}
		if i == 0 || cell.point != c.cells[i-1].point {
			to.Row()
			column = 0
		}
		if column == 0 && len(c.series[first].categories) == 0 { // the axis then counts the points
			to.Cell()
			to.String(strconv.Itoa(cell.point + 1))
			column++
		}
		if cell.column < column {
			to.Space()
		} else {
			to.SkipCells(cell.column - column)
			to.Cell()
		}
		to.Text(c.bytes(cell.text))
		column = cell.column + 1
	}
	to.EndTable()
}

// writeName calls a series that has no name as a legend does, lest numbers become the table's header.
func (c *Chart) writeName(to tape.Sink, index int) {
	s := &c.series[index]
	if len(s.name) == 0 && len(s.values) > 0 {
		to.String("Series" + strconv.Itoa(index+1))
	}
	for _, part := range s.name {
		to.Space()
		to.Text(c.bytes(part))
	}
}

// layOut fills c.cells in reading order, and returns how many columns the categories take.
func (c *Chart) layOut(group []series) (levels int) {
	levels, c.cells = 1, c.cells[:0]
	for _, category := range group[0].categories {
		levels = max(levels, category.column+1)
	}
	for _, category := range group[0].categories {
		budget.Append(c.memory, &c.cells, entry{category.point, levels - 1 - category.column, category.text})
	}
	for i, s := range group {
		for _, value := range s.values {
			budget.Append(c.memory, &c.cells, entry{value.point, levels + i, value.text})
		}
	}
	slices.SortFunc(c.cells, budget.Comparing(c.memory, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.point, b.point), cmp.Compare(a.column, b.column), cmp.Compare(a.text.start, b.text.start))
	}))
	return levels
}
