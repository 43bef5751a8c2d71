package content

import (
	"bytes"

	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/layout"
	"github.com/docread/docread/internal/pdf/file"
	"github.com/docread/docread/internal/pdf/syntax"
)

// tags finds the place of a page's marked content in the structure tree (ISO
// 32000-2, 14.7 and 14.8). It climbs from the content, so that a page costs only its own elements.
type tags struct {
	key      int // of the page in the parent tree, or -1
	loaded   bool
	elements []uint32 // the object that holds each marked-content identifier
	known    map[uint32]layout.Tag
	roles    file.Dict
	memory   *budget.Budget
}

// identifierIn returns the marked-content identifier of a property list that is written in place, or -1.
func identifierIn(list []byte) int {
	_, rest, found := bytes.Cut(list, []byte("/MCID"))
	l := syntax.Lexer{Data: rest}
	if n, ok := l.Int(); found && ok {
		return n
	}
	return -1
}

// tagOf returns the tag of the page's marked content that has an identifier.
func (r *Reader) tagOf(identifier int) layout.Tag {
	t := &r.tags
	if !t.loaded && t.key >= 0 {
		t.loaded = true
		root := r.doc.Catalog.Dict("StructTreeRoot")
		t.roles = root.Dict("RoleMap")
		t.memory.Hold(t.roles.Size())
		for o := range r.doc.Elements(r.findNumber(root.Raw("ParentTree"), t.key, 0)) {
			if o.Kind != syntax.Ref {
				o.Num = 0
			}
			if !budget.Append(t.memory, &t.elements, o.Num) {
				break
			}
		}
	}
	if identifier >= len(t.elements) {
		return layout.Tag{}
	}
	return r.elementTag(t.elements[identifier], 0)
}

// findNumber returns the value of a key in a number tree (7.9.7).
func (r *Reader) findNumber(o syntax.Object, key, depth int) syntax.Object {
	entries := r.numbersOf(o)
	if value, ok := entries.values[key]; ok || depth == maxTagDepth {
		return value
	}
	for _, kid := range entries.kids {
		if r.doc.Meter.Work(1) && kid.low <= key && key <= kid.high {
			return r.findNumber(kid.node, key, depth+1)
		}
	}
	return syntax.Object{}
}

// A numberNode is a node of a number tree. It is cached, since most trees are one node for all pages.
type numberNode struct {
	values map[int]syntax.Object
	kids   []numberKid
}

type numberKid struct {
	node      syntax.Object
	low, high int
}

func (r *Reader) numbersOf(o syntax.Object) numberNode {
	o = r.doc.Resolve(o)
	node, ok := r.numbers[o.Identity()]
	if ok || o.Kind != syntax.Dict {
		return node
	}
	dict, memory := r.doc.Dict(o), r.doc.Meter.Cache
	key, isKey := 0, true
	for element := range r.doc.Elements(dict.Raw("Nums")) {
		if isKey {
			key = element.Int(-1)
		} else {
			budget.Put(memory, &node.values, key, element)
		}
		isKey = !isKey
	}
	for kid := range r.doc.Elements(dict.Raw("Kids")) {
		var limits [2]float64
		if r.doc.Floats(limits[:], r.doc.Dict(kid).Raw("Limits")) {
			budget.Append(memory, &node.kids, numberKid{kid, int(limits[0]), int(limits[1])})
		}
	}
	budget.Put(memory, &r.numbers, o.Identity(), node)
	return node
}

// elementTag returns the tag of what a structure element holds.
func (r *Reader) elementTag(number uint32, depth int) layout.Tag {
	t := &r.tags
	tag, ok := t.known[number]
	if ok || number == 0 || depth == maxTagDepth {
		return tag
	}
	element := r.doc.Dict(syntax.Object{Kind: syntax.Ref, Num: number})
	kind := t.standardType(element.Get("S").Name())
	// What lies above these says nothing of a block, and has long lists of children.
	if parent := element.Raw("P"); parent.Kind == syntax.Ref && kind != "Document" && kind != "Part" && kind != "Sect" {
		tag = r.elementTag(parent.Num, depth+1)
	}
	tag = within(tag, kind, int32(number))
	budget.Put(t.memory, &t.known, number, tag)
	return tag
}

// standardType follows the role map, but not from "Title", which writers map to a paragraph for want of better.
func (t *tags) standardType(name []byte) string {
	const maxSteps = 4
	for range maxSteps {
		mapped := t.roles.Get(string(name)).Name()
		if mapped == nil || string(name) == "Title" {
			break
		}
		name = mapped
	}
	return string(name)
}

// within returns the tag of an element of some type, whose parent has the tag outer.
func within(outer layout.Tag, kind string, element int32) layout.Tag {
	tag := outer
	switch kind {
	case "H1", "H2", "H3", "H4", "H5", "H6":
		tag.Role, tag.Level, tag.Block = layout.Heading, kind[1]-'0', element
	case "Title", "H":
		tag.Role, tag.Level, tag.Block = layout.Heading, 1, element
	case "LI":
		tag.Role, tag.Block = layout.Item, element
	case "P":
		if outer.Role == layout.Untagged {
			tag.Role = layout.Paragraph
		}
		if outer.Role != layout.Item && outer.Role != layout.Heading {
			tag.Block = element
		}
	case "Code":
		if outer.Block == 0 {
			tag.Role, tag.Block = layout.Code, element
		}
	case "Caption", "TOCI", "Note", "FENote", "Figure", "Formula":
		if outer.Block == 0 || kind == "TOCI" {
			tag = layout.Tag{Role: layout.Aside}
		}
	case "Table":
		tag = layout.Tag{Table: element}
	case "TR":
		tag.Row = element
	}
	return tag
}
