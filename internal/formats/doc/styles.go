package doc

import (
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/utf16"
)

// The style sheet, [MS-DOC] 2.9.271 and 2.9.258.
const (
	cbSTDBaseAt  = 2 // in Stshif
	ftcAsciAt    = 12
	stiBits      = 0x0FFF
	stiHeading1  = 1
	stiHeading9  = 9
	stiTitle     = 62
	stiSubtitle  = 74
	stiHTMLCode  = 98
	stiHTMLPre   = 101
	stiUser      = 0x0FFE
	stkParagraph = 1
	stkCharacter = 2
	stkBits      = 0xF
	istdBaseAt   = 2
	maxStyleName = 64
)

// A style holds what it says together with what it inherits.
type style struct {
	paragraph paragraph
	look      prose.Formatting
	code      bool
	font      int
	otherFont int
	language  uint16
}

type styleEntry struct {
	definition []byte
	resolved   *style // nil until first needed
}

type styleSheet struct {
	entries     []styleEntry
	baseSize    int // of the fixed start of a definition
	defaultFont int
	plain       style
	depth       int
}

func (r *reader) readStyles() {
	s := &r.styles
	s.plain = style{paragraph: paragraph{style: &s.plain, outline: bodyTextLevel}, font: unset, otherFont: unset}
	header, rest := cutCounted(r.table(fcStshf, "the styles"), 1)
	s.baseSize, s.defaultFont = int(uint16At(header, cbSTDBaseAt)), int(uint16At(header, ftcAsciAt))
	count := min(int(uint16At(header, 0)), maxStyles, len(rest)/2)
	s.entries, _ = budget.Make[styleEntry](r.budget, count)
	for i := range s.entries {
		s.entries[i].definition, rest = cutCounted(rest, 1)
	}
}

// style resolves a style when it is first needed.
func (r *reader) style(istd uint16) *style {
	sheet := &r.styles
	if int(istd) >= len(sheet.entries) {
		return &sheet.plain
	}
	entry := &sheet.entries[istd]
	if entry.resolved != nil {
		return entry.resolved
	}
	if len(entry.definition) == 0 {
		return &sheet.plain
	}
	if sheet.depth == maxStyleDepth {
		r.out.Note(prose.StylesCut)
		return &sheet.plain
	}
	entry.resolved = &sheet.plain // for a style that is based on itself
	if s := budget.Alloc[style](r.budget); s != nil && r.budget.Work(len(entry.definition)) {
		sheet.depth++
		r.parseStyle(s, entry.definition)
		sheet.depth--
		entry.resolved = s
	}
	return entry.resolved
}

func (r *reader) parseStyle(s *style, definition []byte) {
	*s = *r.style(uint16At(definition, istdBaseAt) >> 4)
	name, rest := r.cutStyleName(from(definition, r.styles.baseSize))
	// Each list of properties starts at an even offset.
	next := func() (upx []byte) {
		upx, rest = cutCounted(from(rest, (len(definition)-len(rest))%2), 1)
		return upx
	}
	c := plainCharacters
	switch uint16At(definition, istdBaseAt) & stkBits {
	case stkParagraph:
		r.applyToParagraph(&s.paragraph, r.sprms(from(next(), 2)))
		c.apply(r.sprms(next()))
	case stkCharacter:
		c.apply(r.sprms(next()))
	}
	s.imply(uint16At(definition, 0)&stiBits, name, r.fib.old)
	s.look = c.over(s.look)
	s.otherFont = firstSet(unset, c.otherFont, c.font, s.otherFont)
	if c.font != unset {
		s.font = c.font
	}
	if c.language != 0 {
		s.language = c.language
	}
	if n := s.paragraph.oldNumber; n != nil {
		r.budget.Hold(int64(len(n.before) + len(n.after)))
	}
	s.paragraph.style = s
}

func (r *reader) cutStyleName(p []byte) (name, rest []byte) {
	if r.fib.old {
		name, rest = cut(from(p, 1), int(byteAt(p, 0)))
		return name, from(rest, 1)
	}
	name, rest = cutCounted(p, 2)
	return name, from(rest, 2)
}

// imply adds what a built-in style stands for. Word's own have one number in
// every language; other programs give only the English name.
func (s *style) imply(sti uint16, rawName []byte, old bool) {
	var role prose.Role
	switch {
	case sti >= stiHeading1 && sti <= stiHeading9:
		role.Level = int(sti)
	case sti == stiTitle:
		role.Level = 1
	case sti == stiSubtitle:
		role.Level = prose.BodyLevel
	case sti == stiHTMLCode, sti == stiHTMLPre:
		role.Code = true
	case sti == stiUser && old:
		role = prose.RoleOf(rawName)
	case sti == stiUser:
		role = prose.RoleOf([]byte(utf16.String(rawName, maxStyleName)))
	}
	s.code = s.code || role.Code
	if role.Level > 0 {
		s.paragraph.outline = byte(role.Level - 1)
	}
}
