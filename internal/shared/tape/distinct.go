package tape

import (
	"bytes"
	"crypto/sha256"

	"github.com/docread/docread/internal/format/budget"
)

// Distinct picks each distinct header and footer once. The zero value is ready.
type Distinct struct{ seen map[[sha256.Size]byte]bool }

// IsNew reports whether s differs from all earlier events in its text or alt
// text. Spacing, structure, links and list numbers do not count.
func (d *Distinct) IsNew(b *budget.Budget, s Events) bool {
	letters, count := sha256.New(), 0
	add := func(p []byte) {
		letters.Write(p)
		count += len(p)
	}
	for len(s) > 0 {
		e := s.Next()
		if !b.Work(budget.Step + len(e.Data)) {
			return false
		}
		switch {
		case e.Kind == Image:
			add(e.Data[:e.Number])
		case e.Kind == Text, e.Kind == Words, e.Kind == Equation, e.Kind >= Own:
			for word := range bytes.FieldsSeq(e.Data) {
				add(word)
			}
		}
	}
	if count == 0 {
		return false
	}
	var sum [sha256.Size]byte
	letters.Sum(sum[:0])
	return !d.seen[sum] && budget.Put(b, &d.seen, sum, true)
}
