package layout

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/docread/docread/internal/layout/flow"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// A writer gives the paragraphs of a page to a flow.Writer.
type writer struct {
	*Page
	to    flow.Writer
	given Style // what the block at hand has by itself, and so is no emphasis
}

func (p *Page) write() (string, tape.Recording) {
	const breakBytes = 2
	w := writer{Page: p, to: flow.NewWriter(p.budget, p.written, len(p.out)+breakBytes*len(p.set))}
	for i := 0; i < len(p.paragraphs) && p.budget.Err() == nil; i++ {
		b := &p.paragraphs[i]
		if i > 0 {
			w.to.EndBlock(standApart(&p.set[b.first-1], &p.set[b.first]))
		}
		w.given = p.body.style & FixedPitch
		switch lines := p.linesOf(b); b.kind {
		case tableBlock:
			w.writeTable(lines)
		case codeBlock:
			w.writeCode(lines)
		default:
			w.writeParagraph(b, lines)
		}
	}
	return w.to.Finish(&p.written)
}

// standApart reports whether the plain text has a blank line between two lines.
func standApart(above, l *textLine) bool {
	return l.angle != above.angle || abs(above.y-l.y) >= blockLeading*max(l.size, above.size) || above.table != 0 && l.table != 0
}

func (w *writer) writeParagraph(b *paragraph, lines []textLine) {
	skipped := int32(0)
	switch b.kind {
	case headingBlock:
		w.given |= lines[0].style &^ struck
		w.to.Heading(int(b.level))
	case itemBlock:
		skipped = min(int32(b.marker.length), lines[0].end-lines[0].start)
		w.to.Item(int(b.level), w.textOf(&lines[0])[:skipped], b.marker.kind == numberMarker)
	case continuedBlock:
		w.to.ContinueItem(int(b.level))
	default:
		w.to.Paragraph()
	}
	w.writeLine(&lines[0], skipped)
	for i := 1; i < len(lines); i++ {
		above, l := &lines[i-1], &lines[i]
		switch apart := standApart(above, l); l.joint {
		case spaced:
			w.to.Space()
		case glued:
		case wrapped:
			w.to.Wrap(apart, !w.meetUnspaced(above, l))
		default:
			w.to.LineBreak(apart)
		}
		w.writeLine(l, 0)
	}
}

func (w *writer) writeTable(lines []textLine) {
	w.to.StartTable()
	for i := range lines {
		l := &lines[i]
		if i > 0 && l.row != lines[i-1].row {
			w.to.Row()
		}
		if i == 0 || l.place != lines[i-1].place {
			w.to.Cell(int(l.column))
		} else if l.joint != glued && !w.meetUnspaced(&lines[i-1], l) {
			w.to.Space()
		}
		w.writeLine(l, 0)
	}
	w.to.EndTable()
}

// writeCode keeps the indents and the empty lines of a listing.
func (w *writer) writeCode(lines []textLine) {
	const usualPitch = 0.6
	left, pitch, leading := lines[0].x0, usualPitch*lines[0].size, 2*lines[0].size
	for i := range lines {
		l := &lines[i]
		left = min(left, l.x0)
		if n := utf8.RuneCount(firstWord(w.textOf(l))); n > 1 && l.wordEnd > l.x0 {
			pitch = (l.wordEnd - l.x0) / float32(n)
		}
		if i > 0 {
			leading = min(leading, lines[i-1].y-l.y)
		}
	}
	w.to.Code()
	for i := range lines {
		l := &lines[i]
		if i > 0 {
			w.to.LineBreak(standApart(&lines[i-1], l))
		}
		w.to.Indent(int(min((l.x0-left)/pitch+0.5, 1<<10)), i > 0 && lines[i-1].y-l.y > 1.6*leading)
		w.to.Text(w.textOf(l))
	}
}

// writeLine writes the runs of a line, but for its first bytes.
func (w *writer) writeLine(l *textLine, skipped int32) {
	runs := w.runs[l.firstRun : l.firstRun+l.runs]
	for i, r := range runs {
		start, end := max(r.start, l.start+skipped), l.end
		if i+1 < len(runs) {
			end = min(end, runs[i+1].start)
		}
		if start >= end {
			continue
		}
		look := w.lookOf(r)
		if end-start <= utf8.UTFMax && (l.alone && l.table != 0 || len(runs) > 1 && !bytes.ContainsFunc(w.out[start:end], isAlphanumeric)) {
			look.Emphasis &= text.Struck // symbols and ticks have a weight and slant of their own
		}
		if c := w.out[start]; (c == ' ' || c == '\t') && (look.Code || look.Link != "" || i > 0 && w.lookOf(runs[i-1]).Code) {
			w.to.SetLook(flow.Look{})
			w.to.Text(w.out[start : start+1])
			start++
		}
		w.to.SetLook(look)
		w.to.Text(w.out[start:end])
	}
}

func (w *writer) lookOf(r run) flow.Look {
	style := r.style &^ w.given
	look := flow.Look{Code: style&FixedPitch != 0 && r.target == "", Link: r.target}
	if style&Bold != 0 {
		look.Emphasis |= text.Bold
	}
	if style&Italic != 0 {
		look.Emphasis |= text.Italic
	}
	if style&struck != 0 {
		look.Emphasis |= text.Struck
	}
	return look
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
