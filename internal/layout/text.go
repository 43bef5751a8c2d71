package layout

import (
	"bytes"
	"errors"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
)

// Text returns the text of the page. If words are missing from it because their
// glyphs are unmapped, missing counts those glyphs. A lone unmapped glyph reads
// as U+FFFD. Text may be called once. If it runs out of time or memory, it stops
// the page's Budget and returns no text.
func (p *Page) Text() (text string, missing int) {
	// Part of a page reads in another order than the whole, and the limit on memory must not choose the text.
	if len(p.glyphs) == 0 || errors.Is(p.memory.Err(), fault.ErrMemory) {
		return "", 0
	}
	p.beginLayout()
	missing = p.layOut()
	text = p.budget.String(bytes.TrimSpace(p.out))
	if err := p.budget.Err(); err != nil {
		p.memory.Stop(err)
		return "", 0
	}
	return text, missing
}

// layOut writes the text to p.out.
func (p *Page) layOut() (missing int) {
	if p.ideographs {
		p.turnVerticalWriting()
	}
	p.findFragments()
	if len(p.fragments) == 0 || !p.budget.Work(len(p.glyphs)) {
		return 0
	}
	s := p.survey()
	p.groupByAngle()
	p.findLines()
	p.joinTableColumns()
	p.separateColumns()
	w := writer{Page: p}
	for _, i := range p.readingOrder() {
		if p.budget.Err() != nil {
			break
		}
		l := &p.lines[i]
		row, all := p.gather(l)
		if all&rightToLeft != 0 {
			row = p.logicalOrder(row, 5*s.rightToLeft > 2*s.total)
		}
		if s.missing() > 0 {
			row = withoutUnmapped(row, 2*s.unmapped > s.total)
		}
		w.writeLine(l, row, all)
	}
	return s.missing()
}

// A survey counts the glyphs of a page.
type survey struct {
	total, rightToLeft, unmapped, private int
	longestRun                            int // of unmapped glyphs
}

func (p *Page) survey() (s survey) {
	for i := range p.fragments {
		f := &p.fragments[i]
		glyphs, run := p.glyphs[f.start:f.end], 0
		s.total += len(glyphs)
		if f.flags&rightToLeft != 0 {
			s.rightToLeft += countFlag(glyphs, rightToLeft)
		}
		for k := range glyphs {
			switch r := glyphs[k].r; {
			case r == unmapped:
				run++
				s.unmapped++
				s.longestRun = max(s.longestRun, run)
				continue
			case r >= 0xE000 && unicode.Is(unicode.Co, r):
				s.private++
			}
			run = 0
		}
	}
	return s
}

func (s survey) missing() int {
	switch {
	case 2*s.private > s.total: // characters that mean something only in their own font
		return s.private + s.unmapped
	case s.longestRun >= unmappedRun, s.unmapped*unmappedShare > s.total:
		return s.unmapped
	}
	return 0
}

// A writer joins lines.
type writer struct {
	*Page
	previous  *line
	last      glyph // of the previous line
	lastAlone bool  // it was all of that line
}

func isHyphen(r rune) bool { return r == '-' || r == '\u2010' || r == softHyphen }

func (w *writer) writeLine(l *line, row []glyph, all flags) {
	const glyphBytes, breakBytes = 1 + utf8.UTFMax, 2 // at most, with a separator
	if len(row) == 0 || !budget.Grow(w.budget, &w.out, breakBytes+glyphBytes*len(row)) {
		return
	}
	if w.previous != nil {
		w.breakLine(l, row)
	}
	w.previous, w.last, w.lastAlone = l, row[len(row)-1], len(row) == 1
	row[0].separator = 0
	out, start := w.out, len(w.out)
	number := false // the word so far is all digits
	for i := range row {
		g := &row[i]
		if g.separator != 0 {
			out = append(out, g.separator)
		}
		digit := g.r >= '0' && g.r <= '9'
		number = digit && (number || i == 0 || g.separator != 0)
		if number && i+1 < len(row) && opensNote(g, &row[i+1]) {
			row[i+1].separator = ' '
		}
		switch {
		case g.flags&(mark|dropped) == mark|dropped:
		case g.r < 0:
			w.out = out
			if !budget.Grow(w.budget, &w.out, len(w.text(g.r))+glyphBytes*(len(row)-i)) {
				return
			}
			out = append(w.out, w.text(g.r)...)
		case digit && i > 0 && g.separator == 0 && raiseExponent(g, &row[i-1]):
			out = utf8.AppendRune(out, g.r)
		case g.r < utf8.RuneSelf:
			out = append(out, byte(g.r))
		case g.r != softHyphen:
			out = utf8.AppendRune(out, g.r)
		case i == len(row)-1 || row[i+1].x0-g.x0 > wordGap*g.size:
			out = append(out, '-') // fonts share one glyph between the two hyphens
		}
	}
	w.out = out
	if all&(accent|mark) != 0 && !norm.NFC.IsNormal(out[start:]) {
		w.compose(start)
	}
}

// compose joins the letters and marks that were written from start on.
func (w *writer) compose(start int) {
	const growth = 3 // the most that NFC can lengthen a text (UAX 15)
	composed, ok := budget.Make[byte](w.budget, growth*(len(w.out)-start))
	if !ok {
		return
	}
	defer budget.Free(w.budget, &composed)
	text := norm.NFC.Append(composed[:0], w.out[start:]...)
	w.out = w.out[:start]
	budget.Append(w.budget, &w.out, text...)
}

