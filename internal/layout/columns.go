package layout

import (
	"slices"
	"unicode"

	"github.com/docread/docread/internal/format/budget"
)

const (
	minColumnLines  = 3
	minColumnGlyphs = 16 // on a full line
)

// A gutter is an upright strip without text.
type gutter struct{ x0, x1 float32 }

// split returns how many of a line's fragments lie left of g.
func (g gutter) split(l *line) int {
	n, _ := slices.BinarySearchFunc(l.fragments, (g.x0+g.x1)/2, func(f fragment, middle float32) int {
		if f.x0 < middle {
			return -1
		}
		return 1
	})
	return n
}

// narrowed returns what a line leaves of g.
func (g gutter) narrowed(l *line) gutter {
	n := g.split(l)
	if n > 0 {
		g.x0 = max(g.x0, l.fragments[n-1].x1)
	}
	if n < len(l.fragments) {
		g.x1 = min(g.x1, l.fragments[n].x0)
	}
	return g
}

// separateColumns undoes the work of producers that draw across the page, a
// line of each column in turn. A table is drawn the same way and must stay in
// rows, so only running text is separated.
func (p *Page) separateColumns() {
	const lineWork = 32
	for i := 0; i < len(p.lines)-1; i++ {
		g, ok := p.gutterAt(i)
		if !ok {
			continue
		}
		end := i + 1
		for ; end < len(p.lines); end++ {
			above, l := &p.lines[end-1], &p.lines[end]
			next, drop := g.narrowed(l), above.y-l.y
			if l.angle != above.angle || drop < -l.size || drop > 4*l.size || next.x1-next.x0 < 0.8*min(l.size, above.size) {
				break
			}
			g = next
		}
		if !p.worker.Work(lineWork * (end - i)) {
			return
		}
		switches, ok := p.divide(g, p.lines[i:end])
		if !ok {
			return
		}
		left, right := p.left, p.right
		if switches < min(len(left), len(right)) || !p.isProse(left, true) || !p.isProse(right, false) {
			i += (end - i) / 2
			continue
		}
		if left[0].fragments[0].flags&right[0].fragments[0].flags&rightToLeft != 0 {
			left, right = right, left
		}
		if !p.worker.Work(lineWork*len(p.lines)) || !budget.Grow(p.budget, &p.lines, len(left)+len(right)-(end-i)) {
			return
		}
		p.lines = slices.Insert(slices.Replace(p.lines, i, end, left...), i+len(left), right...)
		i-- // either side may hold more columns
	}
}

// gutterAt looks for a gap between long fragments of a line, or of it and the next.
func (p *Page) gutterAt(i int) (g gutter, ok bool) {
	between := func(a, b *fragment) bool {
		g = gutter{a.x1, b.x0}
		return g.x1-g.x0 > 0.8*a.size && min(a.length(), b.length()) >= minColumnGlyphs
	}
	l, next := &p.lines[i], &p.lines[i+1]
	for k := 1; k < len(l.fragments); k++ {
		if between(&l.fragments[k-1], &l.fragments[k]) {
			return g, true
		}
	}
	ok = abs(l.y-next.y) < 1.5*l.size && between(&l.fragments[len(l.fragments)-1], &next.fragments[0])
	return g, ok
}

// divide puts the lines on each side of g into p.left and p.right, and returns
// how often the drawing crossed over.
func (p *Page) divide(g gutter, lines []line) (switches int, ok bool) {
	p.left, p.right = p.left[:0], p.right[:0]
	if !budget.Grow(p.budget, &p.left, len(lines)) || !budget.Grow(p.budget, &p.right, len(lines)) {
		return 0, false
	}
	onLeft := true
	for i := range lines {
		fragments, n := lines[i].fragments, g.split(&lines[i])
		if !p.worker.Work(len(fragments)) {
			return 0, false
		}
		if n > 0 {
			p.left = append(p.left, newLine(fragments[:n]))
			if !onLeft {
				switches++
			}
			onLeft = true
		}
		if n < len(fragments) {
			p.right = append(p.right, newLine(fragments[n:]))
			if onLeft {
				switches++
			}
			onLeft = false
		}
	}
	return switches, true
}

// isProse judges the fragments next to a gutter: most fill their column, and
// many start in the middle of a sentence.
func (p *Page) isProse(lines []line, leftOfGutter bool) bool {
	nearest := func(l *line) *fragment {
		if leftOfGutter {
			return &l.fragments[len(l.fragments)-1]
		}
		return &l.fragments[0]
	}
	var widest float32
	for i := range lines {
		f := nearest(&lines[i])
		widest = max(widest, f.x1-f.x0)
	}
	full, running := 0, 0
	for i := range lines {
		f := nearest(&lines[i])
		if f.length() >= minColumnGlyphs && f.x1-f.x0 > 0.75*widest {
			full++
		}
		if r := p.firstRune(p.glyphs[f.start].r); unicode.IsLetter(r) && !unicode.IsUpper(r) && p.hasWords(f) {
			running++
		}
	}
	return len(lines) >= minColumnLines && 10*full >= 6*len(lines) && 10*running >= 4*len(lines)
}

// hasWords tells a line of text from one long value, such as an address. It reads
// a fragment once, however many columns stand beside it.
func (p *Page) hasWords(f *fragment) bool {
	if f.judged {
		return f.words
	}
	gaps := 0
	for i := f.start + 1; i < f.end && gaps < 2; i++ {
		if g := &p.glyphs[i]; g.x0-p.glyphs[i-1].x1 > wordGap*g.size || isUnspaced(g.r) {
			gaps++
		}
	}
	f.judged, f.words = true, gaps == 2
	return f.words
}
