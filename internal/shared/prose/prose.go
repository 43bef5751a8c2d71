// Package prose holds what makes one document read alike as DOCX, DOC, RTF and
// ODT: the meaning of style names, the choice of a paragraph's block, and the
// marks of notes.
package prose

import (
	"bytes"

	"github.com/docread/docread/internal/shared/listnum"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

const maxStyleName = 32 // bytes; no longer name has a meaning

// BodyLevel is the outline level, after the nine of headings, of a style that
// is no heading whatever it is based on.
const BodyLevel = 10

// A Role is what a style's name implies. That of most is the zero value.
type Role struct {
	Level int // in the outline, from 1
	Code  bool
}

// RoleOf knows the built-in styles of Word, LibreOffice and pandoc, whose names
// are stored in English whatever the program's language. It takes a name, with
// any aliases after a comma, or the identifier that is made from one.
func RoleOf(name []byte) Role {
	var buffer [maxStyleName]byte
	key := buffer[:0]
	for i := 0; i < len(name) && name[i] != ','; i++ {
		switch c := name[i]; {
		case c == ' ':
		case c == '_' && bytes.HasPrefix(name[i:], []byte(escapedSpace)):
			i += len(escapedSpace) - 1
		case len(key) == maxStyleName:
			return Role{}
		case 'A' <= c && c <= 'Z':
			key = append(key, c-'A'+'a')
		default:
			key = append(key, c)
		}
	}
	switch string(key) {
	case "title":
		return Role{Level: 1}
	case "subtitle": // often based on the title
		return Role{Level: BodyLevel}
	case "htmlpreformatted", "preformattedtext", "sourcecode", "htmlcode", "sourcetext", "verbatimchar":
		return Role{Code: true}
	}
	if digit, found := bytes.CutPrefix(key, []byte("heading")); found && len(digit) == 1 && '1' <= digit[0] && digit[0] <= '9' {
		return Role{Level: int(digit[0] - '0')}
	}
	return Role{}
}

const escapedSpace = "_20_" // in OpenDocument

// A Paragraph is what decides how one starts.
type Paragraph struct {
	Heading int // its level, from 1; 0 if it is none
	IsItem  bool
	Depth   int // of an item, from 0
	Code    bool
}

// Block returns the event that starts p, and its number. Lines of code that
// follow each other are one block; inCode says whether the last paragraph was one.
func (p Paragraph) Block(inCode *bool) (kind tape.Kind, number int) {
	afterCode := *inCode
	*inCode = false
	switch {
	case p.Heading > 0:
		return tape.Heading, p.Heading
	case p.IsItem:
		return tape.Item, p.Depth
	case !p.Code:
		return tape.Paragraph, 0
	}
	*inCode = true
	if afterCode {
		return tape.Continue, 0
	}
	return tape.CodeBlock, 0
}

// Start writes the event that Block chooses, with the label of a heading or item.
func (p Paragraph) Start(to tape.Sink, label string, inCode *bool) {
	switch kind, number := p.Block(inCode); kind {
	case tape.Paragraph:
		to.Paragraph()
	case tape.Heading:
		to.Heading(number, label)
	case tape.Item:
		to.Item(number, label)
	default:
		tape.Event{Kind: kind}.Play(to)
	}
}

// A NoteKind tells footnotes from endnotes, which are numbered apart and written in this order.
type NoteKind uint8

// The kinds of note.
const (
	Footnote NoteKind = iota
	Endnote
	NoteKinds
)

// Mark returns what ties the note with a number, from 1, to its place. The
// plain style has none, so that the words of a sentence stay together.
func (k NoteKind) Mark(style text.Style, number int) string {
	switch {
	case style != text.StyleMarkdown || number <= 0:
		return ""
	case k == Endnote:
		return "[" + listnum.LowerRoman.Text(number) + "]"
	}
	return "[" + listnum.Decimal.Text(number) + "]"
}