// withoutUnmapped removes runs of unmapped glyphs, or all of them.
func withoutUnmapped(row []glyph, all bool) []glyph {
	kept := row[:0]
	var separator byte
	inRun := false
	for i, g := range row {
		if g.separator == '\t' || separator == 0 {
			separator = g.separator
		}
		inRun = g.r == unmapped && (all || inRun || i+1 < len(row) && row[i+1].r == unmapped)
		if !inRun {
			g.separator, separator = separator, 0
			kept = append(kept, g)
		}
	}
	return kept
}

// opensNote reports whether g ends a raised number that stands before the word
// next, as in a footnote or a list of affiliations.
func opensNote(g, next *glyph) bool {
	return next.separator == 0 && g.y-next.y > 0.2*next.size && g.size < 0.9*next.size
}

var superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹")

// raiseExponent makes a superscript of a raised digit that follows a digit,
// since 10 squared must not read as 102.
func raiseExponent(g, before *glyph) bool {
	raised := before.r >= '0' && before.r <= '9' && g.y-before.y > 0.2*before.size && g.size < 0.9*before.size
	if !raised && before.r >= '²' && g.y == before.y {
		for _, r := range superscripts {
			raised = raised || before.r == r && g.size == before.size
		}
	}
	if raised {
		g.r = superscripts[g.r-'0']
	}
	return raised
}

// breakLine writes what goes between the previous line and l.
func (w *writer) breakLine(l *line, row []glyph) {
	above := w.previous
	drop := above.y - l.y
	em := max(l.size, above.size)
	next := l.angle == above.angle && drop > 0 && drop < 2.6*em
	switch {
	case isHyphen(w.last.r) && w.flowsOn(above, l) && w.joinHyphenated(row):
	case next && w.lastAlone && len(row) == 1 && abs(l.x0-above.x0) < 0.8*em && drop < 1.7*em && isUnspaced(w.last.r) && isUnspaced(row[0].r):
		// Vertical writing, set as one upright character under the other.
	case w.lastAlone && above.size > 1.8*l.size && drop < 0 && -drop < above.size && abs(l.x0-above.x1) < 1.5*l.size && unicode.IsLetter(w.last.r):
		// A drop capital starts the first line beside it.
		if row[0].flags&afterSpace != 0 && w.adjacent(above, l) {
			w.out = append(w.out, ' ')
		}
	case l.angle == above.angle && abs(drop) < blockLeading*em:
		w.out = append(w.out, '\n')
	default:
		w.out = append(w.out, '\n', '\n')
	}
}

// adjacent reports whether l was drawn right after above.
func (w *writer) adjacent(above, l *line) bool {
	return above.fragments[0].end == l.fragments[0].start
}

// flowsOn reports whether l may continue above: under it, or atop the next column.
func (w *writer) flowsOn(above, l *line) bool {
	drop := above.y - l.y
	if l.angle != above.angle || abs(l.size-above.size) > 0.25*l.size {
		return false
	}
	return drop > 0 && drop < 2.6*l.size && l.x0 < above.x1 || drop < -2*l.size && l.x0 > above.x1
}

// hyphenLookBack is the bytes of text in which a word may have been spelled with its hyphen.
const hyphenLookBack = 8 << 10

// joinHyphenated reports whether the word before the final hyphen goes on in
// row. The hyphen goes, unless the word shows that it has one anyway.
func (w *writer) joinHyphenated(row []glyph) bool {
	_, size := utf8.DecodeLastRune(w.out)
	stem := w.out[:len(w.out)-size]
	before, _ := utf8.DecodeLastRune(stem)
	after := w.firstRune(row[0].r)
	if w.last.flags&breakHyphen != 0 {
		w.out = stem
		return true
	}
	if !unicode.IsLetter(before) || !unicode.IsLetter(after) || isRightToLeft(before) || w.last.separator != 0 {
		return false
	}
	recent := stem[max(len(stem)-hyphenLookBack, 0):]
	word := recent[bytes.LastIndexAny(recent, " \t\n(")+1:]
	rest := w.firstWord(row)
	w.budget.Work(len(word))
	switch {
	case isConjunction(rest):
		return false // "pre- and post-war"
	case unicode.IsUpper(after) && (!unicode.IsUpper(before) || bytes.ContainsFunc(rest, unicode.IsLower)):
	case bytes.Contains(word, []byte("://")), utf8.RuneCount(word) == 1:
	case w.worker.Work(len(recent)/4) && bytes.Contains(recent, bytes.Join([][]byte{word, rest}, []byte("-"))):
	default:
		w.out = stem
	}
	return true
}

func (w *writer) firstWord(row []glyph) (word []byte) {
	const maxLetters = 32
	for i, g := range row[:min(len(row), maxLetters)] {
		if i > 0 && g.separator != 0 || g.r >= 0 && !unicode.IsLetter(g.r) {
			break
		}
		if g.r < 0 {
			text := w.text(g.r)
			word = append(word, text[:min(len(text), max(hyphenLookBack-len(word), 0))]...)
		} else {
			word = utf8.AppendRune(word, g.r)
		}
	}
	return word
}

func isConjunction(word []byte) bool {
	switch string(word) {
	case "and", "und", "oder", "bzw", "sowie":
		return true
	}
	return false
}
