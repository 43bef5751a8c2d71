package html

import (
	"bytes"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/formats/html/css"
	"github.com/docread/docread/internal/shared/tape"
)

const (
	maxLanguage    = 64  // bytes of the name of a language of code
	maxLinesInCell = 160 // bytes
)

// pre is the state of preformatted text. In a cell it stays there, as a code
// span, unless it has several lines and the table may only be laying them out.
type pre struct {
	depth        int
	open         bool
	fresh        bool // nothing has come since the tag
	inCell       bool
	undecided    bool // whether it stays in its cell
	firstLine    []byte
	language     []byte
	nextLanguage []byte // one that is named before the element
}

func (p *page) openPre() {
	p.pre.depth++
	if p.pre.open {
		return
	}
	t := p.tables.top()
	p.pre = pre{
		depth: p.pre.depth, open: true, fresh: true, inCell: t.inCell, undecided: t.inCell && !t.hasHeader,
		firstLine: p.pre.firstLine[:0], language: append(p.pre.language[:0], p.pre.nextLanguage...),
	}
	if t.inCell {
		p.out.mark(tape.Space)
		p.showCode(true)
	} else {
		p.keepLabel()
		p.out.send(tape.CodeBlock, 0, p.pre.language)
	}
	p.nameLanguage()
}

// nameLanguage restarts an empty code block under the language that the tag's class names.
func (p *page) nameLanguage() {
	if !p.markdown || !p.pre.fresh {
		return
	}
	for class, rest := css.NextWord(p.attrs.class); len(class) > 0; class, rest = css.NextWord(rest) {
		prefix, language, _ := bytes.Cut(class, []byte("-"))
		if (string(prefix) == "language" || string(prefix) == "lang") && len(language) <= maxLanguage {
			p.pre.language = append(p.pre.language[:0], language...)
		}
	}
	if !p.pre.inCell {
		p.out.send(tape.CodeBlock, 0, p.pre.language)
	}
}

func (p *page) preText(words []byte) {
	if p.pre.fresh {
		words = bytes.TrimPrefix(bytes.TrimPrefix(words, []byte("\r")), []byte("\n"))
	}
	p.pre.fresh = false
	if p.pre.undecided {
		line := &p.pre.firstLine
		budget.Append(p.memory, line, words...)
		if p.memory.Work(len(*line)) && p.fitsInCell(*line) {
			return
		}
		p.pre.undecided, p.pre.inCell, words = false, false, *line
		p.showCode(false)
		p.leaveCell()
		p.out.send(tape.CodeBlock, 0, p.pre.language)
	}
	p.count(words)
	if p.pre.inCell {
		p.out.send(tape.Words, 0, words)
	} else {
		p.out.send(tape.Text, 0, words)
	}
}

// fitsInCell takes one line for a value, and also a few short ones beside another cell and below a row of several.
func (p *page) fitsInCell(lines []byte) bool {
	if t := p.tables.top(); t.belowRow && t.cells > 1 && len(lines) <= maxLinesInCell {
		return true
	}
	return len(lines) <= maxDataCell && bytes.IndexByte(bytes.TrimSpace(lines), '\n') < 0
}

func (p *page) closePre() {
	p.pre.depth--
	if p.pre.depth == 0 {
		p.endBlock()
	}
}

func (p *page) keepPreInCell() {
	p.pre.undecided = false
	p.preText(p.pre.firstLine)
}

func (p *page) endPre() {
	if p.pre.undecided {
		p.keepPreInCell()
	}
	if p.pre.inCell {
		p.showCode(false)
	}
	p.pre.open, p.pre.fresh = false, false
}
