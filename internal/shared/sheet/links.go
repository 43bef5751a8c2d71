package sheet

// Links are the targets that a sheet's cells lead to. The zero value has none.
type Links struct {
	targets map[Place]string
	added   int // cells
	bytes   int
}

// Any reports whether some cell has a link.
func (l *Links) Any() bool { return l.targets != nil }

// Add links the cells from first to last, or the first few of a large range, to
// a location in the document at url. A link within the workbook has no url and
// is left out.
func (l *Links) Add(first, last Place, url string, location []byte) {
	if url == "" || l.bytes+len(url)+len(location) > maxLinkBytes {
		return
	}
	l.bytes += len(url) + len(location)
	if len(location) > 0 {
		url += "#" + string(location)
	}
	if l.targets == nil {
		l.targets = map[Place]string{}
	}
	at := first
	for range min(maxLinkRange, maxLinkedCells-l.added) {
		l.targets[at] = url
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
}
