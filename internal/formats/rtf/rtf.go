// Package rtf reads Rich Text Format documents, as version 1.9.1 of its
// specification describes them, and the HTML that mail encapsulates in them.
package rtf

import (
	"bytes"
	"io"
	"sync"

	"github.com/docread/docread/internal/container/oleobject"
	"github.com/docread/docread/internal/format"
	"github.com/docread/docread/internal/format/budget"
	"github.com/docread/docread/internal/format/fault"
	"github.com/docread/docread/internal/shared/field"
	"github.com/docread/docread/internal/shared/prose"
	"github.com/docread/docread/internal/shared/tape"
	"github.com/docread/docread/text"
)

// Read writes the text of the document in src to out: the body, then footnotes,
// endnotes, and each distinct header and footer. It returns the error of src,
// fault.ErrMalformed if the document is cut short, or fault.ErrResource if its
// groups nest too deeply.
func Read(env *format.Env, src io.Reader) error { return read(env.Out, src, nil, nil) }

// read also fills meta and objects, unless they are nil.
func read(out *text.Builder, src io.Reader, meta *format.Metadata, objects *oleobject.Queue) error {
	r := newReader(out, src, toStory)
	r.meta, r.objects = meta, objects
	defer r.recycle()
	for r.step() {
	}
	err := r.failure(r.closed || r.endsAsDocument())
	for len(r.groups) > 1 {
		r.closeGroup()
	}
	r.flush()
	r.finish()
	return err
}

// A group holds the state that braces save and restore.
type group struct {
	character
	look        look
	paragraph   paragraph
	destination destination
	owns        bool // the destination was opened in this group, and ends with it
	sink        sink
	outerSink   sink     // as it was outside a drawing, an equation or a pair of alternatives
	value       uint8    // which of the reader's values takes the text, for toValue
	element     *keyword // of an equation
	boxesBefore int32    // text boxes that were read before the shape began
}

// A sink is where text goes.
type sink uint8

const (
	toNowhere sink = iota
	toStory
	toValue
	toMath
	toHTML
)

type reader struct {
	lexer
	group
	groups  []group // those around the current one
	fresh   bool    // nothing but a star has come since the last opening brace
	starred bool
	closed  bool // the document's own group has ended
	past    bool // and no control word has come since

	decoder
	definitions
	budget  *budget.Budget // a scope of the call's
	form    field.Form
	entries field.Entries // of form
	values  [valueKinds][]byte

	stories    [maxStories + 1]story
	storyDepth int
	deepest    int // the last of stories that has been used
	boxes      int32
	margins    tape.Distinct

	noteCounts [prose.NoteKinds]int
	marked     bool // a note's mark has come, and the note is next

	notes            [prose.NoteKinds]tape.Recorder
	headers, footers tape.Recorder

	math formula

	markdown bool
	meta     *format.Metadata // nil if the document is part of another
	date     [dateParts]int   // being read

	objects     *oleobject.Queue // nil if the document is part of another
	objectClass oleobject.Class  // of the object whose data comes next
	objectData  objectData

	html []byte
}

// readers holds readers that have nothing but their emptied buffers.
var readers = sync.Pool{New: func() any { return &reader{lexer: lexer{buffer: new([bufferSize]byte)}} }}

func newReader(out *text.Builder, src io.Reader, to sink) *reader {
	b := budget.Of(out).Scope()
	r := readers.Get().(*reader)
	r.src, r.out, r.budget, r.markdown = src, out, b, out.Style() == text.StyleMarkdown
	r.group = group{character: character{font: defaultFont, fallback: 1}, sink: to, outerSink: to}
	r.codePage = windowsLatin
	r.stories[0] = newStory(b)
	empty := tape.NewRecorder(b)
	r.notes, r.headers, r.footers = [...]tape.Recorder{empty, empty}, empty, empty
	return r
}

// recycle gives back the memory of r, and r itself to the pool.
func (r *reader) recycle() {
	r.budget.ReleaseAll()
	for i := range r.values {
		r.values[i] = r.values[i][:0]
	}
	*r = reader{
		lexer: lexer{buffer: r.buffer}, decoder: decoder{text: reuse(r.text), raw: reuse(r.raw)},
		definitions: r.emptiedTables(), values: r.values,
	}
	readers.Put(r)
}

