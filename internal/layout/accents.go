package layout

import (
	"cmp"
	"slices"
	"unicode"
)

// combining returns the combining form of a spacing accent, or 0.
func combining(r rune) rune {
	switch r {
	case '`', 'ˋ':
		return '\u0300'
	case '´', 'ˊ':
		return '\u0301'
	case '^', 'ˆ':
		return '\u0302'
	case '~', '˜':
		return '\u0303'
	case '¯', 'ˉ':
		return '\u0304'
	case '˘':
		return '\u0306'
	case '˙':
		return '\u0307'
	case '¨':
		return '\u0308'
	case '˚':
		return '\u030A'
	case '˝':
		return '\u030B'
	case 'ˇ':
		return '\u030C'
	case '¸':
		return '\u0327'
	case '˛':
		return '\u0328'
	}
	return 0
}

// carries reports whether g is a letter under or over the middle of a.
func (g *glyph) carries(a *glyph) bool {
	middle := (a.x0 + a.x1) / 2
	return g.flags&(accent|mark) == 0 && a.x1 > a.x0 && middle > g.x0 && middle < g.x1 && unicode.IsLetter(g.r)
}

var strokedLetters = map[rune]rune{'L': 'Ł', 'l': 'ł'}

// placeAccents makes combining marks of the accents that TeX and others draw as
// glyphs of their own, and puts each after its letter.
func placeAccents(row []glyph) {
	const stroke, negation = '\u0337', '\u0338'
	for i := 0; i < len(row); i++ {
		a := &row[i]
		if a.flags&(accent|mark) == 0 || isRightToLeft(a.r) || isSyllabic(a.r) {
			continue
		}
		switch next := i + 1; {
		case next < len(row) && (row[next].carries(a) || a.r == negation && abs(row[next].x0-a.x0) < kernedSpace*a.size):
			row[next].flags |= a.flags & (afterSpace | sureSpace)
			row[i], row[next] = row[next], row[i]
			i = next
		case i == 0 || !row[i-1].carries(a):
			continue
		}
		base, a := &row[i-1], &row[i]
		if a.flags&accent != 0 {
			a.r = combining(a.r)
		}
		a.flags, a.x0, a.x1 = mark, base.x0, base.x0
		switch base.r {
		case 'ı':
			base.r = 'i'
		case 'ȷ':
			base.r = 'j'
		}
		if stroked := strokedLetters[base.r]; a.r == stroke && stroked != 0 {
			base.r, a.flags = stroked, mark|dropped
		}
	}
}

// placeMarks puts each vowel sign of a right-to-left line after the letter that
// it stands on, since producers draw it before or after at will.
func (p *Page) placeMarks(row []glyph) {
	const inset, reach = 0.12, 4 // a mark's ink starts a little right of its origin
	for i := range row {
		m := &row[i]
		if m.flags&mark == 0 {
			continue
		}
		x := max(m.x0+inset*m.size, (m.x0+m.x1)/2)
		nearest := m.size
		for _, step := range [...]int{1, -1} {
			k := i + step
			for k > max(i-reach, 0) && k < min(i+reach, len(row)-1) && row[k].flags&mark != 0 {
				k += step
			}
			if k < 0 || k == len(row) || row[k].flags&mark != 0 {
				continue
			}
			if base := &row[k]; max(base.x0-x, x-base.x1) < nearest {
				nearest, m.x0, m.x1 = max(base.x0-x, x-base.x1), base.x0, base.x0
			}
		}
	}
	slices.SortStableFunc(row, interruptible(p.budget, len(row), func(a, b glyph) int {
		return cmp.Or(cmp.Compare(a.x0, b.x0), cmp.Compare(a.flags&mark, b.flags&mark))
	}))
}
