package lines

import (
	"cmp"
	"image"
	"slices"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/ocr/internal/picture"
)

// A territory tells for each square of a page to which line a mark there belongs.
type territory struct {
	*sheet
	chains  []Line
	side    int // of a square
	columns int
	squares []int32
}

// gather gives dots, accents, punctuation and broken pieces to the chains that they
// stand by. It returns the chains that are not themselves such marks.
func (s *sheet) gather(chains []Line) []*Line {
	scratch := s.budget.Scope()
	defer scratch.ReleaseAll()
	t := territory{sheet: s, chains: chains, side: max(s.Size/4, 3)}
	t.columns = s.Width/t.side + 1
	if len(chains) == 0 {
		return nil
	}
	t.squares, _ = budget.Make[int32](scratch, t.columns*(s.Height/t.side+1))
	strongest, ok := budget.Make[*Line](s.budget, len(chains))
	if !ok {
		return nil
	}
	for i := range chains {
		chains[i].measure()
		strongest[i] = &chains[i]
	}
	slices.SortFunc(strongest, budget.Comparing(s.budget, func(a, b *Line) int {
		return cmp.Or(b.Letters-a.Letters, b.area-a.area, int(a.id-b.id))
	}))
	slices.SortStableFunc(strongest, budget.Comparing(s.budget, func(a, b *Line) int { return t.rank(a) - t.rank(b) }))
	hosts := slices.DeleteFunc(strongest, func(l *Line) bool {
		if !s.budget.Work(budget.Step*l.Letters) || t.absorb(l) {
			return true
		}
		t.claim(l)
		return false
	})
	for i := 0; i < len(s.Blobs) && s.budget.Work(budget.Step); i++ {
		if blob := &s.Blobs[i]; blob.Print && s.owner[i] == none {
			t.adopt(i, t.hostOf(blob))
		}
	}
	return hosts
}

// rank puts chains of small blobs after the others, since they may be the dots and commas of those.
func (t *territory) rank(l *Line) int {
	if l.Ascent*3 < t.Size*2 {
		return 1
	}
	return 0
}

func (t *territory) at(x, y int) *Line {
	if id := t.squares[y/t.side*t.columns+x/t.side]; id != none {
		return &t.chains[id-1]
	}
	return nil
}

// claim takes the squares around l, but for those that are nearer to the middle of another line.
func (t *territory) claim(l *Line) {
	const maxLoneSizes = 4 // a larger blob on its own is a drawing
	if l.Letters == 1 && l.Ascent > maxLoneSizes*t.Size {
		return
	}
	left, right := max(l.Left-l.Ascent, 0), min(l.Right+l.Ascent, t.Width-1)
	for column := left / t.side; column <= right/t.side && t.budget.Work(budget.Step*l.Ascent); column++ {
		x := column*t.side + t.side/2
		rows := l.bandAt(x)
		top, bottom := max(rows.top-l.Ascent/2, 0), min(rows.bottom+l.Ascent/3, t.Height-1)
		for row := top / t.side; row <= bottom/t.side; row++ {
			square, y := &t.squares[row*t.columns+column], row*t.side+t.side/2
			if *square == none || l.isNearer(x, y, &t.chains[*square-1]) {
				*square = l.id
			}
		}
	}
}

// isNearer reports whether a point is nearer to l than to another line, or within both and l is much smaller.
func (l *Line) isNearer(x, y int, other *Line) bool {
	own, others := l.distance(x, y), other.distance(x, y)
	return own < others || others == 0 && 2*l.Ascent < other.Ascent && l.Letters > 1
}

// distance returns how far a point is from l's letters.
func (l *Line) distance(x, y int) int {
	rows := l.bandAt(x)
	return max(rows.top-y, y-rows.bottom, 0)*2 + max(l.Left-x, x-l.Right, 0)
}

// hostOf returns the line that a blob is a mark of, or nil.
func (t *territory) hostOf(blob *picture.Blob) *Line {
	host := t.at(int(blob.Left+blob.Right)/2, int(blob.Top+blob.Bottom)/2)
	if host == nil || blob.Height() > host.Ascent*3/2 || blob.Width() > 4*host.Ascent {
		return nil
	}
	return host
}

// adopt makes a blob a mark of host, unless it is a speck.
func (t *territory) adopt(i int, host *Line) {
	t.owner[i] = none
	if blob := &t.Blobs[i]; host != nil && !host.isSpeck(blob) {
		t.owner[i] = host.id
		host.cover(blob)
	}
}

// isSpeck reports whether a blob is too small to be a part of l where it stands. Among the letters it
// may be a piece of one, above them a dot, close beside them a full stop, and further off only a dash or more.
func (l *Line) isSpeck(blob *picture.Blob) bool {
	smallerThan := func(perAscent int) bool { // than a square, of which so many make up the ascent
		return blob.Area == 1 || int64(blob.Area)*int64(perAscent*perAscent) <= int64(l.Ascent)*int64(l.Ascent)
	}
	switch gap := max(l.Left-int(blob.Right), int(blob.Left)-l.Right); {
	case 2*gap > l.Ascent:
		return smallerThan(6)
	case gap >= 0:
		return smallerThan(10)
	case l.distance(int(blob.Left), int(blob.Top)) > 0:
		return smallerThan(14)
	}
	return blob.Area == 1
}

func (l *Line) cover(blob *picture.Blob) {
	l.Left, l.Right = min(l.Left, int(blob.Left)), max(l.Right, int(blob.Right))
}

// absorb gives the letters of l to stronger lines, and reports whether all of them had one.
func (t *territory) absorb(l *Line) bool {
	for blob := range l.letters {
		host := t.hostOf(blob)
		if host == nil && t.linesThrough(blob) == [2]*Line{} || host != nil && t.isLabel(l, blob, host) {
			return false
		}
	}
	for i, n := l.first, 0; n < l.Letters; i, n = t.next[i], n+1 {
		blob := &t.Blobs[i]
		if host := t.hostOf(blob); host != nil {
			t.adopt(int(i), host)
			continue
		}
		t.owner[i] = shared
		for _, through := range t.linesThrough(blob) {
			if through != nil {
				through.cover(blob)
			}
		}
	}
	return true
}

// linesThrough returns the lines at the top and at the bottom of a blob in which letters of two lines touch.
func (t *territory) linesThrough(blob *picture.Blob) (found [2]*Line) {
	const maxAscents = 3
	x, quarter := int(blob.Left+blob.Right)/2, blob.Height()/4
	for i, p := range [2]image.Point{{x, int(blob.Top) + quarter}, {x, int(blob.Bottom) - 1 - quarter}} {
		found[i] = t.at(p.X, p.Y)
		if found[i] == nil || blob.Height() > maxAscents*found[i].Ascent {
			return [2]*Line{}
		}
	}
	return found
}

// isLabel reports whether a blob of l is a letter of common size within something far larger,
// such as the bars of a chart. The dots of large type are solid, and its commas are larger.
func (t *territory) isLabel(l *Line, blob *picture.Blob, host *Line) bool {
	ratio := 4
	if l.Letters > 2 {
		ratio = 2
	}
	return host.Ascent > ratio*l.Ascent && 3*l.Ascent >= 2*t.Size && int(blob.Area)/2 < blob.Width()*blob.Height()/3
}