// reuse empties a buffer, or drops one that has grown large.
func reuse(p []byte) []byte {
	if cap(p) > maxReusedBytes {
		return nil
	}
	return p[:0]
}

// step reads a token, and reports whether there was one.
func (r *reader) step() bool {
	if !r.more() {
		return false
	}
	switch c := r.data[r.pos]; {
	case c == '\\':
		r.pos++
		r.control()
	case c == '{':
		r.pos++
		r.openGroup()
	case c == '}':
		r.pos++
		r.closeGroup()
	case special[c]:
		r.pos++
	case r.past || len(r.groups) == 0:
		r.outside()
	case r.sink == toNowhere:
		r.fresh = false
		r.skipText()
	default:
		r.fresh = r.fresh && c == ' '
		r.addBytes(r.run())
	}
	return true
}

// outside handles text before or after the document. A stray brace may have
// closed it early, so it goes on if control words follow, but not if text does.
func (r *reader) outside() {
	if run := r.run(); r.past && len(bytes.TrimSpace(run)) > 0 {
		r.stop(errDone)
	}
}

func (r *reader) openGroup() {
	r.flush()
	if len(r.groups) == maxDepth {
		r.stop(fault.ErrResource)
		return
	}
	if !budget.Grow(r.budget, &r.groups, 1) {
		r.stop(errDone)
		return
	}
	r.groups = append(r.groups, r.group)
	r.owns, r.fresh, r.starred, r.toSkip = false, true, false, 0
}

func (r *reader) closeGroup() {
	r.flush()
	r.fresh, r.starred, r.toSkip = false, false, 0
	last := len(r.groups) - 1
	if last <= 0 {
		r.closed, r.past = last == 0, last == 0
		return
	}
	if r.owns {
		r.closeDestination()
	} else if r.groups[last].owns {
		r.endDefinition()
	}
	r.group, r.groups = r.groups[last], r.groups[:last]
}

// control reads what follows a backslash.
func (r *reader) control() {
	if r.pos == len(r.data) {
		return
	}
	if c := r.data[r.pos]; !isLetter(c) {
		r.pos++
		r.symbol(c)
		return
	}
	k, p := r.word()
	optional := r.starred
	r.fresh, r.starred, r.past = false, false, false
	switch {
	case k == nil:
		r.toSkip = 0
		if optional {
			r.skipGroup()
		}
	case k.op == opUnicode:
		r.addUnicode(p.n)
	case k.op == opCharacter:
		r.addCharacter(k.arg)
	case k.op == opBinary:
		r.skipBinary(p.n)
	case r.destination == inAlternatives && k.name != "ud":
	default:
		r.flush()
		r.toSkip = 0
		r.carryOut(k, p)
	}
}

func (r *reader) carryOut(k *keyword, p parameter) {
	switch {
	case k.op > firstDefinitionOp:
		r.definitionWord(k, p)
	case k.op > firstParagraphOp:
		r.paragraphWord(k, p)
	case k.op > firstCharacterOp:
		r.characterWord(k, p)
	case len(r.groups) <= 1:
		// A destination without a group of its own would swallow the document.
	case k.op == opDestination:
		r.openDestination(k)
	case k.op == opSkip:
		r.skipGroup()
	}
}

// symbol handles a control symbol.
func (r *reader) symbol(c byte) {
	if c == '*' {
		r.starred = r.fresh && len(r.groups) > 1
		return
	}
	r.fresh, r.starred = false, false
	switch c {
	case '\'':
		if c, ok := r.hexByte(); ok {
			r.addBytes([]byte{c})
		}
	case '\\', '{', '}', '\t':
		r.addBytes([]byte{c})
	case '~':
		r.addCharacter('\u00a0')
	case '_':
		r.addCharacter('-')
	case '-':
		r.addCharacter('\u00ad')
	case '\r', '\n':
		r.flush()
		r.separate(tape.Paragraph)
	}
}
