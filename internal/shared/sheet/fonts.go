package sheet

import (
	"bytes"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/symbolfont"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// A Font is what the font of a cell or a run says of its text.
type Font struct {
	Emphasis text.Emphasis
	Symbols  symbolfont.Font
}

// CellFont stands, in a run, for the font of the cell.
var CellFont = Font{Emphasis: 0x7F}

// Set turns an emphasis on or off.
func (f *Font) Set(e text.Emphasis, on bool) {
	f.Emphasis &^= e
	if on {
		f.Emphasis |= e
	}
}

// BinaryFont returns a font of XLS or XLSB, given its fields grbit, bls and sss ([MS-XLS] 2.4.122).
func BinaryFont(flags, weight, script int, name []byte) Font {
	const fItalic, fStrikeOut, semibold, superscript, subscript = 1 << 1, 1 << 3, 600, 1, 2
	f := Font{Symbols: symbolfont.Named(name)}
	f.Set(text.Bold, weight >= semibold)
	f.Set(text.Italic, flags&fItalic != 0)
	f.Set(text.Struck, flags&fStrikeOut != 0)
	f.Set(text.Raised, script == superscript)
	f.Set(text.Lowered, script == subscript)
	return f
}

// Rich text carries its runs within it, so that it is stored and passed like any
// other. A run starts with runMark, which UTF-8 never has, and the two bytes of
// its font. A last runMark tells at a glance that a text has runs.
const (
	runMark     = 0xFF
	runMarkSize = 3
)

func isRich(p []byte) bool { return len(p) > 0 && p[len(p)-1] == runMark }

// StartRun gives a font to what is appended to *p from now on. The text must end with EndRuns.
func StartRun(b *budget.Budget, p *[]byte, f Font) {
	budget.Append(b, p, runMark, byte(f.Emphasis), byte(f.Symbols))
}

// EndRuns ends a text in which a run was started.
func EndRuns(b *budget.Budget, p *[]byte) { budget.Append(b, p, runMark) }

// Runs adds runs to the end of a buffer whose text is already there, as the binary formats store them.
type Runs struct {
	budget *budget.Budget
	plain  []byte // a copy of the text
	rest   []byte // of plain, after the last run's start
	units  int    // of UTF-16 before rest
}

// Start takes the text from start on out of *p.
func (r *Runs) Start(p *[]byte, start int) {
	r.plain = r.plain[:0]
	budget.Append(r.budget, &r.plain, (*p)[start:]...)
	*p, r.rest, r.units = (*p)[:start], r.plain, 0
}

// Add starts a run at a position, which counts units of UTF-16.
func (r *Runs) Add(p *[]byte, position int, f Font) {
	n := 0
	for r.units < position && n < len(r.rest) {
		c, size := utf8.DecodeRune(r.rest[n:])
		n, r.units = n+size, r.units+utf16.RuneLen(c)
	}
	budget.Append(r.budget, p, r.rest[:n]...)
	r.rest = r.rest[n:]
	if len(r.rest) > 0 {
		StartRun(r.budget, p, f)
	}
}

// End puts the rest of the text back.
func (r *Runs) End(p *[]byte) {
	budget.Append(r.budget, p, r.rest...)
	EndRuns(r.budget, p)
}

// cutRun splits rich text, without its last mark, before its next run.
func cutRun(p []byte) (before []byte, next Font, after []byte) {
	i := bytes.IndexByte(p, runMark)
	if i < 0 || len(p)-i < runMarkSize {
		return p, Font{}, nil
	}
	return p[:i], Font{text.Emphasis(p[i+1]), symbolfont.Font(p[i+2])}, p[i+runMarkSize:]
}

// firstText returns the first run of p that has text.
func firstText(p []byte) (first []byte) {
	if !isRich(p) {
		return p
	}
	for p = p[:len(p)-1]; len(first) == 0 && len(p) > 0; {
		first, _, p = cutRun(p)
	}
	return first
}

// writeRuns passes each run of p to write, with its emphasis set and its symbols in Unicode.
func (w *Writer) writeRuns(to tape.Sink, p []byte, cell Font, write func(to tape.Sink, p []byte)) {
	if isRich(p) {
		p = p[:len(p)-1]
	}
	for font := cell; len(p) > 0 && w.budget.Work(budget.Step); {
		run, next, rest := cutRun(p)
		to.SetEmphasis(font.Emphasis & w.emphases)
		write(to, w.inUnicode(run, font.Symbols))
		font, p = next, rest
		if font == CellFont {
			font = cell
		}
	}
	to.SetEmphasis(0)
}

func (w *Writer) inUnicode(p []byte, font symbolfont.Font) []byte {
	if font == symbolfont.Ordinary || !budget.Grow(w.budget, &w.symbols, utf8.UTFMax*len(p)) {
		return p
	}
	if bytes.ContainsFunc(p, font.Lacks) {
		w.out.Note(symbolfont.LeftOut)
	}
	return font.Append(w.symbols, p)
}

// Paragraphs writes text that is not in a cell and may have runs, a paragraph to a line.
func (w *Writer) Paragraphs(p []byte) {
	w.EndTable()
	w.out.Paragraph()
	w.writeRuns(w.out, p, Font{}, func(to tape.Sink, run []byte) {
		for line := range bytes.Lines(run) {
			to.Text(line)
			if line[len(line)-1] == '\n' {
				to.Paragraph()
			}
		}
	})
	w.out.Paragraph()
}
