package layout

import "math"

// A body is how the running text of a page is set.
type body struct {
	size, leading float32 // the leading is in ems
	style         Style
	face, color   uint32
	tagged        bool // tags name some heading
	tabular       bool // it is mostly cells
}

// findBody takes the largest size that a good part of the text has, since notes and tables are smaller.
func (p *Page) findBody() {
	const sizes, minShare, minLines = 256, 4, 4 // in half points; a quarter
	var weights, lines [sizes]int
	bin := func(l *textLine) int { return min(max(int(2*l.size+0.5), 0), sizes-1) }
	total, best := 0, 0
	for i := range p.set {
		l := &p.set[i]
		weights[bin(l)] += l.weight()
		lines[bin(l)]++
		total += l.weight()
	}
	for size, weight := range weights {
		if weight > weights[best] || weight*minShare > total && lines[size] >= minLines {
			best = size
		}
	}
	p.body = body{}
	cells := 0
	var styles [FixedPitch + 1]int
	var leadings [64]int // in twentieths of an em
	lead := 0            // of the look that most has, as in Boyer and Moore's vote
	for i := range p.set {
		l := &p.set[i]
		p.body.tagged = p.body.tagged || l.Role == Heading
		if bin(l) != best {
			continue
		}
		if l.table != 0 {
			cells += l.weight()
		}
		for _, trait := range [...]Style{Bold, Italic, FixedPitch} {
			if l.style&trait != 0 {
				styles[trait] += l.weight()
			}
		}
		if l.face == p.body.face && l.color == p.body.color {
			lead += l.weight()
		} else {
			lead -= l.weight()
		}
		if lead < 0 || p.body.size == 0 {
			p.body.size, p.body.face, p.body.color, lead = l.size, l.face, l.color, max(lead, -lead)
		}
		if i > 0 && l.table == 0 && bin(&p.set[i-1]) == best {
			if drop := math.Round(float64(20 * (p.set[i-1].y - l.y) / l.size)); drop >= 18 && drop < 50 {
				leadings[int(drop)] += p.set[i-1].weight()
			}
		}
	}
	for _, trait := range [...]Style{Bold, Italic, FixedPitch} {
		if 3*styles[trait] > 2*weights[best] {
			p.body.style |= trait
		}
	}
	p.body.tabular = 2*cells > weights[best]
	p.body.leading = usualLeading(leadings[:]) / 20
}

// usualLeading returns the smallest index that is common, since the gaps between paragraphs are larger.
func usualLeading(counts []int) float32 {
	const ordinary = 24
	total := 0
	for _, n := range counts {
		total += n
	}
	for i := 1; i < len(counts); i++ {
		if 4*(counts[i-1]+counts[i]) > total {
			return float32(i)
		}
	}
	return ordinary
}

// weight is how much a line says of the body: long lines most, and cells little.
func (l *textLine) weight() int {
	const short = 24
	n := int(l.end - l.start)
	if l.table != 0 || n < short || l.tabs > 0 {
		return 1 + n/4
	}
	return n
}

// isProminent reports whether a line is larger or heavier than the body.
func (p *Page) isProminent(l *textLine) bool {
	return l.size >= largerType*p.body.size || l.style&^p.body.style&Bold != 0 && l.size >= smallerType*p.body.size
}
