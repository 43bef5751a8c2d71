package layout

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/docread/docread/internal/format/budget"
)

func isRightToLeft(r rune) bool {
	return r >= 0x590 && r < 0x900 || r >= 0xFB1D && r < 0xFE00 || r >= 0xFE70 && r < 0xFEFF
}

type direction uint8

const (
	neutral direction = iota
	leftward
	rightward
	digit
)

// A cluster is a glyph with its marks, or a separator. It moves as a whole.
type cluster struct {
	glyphs    []glyph
	r         rune
	direction direction
	bracket   bool // outside any number or Latin phrase
}

func (p *Page) findClusters(row []glyph) []cluster {
	count := len(row)
	for i := range row {
		if row[i].separator != 0 {
			count++
		}
	}
	if !budget.Grow(p.budget, &p.clusters, count) {
		return nil
	}
	clusters := p.clusters
	for start := 0; start < len(row); {
		end := start + 1
		for end < len(row) && row[end].flags&mark != 0 && row[end].separator == 0 {
			end++
		}
		if row[start].separator != 0 {
			clusters = append(clusters, cluster{r: rune(row[start].separator)})
		}
		c := cluster{glyphs: row[start:end], r: p.firstRune(row[start].r)}
		if last := p.lastRune(row[start].r); unicode.IsLetter(last) && !isRightToLeft(last) {
			c.r = last // a glyph that stands for text of both directions goes on as it ends
		}
		switch {
		case unicode.IsDigit(c.r):
			c.direction = digit
		case !unicode.IsLetter(c.r):
		case isRightToLeft(c.r):
			c.direction = leftward
		default:
			c.direction = rightward
		}
		clusters = append(clusters, c)
		start = end
	}
	return clusters
}

// logicalOrder undoes the bidirectional algorithm, as far as one line allows.
func (p *Page) logicalOrder(row []glyph, pageRightToLeft bool) []glyph {
	clusters := p.findClusters(row)
	if !budget.Grow(p.budget, &p.logical, len(row)) {
		return nil
	}
	var count [digit + 1]int
	for _, c := range clusters {
		count[c.direction]++
	}
	if count[leftward] > 0 && (pageRightToLeft || count[leftward] > count[rightward]) {
		reverse(clusters)
	} else {
		reverseEmbedded(clusters)
	}
	ordered := p.logical
	var separator byte
	for _, c := range clusters {
		if c.glyphs == nil {
			separator = byte(c.r)
			continue
		}
		c.glyphs[0].separator, separator = separator, 0
		ordered = append(ordered, c.glyphs...)
	}
	return ordered
}

// reverseEmbedded reverses the right-to-left stretches of a left-to-right line.
func reverseEmbedded(clusters []cluster) {
	for start := 0; start < len(clusters); start++ {
		if clusters[start].direction != leftward {
			continue
		}
		last := start
		for i := start; i < len(clusters) && clusters[i].direction != rightward && clusters[i].r != '\t'; i++ {
			if clusters[i].direction == leftward {
				last = i
			}
		}
		reverse(clusters[start : last+1])
		start = last
	}
}

// reverse orders a right-to-left stretch, in which numbers and Latin words still run rightward.
func reverse(clusters []cluster) {
	var first, last *cluster // of the brackets
	for start := 0; start < len(clusters); start++ {
		switch c := &clusters[start]; {
		case c.direction == rightward || c.direction == digit:
			end := rightwardEnd(clusters, start)
			slices.Reverse(clusters[start:end])
			start = end - 1
		case strings.ContainsRune(opening+closing, c.r) && c.glyphs[0].r > 0:
			c.bracket = true
			first, last = cmp.Or(first, c), c
		}
	}
	// Some producers map a mirrored bracket to its shape and others to its
	// meaning. By meaning, the one furthest right opens.
	if first != last && strings.ContainsRune(closing, last.r) && strings.ContainsRune(opening, first.r) {
		for _, c := range clusters {
			if c.bracket {
				c.glyphs[0].r = rune((closing + opening)[strings.IndexRune(opening+closing, c.r)])
			}
		}
	}
	slices.Reverse(clusters)
}

const opening, closing = "([{", ")]}"

// rightwardEnd returns the end of the number or Latin phrase at start.
func rightwardEnd(clusters []cluster, start int) (end int) {
	latin := false
	for i := start; i < len(clusters); i++ {
		switch c := clusters[i]; {
		case c.direction == leftward, c.r == '\t':
			return end
		case c.direction != neutral:
			latin = latin || c.direction == rightward
			end = i + 1
		case c.r == '%' && i == end && clusters[i-1].direction == digit:
			end = i + 1
		case !latin && (i > end || !strings.ContainsRune(".,:/-+٫٬", c.r)):
			return end
		}
	}
	return end
}
