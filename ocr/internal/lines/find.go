package lines

import (
	"cmp"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/picture"
)

// Find returns what may be lines of text, the strongest first, or nothing if the budget has stopped.
// Letters are chained to their neighbours, the chains take in the marks around them, and then join.
func Find(b *budget.Budget, inks []*picture.Ink) []*Line {
	var all []*Line
	for _, ink := range inks {
		s := &sheet{Ink: ink, budget: b}
		s.owner, _ = budget.Make[int32](b, len(ink.Blobs))
		s.next, _ = budget.Make[int32](b, len(ink.Blobs))
		found := s.join(s.gather(s.chain()))
		settleSizes(b, found)
		budget.Append(b, &all, found...)
	}
	sortByStrength(b, all)
	if b.Err() != nil {
		return nil
	}
	return all
}

// A band is the rows that the last letters of a chain took, in fractions of a pixel.
type band struct{ top, bottom int }

func (a band) height() int { return a.bottom - a.top }

// fit returns the percentage of the rows of two bands that they share, or 0 if they are not of one line.
func (a band) fit(other band, maxRatioPercent int) int {
	overlap := min(a.bottom, other.bottom) - max(a.top, other.top)
	lower, higher := min(a.height(), other.height()), max(a.height(), other.height())
	if 2*overlap < lower || higher*100 > lower*maxRatioPercent {
		return 0
	}
	return overlap * 100 / (a.height() + other.height() - overlap)
}

// A sweep goes over the page from left to right, and knows which line was last seen in each row.
type sweep []int32

// best returns the line in the given rows that has the highest score above 0, or none.
func (s sweep) best(top, bottom int, score func(id int32) int) int32 {
	best, highest, tried := int32(none), 0, int32(none)
	for _, id := range s.rows(top, bottom) {
		if id == none || id == tried {
			continue
		}
		tried = id
		if n := score(id); n > highest {
			best, highest = id, n
		}
	}
	return best
}

func (s sweep) see(top, bottom int, id int32) {
	rows := s.rows(top, bottom)
	for i := range rows {
		rows[i] = id
	}
}

func (s sweep) rows(top, bottom int) []int32 {
	top = min(max(top, 0), len(s))
	return s[top:min(max(bottom, top), len(s))]
}

// chain links each letter to a near one of like size on its left. The result's index is a line's id less one.
func (s *sheet) chain() []Line {
	const (
		maxRatioPercent = 240 // a bracket beside a short letter
		maxGapPercent   = 100 // of a letter's height
		bandUnit        = 16
	)
	scratch := s.budget.Scope()
	defer scratch.ReleaseAll()
	var chains []Line
	var bands []band
	rows, _ := budget.Make[int32](scratch, s.Height)
	for _, i := range s.lettersFromLeft(scratch) {
		blob := &s.Blobs[i]
		if !s.budget.Work(budget.Step * blob.Height()) {
			return nil
		}
		own := band{int(blob.Top) * bandUnit, int(blob.Bottom) * bandUnit}
		id := sweep(rows).best(int(blob.Top), int(blob.Bottom), func(id int32) int {
			gap := (int(blob.Left) - chains[id-1].Right) * bandUnit
			if gap*100 > min(bands[id-1].height(), 2*own.height())*maxGapPercent {
				return 0
			}
			return bands[id-1].fit(own, maxRatioPercent)
		})
		if id == none {
			id = int32(len(chains) + 1)
			if !budget.Append(s.budget, &chains, Line{sheet: s, id: id, first: i, last: i, Left: int(blob.Left)}) || !budget.Append(scratch, &bands, own) {
				return nil
			}
		}
		l, mean := &chains[id-1], &bands[id-1]
		s.next[l.last], s.owner[i] = i, id
		l.last, l.Letters, l.area, l.Right = i, l.Letters+1, l.area+int(blob.Area), max(l.Right, int(blob.Right))
		weight := min(l.Letters, 4)
		*mean = band{mean.top + (own.top-mean.top)/weight, mean.bottom + (own.bottom-mean.bottom)/weight}
		sweep(rows).see(mean.top/bandUnit, mean.bottom/bandUnit, id)
	}
	return chains
}

func (s *sheet) lettersFromLeft(scratch *budget.Budget) []int32 {
	letters, ok := budget.Make[int32](scratch, len(s.Blobs))
	if !ok {
		return nil
	}
	letters = letters[:0]
	for i := range s.Blobs {
		if s.Blobs[i].IsLetter() {
			letters = append(letters, int32(i))
		}
	}
	slices.SortFunc(letters, budget.Comparing(s.budget, func(i, j int32) int {
		return cmp.Or(cmp.Compare(s.Blobs[i].Left, s.Blobs[j].Left), cmp.Compare(i, j))
	}))
	return letters
}

// bandAt returns the rows from the top of l's tall letters to its baseline.
func (l *Line) bandAt(x int) band {
	base := l.baseAt(x) / subpixels
	return band{base - l.Ascent, base}
}

func (l *Line) extend(by *Line) {
	l.sheet.next[l.last] = by.first
	l.last, l.Letters, l.area, l.Right = by.last, l.Letters+by.Letters, l.area+by.area, max(l.Right, by.Right)
}

// settleSizes gives the lines of one type the same ascent. The most used type goes first, and
// takes in the lines that are close to it, and those that have only its short letters.
func settleSizes(b *budget.Budget, all []*Line) {
	const maxTypes, minLetters = 8, 20
	unsettled, _ := budget.Make[*Line](b, len(all))
	defer budget.Free(b, &unsettled)
	rest := unsettled[:copy(unsettled, all)]
	for i := 0; i < maxTypes && b.Work(budget.Step*len(rest)); i++ {
		ascent, letters := commonest(rest, func(l *Line) int { return l.Ascent })
		if letters < minLetters {
			return
		}
		xHeight, _ := commonest(rest, func(l *Line) int {
			if l.Ascent != ascent {
				return 0
			}
			return l.xHeight
		})
		rest = slices.DeleteFunc(rest, func(l *Line) bool {
			onlyShort := l.Ascent*100 <= l.xHeight*shortPercent && near(l.Ascent, xHeight)
			if !onlyShort && !near(l.Ascent, ascent) {
				return false
			}
			l.Ascent = ascent
			return true
		})
	}
}

// near reports whether two heights differ by no more than the letters of one type do.
func near(height, to int) bool { return max(height-to, to-height) <= max(to/12, 1) }

// commonest returns the height above 0 that most letters have, and how many.
func commonest(all []*Line, height func(*Line) int) (common, letters int) {
	var counts [256]int
	for _, l := range all {
		if h := height(l); h > 0 && h < len(counts) {
			counts[h] += l.Letters
		}
	}
	letters = slices.Max(counts[:])
	return slices.Index(counts[:], letters), letters
}
