package rtf

import (
	"bytes"
	"cmp"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/shared/prose"
)

// definitions hold the tables of the document's header.
type definitions struct {
	fonts     map[int32]font
	styles    map[int32]style
	spans     map[int32]style // by \cs
	lists     map[int32]*list // by \listid
	overrides map[int32]*list // by \ls

	// The entries being read.
	defining  bool
	newNumber int32
	newFont   font
	basedOn   int32 // plus one
	spanStyle int32 // likewise
	listDraft
}

// emptiedTables returns definitions for the next document, which take over the small tables of d.
func (d *definitions) emptiedTables() definitions {
	return definitions{
		fonts: reuseTable(d.fonts), styles: reuseTable(d.styles), spans: reuseTable(d.spans),
		lists: reuseTable(d.lists), overrides: reuseTable(d.overrides),
	}
}

func reuseTable[T any](table map[int32]T) map[int32]T {
	if len(table) > maxReusedEntries {
		return nil
	}
	clear(table)
	return table
}

func (r *reader) definitionWord(k *keyword, p parameter) {
	switch k.op {
	case opCharset:
		r.newFont.codePage = pageOfCharset(byte(p.n))
	case opFontCodePage:
		if r.newFont.codePage == 0 || r.newFont.codePage == windowsLatin {
			r.newFont.codePage = p.n
		}
	case opBasedOn:
		r.basedOn = p.n + 1
	case opFieldType, opFieldResult, opFieldDefault:
		r.formWord(k, p)
	default:
		r.listWord(k, p)
	}
}

// endDefinition is called at the end of each group directly within a destination.
func (r *reader) endDefinition() {
	if r.destination == inStyles {
		r.endStyle()
	}
}

// A style is that of a paragraph, or of a span of characters.
type style struct {
	outline int8  // as in paragraph
	basedOn int32 // plus one
	code    bool
	look    styleLook
}

func (r *reader) endStyle() {
	name, _, _ := bytes.Cut(r.takeValue(nameValue), []byte{';'})
	role := prose.RoleOf(name)
	switch {
	case r.spanStyle != 0:
		budget.Put(r.budget, &r.spans, r.spanStyle-1, style{code: role.Code || r.spans[r.basedOn-1].code, look: r.definedLook()})
	case r.paragraph.style != 0: // table styles have no \s, like the normal style, which is no heading
		budget.Put(r.budget, &r.styles, r.paragraph.style, style{cmp.Or(r.paragraph.outline, int8(role.Level)), r.basedOn, role.Code, r.definedLook()})
	}
	r.basedOn, r.spanStyle = 0, 0
}

// styleOf returns a paragraph's level as a heading, from 1, and whether it is code.
func (r *reader) styleOf(format paragraph) (level int, code bool) {
	s := style{outline: format.outline, basedOn: format.style + 1}
	for i := 0; i < maxStyleChain && s.outline == 0 && s.basedOn > 1; i++ {
		s = r.styles[s.basedOn-1]
		code = code || s.code
	}
	return int(s.outline) % prose.BodyLevel, code
}
