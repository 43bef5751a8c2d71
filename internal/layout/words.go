package layout

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/docread/docread/internal/format/budget"
)

// gather returns the glyphs of a line from left to right, with their
// separators, and the union of their flags. The row is empty if the budget stops.
func (p *Page) gather(l *line) (row []glyph, all flags) {
	count := 0
	for i := range l.fragments {
		all |= l.fragments[i].flags
		count += l.fragments[i].length()
	}
	if !p.budget.Work(budget.Step * count) {
		return nil, 0
	}
	if f := &l.fragments[0]; len(l.fragments) == 1 {
		row = p.glyphs[f.start:f.end]
	} else {
		if !budget.Grow(p.budget, &p.row, count) {
			return nil, 0
		}
		row = p.row
		for rest := l.fragments; len(rest) > 0; {
			n, reach := 1, rest[0].x1
			for ; n < len(rest) && rest[n].x0 < reach-0.1*rest[n].size; n++ {
				reach = max(reach, rest[n].x1)
			}
			row = p.appendOverlapping(row, rest[:n])
			rest = rest[n:]
		}
	}
	if all&(accent|mark) != 0 {
		placeAccents(row)
	}
	if all&rightToLeft != 0 && all&mark != 0 {
		p.placeMarks(row)
	}
	p.separate(row)
	return row, all
}

// appendOverlapping appends fragments that share a stretch of a line. Repeated
// glyphs go. What is left is one text if its glyphs fit between each other, and
// otherwise several, such as a value written over a blank.
func (p *Page) appendOverlapping(row []glyph, fragments []fragment) []glyph {
	if len(fragments) == 1 {
		return append(row, p.glyphs[fragments[0].start:fragments[0].end]...)
	}
	longest, count := 0, 0
	for i := range fragments {
		longest, count = max(longest, fragments[i].length()), count+fragments[i].length()
	}
	if !budget.Grow(p.budget, &p.placed, count) {
		return row
	}
	order := p.placed
	for k, f := range fragments {
		for i := f.start; i < f.end; i++ {
			order = append(order, placed{p.glyphs[i].position(), i, int32(k)})
		}
	}
	sortWithin(p.budget, order, func(a, b placed) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.glyph, b.glyph)) })
	if collisions := p.markRepeats(order); 10*collisions < len(order)-longest {
		for _, at := range order {
			if g := p.glyphs[at.glyph]; g.flags&dropped == 0 {
				row = append(row, g)
			}
		}
		return row
	}
	sortWithin(p.budget, fragments, func(a, b fragment) int { return cmp.Compare(a.start, b.start) })
	for k, f := range fragments {
		glyphs := p.glyphs[f.start:f.end]
		if k > 0 && (2*countFlag(glyphs, dropped) > len(glyphs) || p.shadows(&f, &fragments[k-1])) {
			continue
		}
		if k > 0 {
			glyphs[0].flags |= afterSpace | sureSpace
		}
		row = append(row, glyphs...)
	}
	return row
}

// position is where a glyph sorts in its line. A mark of Thai or an Indic script
// is set where the next letter starts, and hangs back over its own.
func (g *glyph) position() float32 {
	if g.flags&mark != 0 && isSyllabic(g.r) {
		return g.x0 - 0.15*g.size
	}
	return g.x0
}

// shadows reports whether f is the text of other again, set off by less than an em.
func (p *Page) shadows(f, other *fragment) bool {
	same := func(a, b glyph) bool { return a.r == b.r || a.r < 0 && b.r < 0 && p.text(a.r) == p.text(b.r) }
	return f.length() > 2 && abs(f.x0-other.x0) < f.size && abs(f.y-other.y) < 0.4*f.size &&
		slices.EqualFunc(p.glyphs[f.start:f.end], p.glyphs[other.start:other.end], same)
}

// A placed glyph is an index of Page.glyphs, with its position and its fragment.
type placed struct {
	x               float32
	glyph, fragment int32
}

func countFlag(glyphs []glyph, flag flags) (n int) {
	for i := range glyphs {
		if glyphs[i].flags&flag != 0 {
			n++
		}
	}
	return n
}

// markRepeats takes glyphs from left to right. It marks those that repeat an
// earlier one, and counts those that cover a different one of another fragment.
func (p *Page) markRepeats(order []placed) (collisions int) {
	const lookBack = 8
	last := order[0]
	for k, at := range order {
		if !p.budget.Work(lookBack) {
			break
		}
		g := &p.glyphs[at.glyph]
		for _, before := range order[max(k-lookBack, 0):k] {
			other := &p.glyphs[before.glyph]
			if g.repeats(other) || g.r < 0 && other.r < 0 && g.coincides(other) && p.text(g.r) == p.text(other.r) {
				g.flags |= dropped
			}
		}
		if g.flags&(dropped|mark|accent) != 0 {
			continue
		}
		if other := &p.glyphs[last.glyph]; last.fragment != at.fragment && other.x1-g.x0 > 0.6*min(other.x1-other.x0, g.x1-g.x0) {
			collisions++
		}
		last = at
	}
	return collisions
}

