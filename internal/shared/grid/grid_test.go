package grid

import "testing"

func TestGrid(t *testing.T) {
	g := New(30, 30)
	for _, edge := range []int64{3000, 1000, 1030, 970, 2000} {
		g.Add(edge)
	}
	emptied, wide := g.Emptied(), New(0, 0)
	for edge := range int64(2 * MaxColumns) {
		wide.Add(edge)
	}
	for _, c := range []struct {
		name      string
		got, want int
	}{
		{"close edges count as one", g.Before(9000), 3},
		{"an edge is not before one close to it", g.Before(2030), 1},
		{"a cell of one column spans none", g.Within(990, 2010), 0},
		{"a wide cell spans the edges within it", g.Within(0, 3000), 2},
		{"a cell that ends before it starts spans none", g.Within(3000, 0), 0},
		{"a row that is set in a little starts in the first column", g.Indent(200), 0},
		{"a row that starts at an edge leaves out the columns before it", g.Indent(1980), 2},
		{"the next table starts afresh", emptied.Before(9000), 0},
		{"further columns are not told apart", wide.Before(9000), MaxColumns},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, c.got, c.want)
		}
	}
}

func TestShiftedTellsOfAnEdgeBetweenThoseInUse(t *testing.T) {
	g := New(0, 0)
	g.Add(200)
	g.Add(100)
	g.Use()
	g.Add(300)
	if g.Shifted() {
		t.Error("a further column at the end moves none")
	}
	g.Add(150)
	if !g.Shifted() {
		t.Error("a column between others moves them")
	}
}
