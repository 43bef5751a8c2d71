package pdf_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A setting is how a table is put on its page. The zero value is the plainest.
type setting struct {
	ruling  ruling
	align   alignment
	order   drawingOrder
	around  surroundings
	sink    float64 // top, centred or bottom
	padding float64 // between rows, in points beyond the least
	gutter  float64 // between columns, likewise
	bold    bool    // the header is
}

type (
	ruling       string
	alignment    string
	drawingOrder string
	surroundings string
)

const (
	headerRule   ruling = "a rule under the header"
	threeRules   ruling = "rules above and below"
	rowRules     ruling = "a rule under each row"
	frame        ruling = "a frame"
	columnRules  ruling = "rules between columns"
	innerRules   ruling = "a mesh without a frame"
	mesh         ruling = "a mesh"
	shadedHeader ruling = "a shaded header"
	shadedRows   ruling = "shaded rows"
	shadedCells  ruling = "shaded cells"

	figuresRight alignment = "figures flush right"
	valuesRight  alignment = "values flush right under heads flush left"
	headsCentred alignment = "heads centred over figures flush right"
	allCentred   alignment = "centred cells"

	byLine   drawingOrder = "drawn line by line"
	byColumn drawingOrder = "drawn column by column"
	upward   drawingOrder = "drawn upward"

	captioned   surroundings = "a caption and a source"
	inText      surroundings = "text above and below"
	besideText  surroundings = "text beside it"
	twice       surroundings = "its like under it"
	overDrawing surroundings = "a drawing under it"
)

