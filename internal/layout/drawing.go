package layout

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/layout/table"
)

// A Box is an upright rectangle in page space.
type Box = table.Box

// A ShapeKind says what a Shape is.
type ShapeKind uint8

// The kinds of Shape.
const (
	Rule    ShapeKind = iota // a level or upright line
	Fill                     // a shaded rectangle
	Figure                   // anything else that is drawn
	Picture                  // an image, which matters only if it is small enough for a bullet
)

// A Shape is something on a page that is no text.
type Shape struct {
	Box
	Color uint32 // of a Fill; equal for equal colours
	Kind  ShapeKind
}

// A link is a part of the page that leads to a URL.
type link struct {
	Box
	target string
}

// Shapes returns the number of shapes so far.
func (p *Page) Shapes() int { return len(p.shapes) }

// WantsShapes reports whether Draw still takes any. A page with more is a map or a plot.
func (p *Page) WantsShapes() bool { return len(p.shapes) < maxShapes }

// Draw adds a shape.
func (p *Page) Draw(s Shape) {
	if p.WantsShapes() && isFinite(s.Box) && budget.Grow(p.memory, &p.shapes, 1) {
		p.shapes = append(p.shapes, s)
	}
}

// Erase removes the shapes from start on.
func (p *Page) Erase(start int) { p.shapes = p.shapes[:start] }

// Link makes the text in a box lead to target.
func (p *Page) Link(box Box, target string) {
	if isFinite(box) && p.memory.Hold(int64(len(target))) {
		budget.Append(p.memory, &p.links, link{box, target})
	}
}

func isFinite(b Box) bool {
	const far = 1e9
	return b.X0 > -far && b.Y0 > -far && b.X1 < far && b.Y1 < far && b.X0 <= b.X1 && b.Y0 <= b.Y1
}

// turned returns b in the frame of text that is turned by a multiple of 90 degrees.
func turned(b Box, angle int16) Box {
	switch (angle%360 + 360) % 360 {
	case 90:
		return Box{X0: b.Y0, Y0: -b.X1, X1: b.Y1, Y1: -b.X0}
	case 180:
		return Box{X0: -b.X1, Y0: -b.Y1, X1: -b.X0, Y1: -b.Y0}
	case 270:
		return Box{X0: -b.Y1, Y0: b.X0, X1: -b.Y0, Y1: b.X1}
	}
	return b
}

// turnDrawing moves the shapes and links to the frame of the page's main direction, and sorts them out.
func (p *Page) turnDrawing() {
	clamp := func(x float64) float32 { return float32(min(max(x, -math.MaxFloat32/4), math.MaxFloat32/4)) }
	p.frame = turned(Box{X0: clamp(p.box[0]), Y0: clamp(p.box[1]), X1: clamp(p.box[2]), Y1: clamp(p.box[3])}, p.angle)
	if p.angle%90 != 0 {
		p.shapes, p.links = p.shapes[:0], p.links[:0]
	}
	for i := range p.links {
		p.links[i].Box = turned(p.links[i].Box, p.angle)
	}
	slices.SortStableFunc(p.links, interruptible(p.budget, len(p.links), func(a, b link) int { return cmp.Compare(a.Y0, b.Y0) }))
	d := &p.drawing
	for _, s := range p.shapes {
		b := turned(s.Box, p.angle)
		switch backdrop := b.Width() > 0.9*p.frame.Width() && b.Height() > 0.5*p.frame.Height(); {
		case backdrop || !b.Overlaps(p.frame) && s.Kind != Rule:
		case s.Kind != Rule && max(b.Width(), b.Height()) < maxDot && abs(b.Width()-b.Height()) < 1:
			budget.Append(p.budget, &p.dots, b)
		case s.Kind == Rule:
			budget.Append(p.budget, &d.Rules, b)
		case s.Kind == Fill:
			budget.Append(p.budget, &d.Fills, table.Fill{Box: b, Color: s.Color})
		case s.Kind == Figure:
			budget.Append(p.budget, &d.Figures, b)
		}
	}
	p.sortByBottom(d.Rules)
	p.sortByBottom(p.dots)
}

