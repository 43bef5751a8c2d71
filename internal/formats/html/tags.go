package html

import (
	"golang.org/x/net/html/atom"

	"github.com/docread/docread/text"
)

// A role is what the start and the end of an element do to the text.
type role uint8

const (
	inline  role = iota
	ignored      // not even an element: html, head and body, whose tags may stand anywhere
	link
	code
	apart // set off by spaces
	line  // of a paragraph, as in verse
	drawing
	formula
	image
	lineBreak
	input
	metadata
	silent  // its raw text is no one's to see
	unshown // nor are its elements
	deleted // left out with a note
	aside   // its text is taken for something else
	block   // and so are all roles from here on
	title
	option
	heading
	preformatted
	list
	item
	table
	rowGroup
	row
	cell
)

// A scope is a set of kinds of open element whose end tags may be left out.
type scope uint16

const (
	inParagraph scope = 1 << iota
	inItem
	inTerm // dd or dt
	inOption
	inReading // of ruby
	inHeading
	inCell
	inRow
	inGroup

	inTable   = inCell | inRow | inGroup
	allScopes = ^scope(0)
)

// traits are what HTML says of a kind of element (HTML standard, 13.2.6.4).
type traits struct {
	role     role
	emphasis text.Emphasis
	void     bool // it has no content
	carried  bool // it goes on after a block that ends around it
	// It ends the open elements of some scopes, hides others from the elements within it, and opens one itself.
	ends, hides, opens scope
}

var tagTraits = func() *traitsTable {
	var all traitsTable
	set := func(t traits, tags ...atom.Atom) {
		for _, tag := range tags {
			all.set(tag, t)
		}
	}
	const ownItems = inItem | inTerm | inHeading
	set(traits{role: ignored}, atom.Html, atom.Head, atom.Body)
	set(traits{emphasis: text.Bold, carried: true}, atom.B, atom.Strong)
	set(traits{emphasis: text.Italic, carried: true}, atom.I, atom.Em)
	set(traits{emphasis: text.Italic}, atom.Cite, atom.Dfn, atom.Var)
	set(traits{emphasis: text.Struck, carried: true}, atom.S, atom.Strike)
	set(traits{emphasis: text.Raised}, atom.Sup)
	set(traits{emphasis: text.Lowered}, atom.Sub)
	set(traits{carried: true}, atom.Font)
	set(traits{role: link, carried: true}, atom.A)
	set(traits{role: code}, atom.Code, atom.Kbd, atom.Samp, atom.Tt)
	set(traits{role: apart}, atom.Button, atom.Label, atom.Select, atom.Object, atom.Video, atom.Audio, atom.Output, atom.Meter, atom.Progress)
	set(traits{role: drawing}, atom.Svg)
	set(traits{role: formula}, atom.Math)
	set(traits{role: image, void: true}, atom.Img)
	set(traits{role: lineBreak, void: true}, atom.Br)
	set(traits{role: input, void: true}, atom.Input)
	set(traits{role: metadata, void: true}, atom.Meta, atom.Link, atom.Base)
	set(traits{void: true}, atom.Area, atom.Basefont, atom.Bgsound, atom.Col, atom.Embed, atom.Frame, atom.Keygen, atom.Param, atom.Source, atom.Track, atom.Wbr)
	set(traits{role: silent}, atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Noembed, atom.Noframes)
	set(traits{role: unshown, hides: allScopes}, atom.Template)
	set(traits{role: unshown}, atom.Datalist)
	set(traits{role: unshown, ends: inReading, opens: inReading}, atom.Rt, atom.Rp, atom.Rtc)
	set(traits{ends: inReading}, atom.Rb)
	set(traits{hides: inReading}, atom.Ruby)
	set(traits{role: deleted}, atom.Del)
	set(traits{role: block, ends: inParagraph, opens: inParagraph}, atom.P)
	set(traits{role: block, ends: inParagraph}, atom.Div, atom.Address)
	set(traits{role: block, ends: inParagraph, void: true}, atom.Hr)
	set(traits{role: block, ends: inParagraph, hides: ownItems}, atom.Article, atom.Aside, atom.Blockquote, atom.Center, atom.Details, atom.Dialog,
		atom.Dl, atom.Fieldset, atom.Figcaption, atom.Figure, atom.Footer, atom.Form, atom.Header, atom.Hgroup, atom.Legend, atom.Main, atom.Nav,
		atom.Search, atom.Section, atom.Summary)
	set(traits{role: block}, atom.Textarea)
	set(traits{role: block, ends: inParagraph | inTerm, opens: inTerm, hides: inItem}, atom.Dd, atom.Dt)
	set(traits{role: block, ends: inOption}, atom.Optgroup)
	set(traits{role: option, ends: inOption, opens: inOption}, atom.Option)
	set(traits{role: title}, atom.Title)
	set(traits{role: heading, ends: inParagraph | inHeading, opens: inHeading}, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6)
	set(traits{role: preformatted, ends: inParagraph, hides: ownItems}, atom.Pre, atom.Listing, atom.Xmp, atom.Plaintext)
	set(traits{role: list, ends: inParagraph, hides: ownItems}, atom.Ul, atom.Ol, atom.Menu, atom.Dir)
	set(traits{role: item, ends: inParagraph | inItem, opens: inItem, hides: inTerm}, atom.Li)
	set(traits{role: table, ends: inParagraph, hides: allScopes}, atom.Table)
	set(traits{role: rowGroup, ends: inTable, opens: inGroup}, atom.Thead, atom.Tbody, atom.Tfoot)
	set(traits{role: row, ends: inCell | inRow, opens: inRow}, atom.Tr)
	set(traits{role: cell, ends: inCell, opens: inCell, hides: ^inTable}, atom.Td, atom.Th)
	set(traits{role: block, ends: inTable, opens: inCell, hides: ^inTable}, atom.Caption)
	return &all
}()

// A traitsTable is indexed by where an atom's name starts in the atom package's
// text, which is as fast as an array. Names may start at the same place, so it is probed.
type traitsTable [1 << 10]struct {
	tag atom.Atom
	traits
}

func (t *traitsTable) slot(tag atom.Atom) int {
	i := int(tag>>8) % len(t)
	for t[i].tag != tag && t[i].tag != 0 {
		i = (i + 1) % len(t)
	}
	return i
}

func (t *traitsTable) set(tag atom.Atom, traits traits) {
	entry := &t[t.slot(tag)]
	entry.tag, entry.traits = tag, traits
}

func (t *traitsTable) of(tag atom.Atom) *traits { return &t[t.slot(tag)].traits }
