package sheet

import "github.com/docread/docread/internal/format/budget"

// Links are the targets that a sheet's cells lead to.
type Links struct {
	budget  *budget.Budget // released at the sheet's end
	targets map[Place]string
	added   int // cells

	incomplete bool
}

// Any reports whether some cell has a link.
func (l *Links) Any() bool { return l.targets != nil }

// AddCopy is Add for a url that nothing else keeps.
func (l *Links) AddCopy(first, last Place, url, location []byte) {
	l.Add(first, last, l.budget.String(url), location)
}

// Add links the cells from first to last, or the first few of a large range, to
// a location in the document at url, which the caller holds. A link within the
// workbook has no url and is left out.
func (l *Links) Add(first, last Place, url string, location []byte) {
	if url == "" {
		return
	}
	if l.added == maxLinkedCells {
		l.incomplete = true
		return
	}
	if len(location) > 0 {
		if !l.budget.Hold(int64(len(url) + len("#") + len(location))) {
			return
		}
		url += "#" + string(location)
	}
	at := first
	for range min(maxLinkRange, maxLinkedCells-l.added) {
		if !budget.Put(l.budget, &l.targets, at, url) {
			return
		}
		l.added++
		switch {
		case at.Column < last.Column:
			at.Column++
		case at.Row < last.Row:
			at = Place{at.Row + 1, first.Column}
		default:
			return
		}
	}
	l.incomplete = true
}