// sortByBottom cannot be interrupted, which maxShapes allows.
func (p *Page) sortByBottom(boxes []Box) {
	p.keys = p.keys[:0]
	if p.budget.Work(budget.Step*len(boxes)) && budget.Grow(p.budget, &p.keys, len(boxes)) {
		table.SortBy(boxes, &p.keys, func(b *Box) float32 { return b.Y0 })
	}
}

// near returns the first few of the sorted boxes whose bottoms lie from low to high.
func near(boxes []Box, low, high float32) []Box {
	boxes = boxes[sort.Search(len(boxes), func(i int) bool { return boxes[i].Y0 >= low }):]
	n := 0
	for n < min(len(boxes), maxNeighbours) && boxes[n].Y0 <= high {
		n++
	}
	return boxes[:n]
}

// findStrikes marks the glyphs that a line runs through, from about the first
// to about the last of them. Such a line is no rule of a table.
func (p *Page) findStrikes() {
	const low, high, maxThickness, overhang = 0.16, 0.45, 0.16, 0.7
	found := false
	for i := 0; i < len(p.fragments) && len(p.drawing.Rules) > 0 && p.budget.Work(budget.Step); i++ {
		f := &p.fragments[i]
		rules := near(p.drawing.Rules, f.y+low*f.size, f.y+high*f.size)
		for k := range rules {
			r := &rules[k]
			if f.angle == p.angle && r.Height() < maxThickness*f.size && r.Width() > f.size/2 &&
				r.X0 > f.x0-overhang*f.size && r.X1 < f.x1+overhang*f.size && p.strike(f, *r) {
				r.X1, found = r.X0, true
			}
		}
	}
	if found {
		p.drawing.Rules = slices.DeleteFunc(p.drawing.Rules, func(r Box) bool { return r.Width() == 0 && r.Height() < maxDot })
	}
}

// strike marks the glyphs of f under a line, if they take up most of its length.
func (p *Page) strike(f *fragment, line Box) bool {
	glyphs := p.glyphs[f.start:f.end]
	covers := func(g *glyph) bool {
		middle := (g.x0 + g.x1) / 2
		return middle > line.X0 && middle < line.X1 && abs(g.y-f.y) < 0.1*f.size
	}
	var length float32
	p.budget.Work(len(glyphs))
	for i := range glyphs {
		if covers(&glyphs[i]) {
			length += glyphs[i].x1 - glyphs[i].x0
		}
	}
	if 2*length < line.Width() {
		return false
	}
	for i := range glyphs {
		if covers(&glyphs[i]) {
			glyphs[i].style |= struck
		}
	}
	return true
}

// hasDot reports whether a bullet is drawn as a shape just before a line, and where.
func (p *Page) hasDot(l *extent) (x float32, ok bool) {
	const maxGap, minSize, maxSize = 2, 0.18, 0.55
	for _, b := range near(p.dots, l.y, l.y+0.4*l.size) {
		if l.angle == p.angle && b.X1 < l.x0 && l.x0-b.X1 < maxGap*l.size && b.Width() > minSize*l.size && b.Width() < maxSize*l.size {
			return b.X0, true
		}
	}
	return 0, false
}

// linksOn returns the links that may lie over a line.
func (p *Page) linksOn(l *extent) []link {
	const maxHeight = 4
	if len(p.links) == 0 || l.angle != p.angle {
		return nil
	}
	from := func(y float32) int { return sort.Search(len(p.links), func(i int) bool { return p.links[i].Y0 >= y }) }
	end := from(l.y + 0.3*l.size)
	return p.links[max(min(from(l.y-maxHeight*l.size), end), end-maxNeighbours):end]
}

// targetAt returns where a glyph leads, or nothing.
func targetAt(links []link, g *glyph) string {
	x, y := (g.x0+g.x1)/2, g.y+0.3*g.size
	for i := len(links) - 1; i >= 0; i-- {
		if l := &links[i]; x >= l.X0 && x <= l.X1 && y <= l.Y1 {
			return l.target
		}
	}
	return ""
}
