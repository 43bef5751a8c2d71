// Package grid finds the columns of a table in DOC or RTF. These have no column
// spans: a merged cell is only a wider one, so it takes the edges of the cells in
// other rows to tell what it spans. Word does the same when it saves DOCX.
package grid

import "slices"

// MaxColumns is how many columns are told apart, which bounds the cost of adding one. Word allows fewer.
const MaxColumns = 256

// A Grid holds the edges between the columns of one table, in twips.
type Grid struct {
	left, right int64
	edges       []int64 // in order
	inUse       bool    // rows have been written by the edges so far
	shifted     bool
}

// New returns a Grid without edges. Rows seldom agree to the twip, so an edge
// stands for a known one that lies up to so far to its left or to its right.
func New(left, right int64) Grid { return Grid{left: left, right: right} }

// Emptied returns a Grid for the next table, which takes over the memory of g.
func (g *Grid) Emptied() Grid { return Grid{left: g.left, right: g.right, edges: g.edges[:0]} }

// Add adds the edge of a cell, unless it is known.
func (g *Grid) Add(edge int64) {
	i := g.Before(edge)
	known := i < len(g.edges) && g.edges[i] <= edge+g.right
	switch {
	case known:
	case len(g.edges) == MaxColumns:
		g.shifted = true
	default:
		g.shifted = g.shifted || g.inUse && i < len(g.edges)
		g.edges = slices.Insert(g.edges, i, edge)
	}
}

// Use says that rows are being written by the edges so far.
func (g *Grid) Use() { g.inUse = len(g.edges) > 0 }

// Shifted reports whether cells may have left their columns: an edge was one too
// many, or came between those that earlier rows were written by.
func (g *Grid) Shifted() bool { return g.shifted }

// Before returns how many edges lie clearly to the left of one.
func (g *Grid) Before(edge int64) int { return g.below(edge - g.left) }

// Indent returns how many columns a row leaves out whose first cell starts at an
// edge. A row that is only set in a little, or out into the margin, leaves out none.
func (g *Grid) Indent(edge int64) int {
	if edge <= 0 {
		return 0
	}
	return g.below(edge + g.right + 1)
}

// Within returns how many edges lie clearly between those of a cell, which is
// how many further columns it spans.
func (g *Grid) Within(from, to int64) int { return max(g.Before(to)-g.below(from+g.left+1), 0) }

func (g *Grid) below(position int64) int {
	i, _ := slices.BinarySearch(g.edges, position)
	return i
}