func (s setting) String() string {
	parts := []string{cmp.Or(string(s.ruling), "no rules"), string(s.align), string(s.order), string(s.around)}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// measuredFonts adds M and its bold N, whose widths are those that widthOf gives.
var measuredFonts = func() objects {
	widths := ""
	for c := ' '; c <= '~'; c++ {
		widths += fmt.Sprint(100*widthOf(string(c)), " ")
	}
	font := "<</Subtype/Type1/Encoding/WinAnsiEncoding/FirstChar 32/Widths[" + widths + "]/BaseFont/Helvetica"
	return objects{3: page(strings.Replace(styledFonts, "/B<<", "/M"+font+">>/N"+font+"-Bold>>/B<<", 1))}
}()

func widthOf(text string) (points float64) {
	for _, c := range text {
		points += 5
		if strings.ContainsRune(" .,:il", c) {
			points -= 2.5
		}
	}
	return points
}

// A sample is rows as cellsAt takes them. A cell "<" belongs to the one on its left, and "^" to the
// one above. A cell that starts with "!" is bold.
type sample struct {
	name  string
	heads int // the rows of its header
	rows  []string
}

// A setCell is a cell of a sample with its place.
type setCell struct {
	lines               []string
	row, column         int
	endRow, endColumn   int
	x0, x1, top, bottom float64
	isBold, isFigure    bool
}

const leading = 12

// cells places the cells of a sample under y.
func (s setting) cells(of sample, y float64) (cells []setCell) {
	grid := make([][]string, len(of.rows))
	for i, row := range of.rows {
		grid[i] = strings.Split(row, "|")
	}
	widths, heights := make([]float64, len(grid[0])), make([]float64, len(grid))
	for i, row := range grid {
		for k, text := range row {
			if text == "<" || text == "^" {
				continue
			}
			c := setCell{lines: strings.Split(strings.TrimPrefix(text, "!"), "/"), row: i, column: k, endRow: i + 1, endColumn: k + 1}
			c.isBold, c.isFigure = strings.HasPrefix(text, "!") || s.bold && i < of.heads, !strings.ContainsAny(text, "aeiouy")
			for c.endColumn < len(row) && row[c.endColumn] == "<" {
				c.endColumn++
			}
			for c.endRow < len(grid) && grid[c.endRow][k] == "^" {
				c.endRow++
			}
			for _, line := range c.lines {
				widths[k] = max(widths[k], widthOf(line)/float64(c.endColumn-k)+6+s.gutter)
			}
			heights[i] = max(heights[i], leading*float64(len(c.lines))/float64(c.endRow-i)+1+s.padding)
			cells = append(cells, c)
		}
	}
	for i := range cells {
		c := &cells[i]
		c.x0, c.x1 = 72+sum(widths[:c.column]), 72+sum(widths[:c.endColumn])
		c.top, c.bottom = y-sum(heights[:c.row]), y-sum(heights[:c.endRow])
	}
	return cells
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// share returns how much of the room in a cell lies left of its text.
func (s setting) share(c setCell, head bool) float64 {
	switch {
	case s.align == allCentred, c.endColumn > c.column+1 && c.column > 0, s.align == headsCentred && head && c.column > 0:
		return 0.5
	case s.align == "", c.column == 0, s.align == valuesRight && head, !c.isFigure && !head:
		return 0
	}
	return 1
}

// texts draws the texts of cells.
func (s setting) texts(cells []setCell, heads int) (content string) {
	type placed struct {
		y       float64
		column  int
		content string
	}
	var all []placed
	for _, c := range cells {
		font := "M"
		if c.isBold {
			font = "N"
		}
		y := c.top - 9.5 - s.padding/2 - s.sink*(c.top-c.bottom-1-s.padding-leading*float64(len(c.lines)))
		for _, line := range c.lines {
			x := c.x0 + 3 + s.share(c, c.row < heads)*(c.x1-c.x0-6-widthOf(line))
			all = append(all, placed{y, c.column, styled(font, 10, x, y, line)})
			y -= leading
		}
	}
	slices.SortStableFunc(all, func(a, b placed) int {
		return map[drawingOrder]int{byLine: cmp.Compare(b.y, a.y), byColumn: a.column - b.column, upward: cmp.Compare(a.y, b.y)}[s.order]
	})
	for _, p := range all {
		content += p.content
	}
	return content
}

// shapes draws the rules or the shading of a cell of a sample.
func (s setting) shapes(c setCell, of sample) (content string) {
	is := func(rulings ...ruling) bool { return slices.Contains(rulings, s.ruling) }
	lastRow, lastColumn := c.endRow == len(of.rows), c.endColumn > strings.Count(of.rows[0], "|")
	if is(shadedCells) || is(shadedHeader) && c.row < of.heads || is(shadedRows) && c.row%2 == 0 {
		return fmt.Sprintf("%g g %g %g %g %g re f 0 g\n", 0.9-0.1*float64(c.row%2), c.x0, c.bottom, c.x1-c.x0, c.top-c.bottom)
	}
	closed := is(threeRules, rowRules, frame, columnRules, mesh)
	if c.row == 0 && closed {
		content += across(c.x0, c.x1, c.top)
	}
	if lastRow && closed || c.endRow == of.heads && (closed || is(headerRule)) || !lastRow && is(rowRules, innerRules, mesh) {
		content += across(c.x0, c.x1, c.bottom)
	} else if closed && c.endRow < of.heads && c.endColumn > c.column+1 {
		content += across(c.x0+3, c.x1-3, c.bottom)
	}
	if c.column == 0 && is(frame, columnRules, mesh) {
		content += down(c.bottom, c.top, c.x0)
	}
	if is(columnRules, mesh) || lastColumn && is(frame) || !lastColumn && is(innerRules) {
		content += down(c.bottom, c.top, c.x1)
	}
	return content
}

// draw returns the content of a sample under y, and its right and bottom edges.
func (s setting) draw(of sample, y float64) (content string, right, end float64) {
	cells := s.cells(of, y)
	end = y
	for _, c := range cells {
		content += s.shapes(c, of)
		right, end = max(right, c.x1), min(end, c.bottom)
	}
	return content + s.texts(cells, of.heads), right, end
}

// markdown returns the table of a sample. Only its first row is a header there, whose weight does not show.
func (s setting) markdown(of sample) string {
	rows := make([]string, len(of.rows))
	for i, row := range of.rows {
		cells := strings.Split(strings.NewReplacer("<", "", "^", "", "$", `\$`).Replace(row), "|")
		for k, cell := range cells {
			text, bold := strings.CutPrefix(cell, "!")
			if i > 0 && text != "" && (bold || s.bold && i < of.heads) {
				text = "**" + text + "**"
			}
			cells[k] = text
		}
		rows[i] = strings.Join(cells, "|")
	}
	return unwrapped(rows...)
}

// page returns the case in which a sample in its surroundings reads as its cells.
func (s setting) page(of sample) markdownCase {
	const y = 660
	content, right, end := s.draw(of, y)
	want := s.markdown(of)
	switch s.around {
	case captioned:
		content = at(75, y+6, "Table 1. Work") + content + at(75, end-13, "Source: Sam")
		want = blocks("Table 1. Work", want, "Source: Sam")
	case inText:
		content = column(75, y+22, wideLine, nextWide) + content + column(75, end-18, rightColumn...)
		want = blocks(leftText, want, rightText)
	case besideText:
		content += column(right+20, y-10, rightColumn...)
		want = blocks(want, rightText)
	case twice:
		second, _, _ := s.draw(of, end-50)
		content += at(75, end-40, "Table 2. Work") + second
		want = blocks(want, "Table 2. Work", want)
	case overDrawing:
		content += fmt.Sprintf("72 %g m 120 %g 180 %[2]g 240 %[1]g c S", end-120, end-20)
	}
	return markdownCase{of.name + ": " + s.String(), content, measuredFonts, want}
}
