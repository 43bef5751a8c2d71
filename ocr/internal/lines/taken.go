package lines

import (
	"cmp"
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// sortByStrength puts the lines with the most and the largest letters first.
func sortByStrength(b *budget.Budget, all []*Line) {
	slices.SortStableFunc(all, budget.Comparing(b, func(x, y *Line) int { return cmp.Compare(y.strength(), x.strength()) }))
}

func (l *Line) strength() int64 { return int64(l.Letters) * int64(min(l.Ascent, 4*l.sheet.Size)) }

// Taken is the part of a page in which text was read. What else seems a line there
// is the holes of its letters, or the spaces between them, seen in the other ink.
type Taken struct {
	budget  *budget.Budget
	columns int
	squares []bool
}

const takenSide = 4

// NewTaken returns a Taken of nothing on a page of the given size.
func NewTaken(b *budget.Budget, width, height int) Taken {
	t := Taken{budget: b, columns: width/takenSide + 1}
	t.squares, _ = budget.Make[bool](b, t.columns*(height/takenSide+1))
	return t
}

// Add marks the room of l's letters.
func (t Taken) Add(l *Line) {
	for x := l.Left; x < l.Right && t.budget.Work(l.Ascent); x += takenSide {
		rows := l.bandAt(x)
		for y := max(rows.top, 0); y < min(rows.bottom, l.sheet.Height); y += takenSide {
			t.squares[y/takenSide*t.columns+x/takenSide] = true
		}
	}
}

// Has reports whether most of l's letters stand in what is taken. The budget must not have stopped.
func (t Taken) Has(l *Line) bool {
	count := 0
	for blob := range l.letters {
		if t.squares[int(blob.Top+blob.Bottom)/2/takenSide*t.columns+int(blob.Left+blob.Right)/2/takenSide] {
			count++
		}
	}
	return 2*count >= l.Letters
}