// separate sets the separator of each glyph from the gap before it.
func (p *Page) separate(row []glyph) {
	for len(row) > 0 {
		n, loose := p.separateRun(row)
		if loose {
			closeLetterSpacing(row[:n])
		}
		row = row[n:]
		if len(row) > 0 {
			row[0].separator = '\t'
		}
	}
}

// separateRun works up to the next tab. It returns the glyphs that it took, and
// whether several in a row stand apart.
func (p *Page) separateRun(row []glyph) (n int, loose bool) {
	last, reach, apart := &row[0], row[0].x1, 0
	for n = 1; n < len(row); n++ {
		g := &row[n]
		gap := g.x0 - reach
		g.separator = 0
		touches := gap <= kernedSpace*g.size
		if touches && g.flags&(afterSpace|mark) == 0 && g.x1 > reach { // as within most words
			last, reach, apart = g, g.x1, 0
			continue
		}
		apart++
		if touches {
			apart = 0
		}
		loose = loose || apart >= minSpacedLetters-1
		if gap > kernedSpace*g.size || g.flags&(afterSpace|mark) != 0 {
			em := g.size
			if last.size != em {
				em = max(min(g.size, last.size), 0.7*max(g.size, last.size))
			}
			switch {
			case g.flags&mark != 0 && (gap < fragmentGap*em || last.flags&rightToLeft != 0):
				if g.x1-g.x0 > 0 && g.x1 > reach {
					reach = g.x1
				}
				continue
			case gap > cellGap*em:
				return n, loose
			case g.flags&afterSpace != 0 && spaceCounts(g, last, gap/em):
				g.separator = ' '
			case gap > wordGap*em && (gap > ideographGap*em || !p.joinsWithoutSpace(last, g)):
				g.separator = ' '
			}
		}
		last = g
		if g.x1 > reach || g.flags&sureSpace != 0 {
			reach = g.x1
		}
	}
	return n, loose
}

// spaceCounts reports whether the space character before g parts two words.
func spaceCounts(g, last *glyph, gap float32) bool {
	switch {
	case gap > kernedSpace:
		return true
	case g.flags&rightToLeft != 0:
		return false // it may have been drawn on the other side
	}
	return g.flags&sureSpace != 0 || gap < -wordGap || last.x1 == last.x0
}

// isUnspaced reports whether r is of a script that has no spaces between words.
func isUnspaced(r rune) bool {
	return r >= 0x2E80 && r < 0x3130 || r >= 0x31F0 && r < 0xA000 || r >= 0xF900 && r < 0xFB00 ||
		r >= 0xFF00 && r < 0xFFA0 || r >= 0x20000 && r < 0x40000
}

// joinsWithoutSpace reports whether a modest gap between two glyphs is only justification.
func (p *Page) joinsWithoutSpace(a, b *glyph) bool {
	first, second := isUnspaced(p.firstRune(a.r)), isUnspaced(p.firstRune(b.r))
	return first && second || (first || second) && b.x0-a.x1 < 0.3*b.size
}

// minSpacedLetters is the fewest letters in a row that are taken for one
// letter-spaced word, and not for words of one letter.
const minSpacedLetters = 4

// closeLetterSpacing removes the spaces that were inferred in s p a c e d words.
func closeLetterSpacing(row []glyph) {
	touches := func(i int) bool { return i > 0 && i < len(row) && row[i].x0-row[i-1].x1 <= kernedSpace*row[i].size }
	for start := 0; start < len(row); start++ {
		end := start
		for end < len(row) && !touches(end) && !touches(end+1) {
			end++
		}
		if tracking := letterSpacing(row[start:end]); tracking > 0 {
			for i := start + 1; i < end; i++ {
				if g := &row[i]; g.flags&afterSpace == 0 && g.x0-row[i-1].x1 < (tracking+wordGap)*g.size {
					g.separator = 0
				}
			}
		}
		start = end
	}
}

// letterSpacing returns the even gap between letters that all stand apart. It
// is 0 if they look like a formula or the alphabet.
func letterSpacing(row []glyph) float32 {
	const maxTracking, maxSamples = 0.6, 64
	if len(row) < minSpacedLetters {
		return 0
	}
	gaps := make([]float32, 0, maxSamples)
	steps := 0
	for i := 1; i < len(row) && len(gaps) < maxSamples; i++ {
		a, b := &row[i-1], &row[i]
		if b.flags&afterSpace == 0 && unicode.IsLetter(a.r) && unicode.IsLetter(b.r) && a.y == b.y {
			gaps = append(gaps, (b.x0-a.x1)/b.size)
			if b.r == a.r || b.r == a.r+1 {
				steps++
			}
		}
	}
	if len(gaps) < minSpacedLetters-1 || 2*len(gaps) < min(len(row), maxSamples) || 3*steps > 2*len(gaps) {
		return 0
	}
	slices.Sort(gaps)
	if median := gaps[len(gaps)/2]; median < maxTracking && median-gaps[len(gaps)/4] < wordGap/2 {
		return median
	}
	return 0
}
