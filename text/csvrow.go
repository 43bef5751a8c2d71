package text

import (
	"bytes"

	"github.com/docread/docread/internal/format/budget"
)

// maxJoinedRow is the bytes of the longest line whose fields are written in one step.
const maxJoinedRow = 2 << 10

// writeRestOfRow writes the fields that follow a row's first, if they need no
// unquoting, trimming, cleaning or escaping. Most rows are like that, and cell by
// cell they take several times as long. It returns how much of p it has written.
func (f *fields) writeRestOfRow(p []byte) int {
	end := bytes.IndexByte(p[:min(len(p), maxJoinedRow)], '\n')
	for end > 0 && f.isFiller(p[end-1]) {
		end--
	}
	if end <= 0 || p[0] != f.separator || !f.out.isInBareCell() {
		return 0
	}
	line := p[:end]
	if bytes.IndexByte(line, '"') >= 0 || unmarked(line) < len(line) {
		return 0
	}
	cells, m := f.join(line), f.out.markdown
	if cells == 0 || m.cells+cells > maxColumns || cleanPrefix(f.joined) < len(f.joined) {
		return 0
	}
	if f.out.charge(len(line) + cells*budget.Step) {
		m.cells += cells
		m.write(f.joined)
	}
	return len(line)
}

// join sets joined to the fields of line, each after a border in place of its
// separator. It returns their number, or 0 if one may have a blank at an end.
func (f *fields) join(line []byte) (cells int) {
	joined := f.joined[:0]
	for len(line) > 0 {
		field := line[1:]
		if n := bytes.IndexByte(field, f.separator); n >= 0 {
			field = field[:n]
		}
		if len(field) > 0 && !hasSolidEnds(field) {
			return 0
		}
		joined = append(append(joined, ' ', '|', ' '), field...)
		line = line[1+len(field):]
		cells++
	}
	f.joined = joined
	return cells
}

// isInBareCell reports whether text has just been written to a cell of Markdown, with nothing around it.
func (b *Builder) isInBareCell() bool {
	m, e := b.markdown, &b.emphasis
	return b.gap == gapNone && b.table.depth == 1 && b.table.inCell() && !b.frame.undecided &&
		e.asked|e.written|m.wanted == 0 && !m.mayBeLinked() && !m.span && !b.sections.muted
}
