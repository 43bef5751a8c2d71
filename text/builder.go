// Package text holds the bounded Builder that every format reader writes
// into, and reads plain text files in their charsets.
//
// A reader streams events into a Builder and stops when it is done. Cleaning,
// rendering in a Style, skipping to an offset, cutting at a limit and watching
// the context happen here, once, so a reader cannot get them wrong.
package text

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/docread/docread/internal/format/budget"
)

// Options choose how a Builder renders and which stretch it keeps.
type Options struct {
	Style Style
	// Section is the section to start at, from 1; 0 is the start.
	Section int
	// Offset and Limit are bytes of the rendering, counted from the start of
	// Section. A Limit of 0 reaches to MaxBytes.
	Offset, Limit int
	// MaxBytes caps Offset plus Limit. Zero or negative means 64 MiB.
	MaxBytes int
}

const defaultMaxBytes = 64 << 20

// Output is what a Builder kept.
type Output struct {
	Text string
	// Notes say what was left out or guessed, a clause each. The last one
	// tells of the cut, if there was one.
	Notes     []string
	Truncated bool // text lay beyond the limit
	Next      int  // the Offset that continues; 0 if there is none
	Sections  []Section
	// Empty reports that no text was written at all, inside or outside the
	// stretch that was asked for.
	Empty bool
	// Err is what stopped the Builder before its limit, such as the context's
	// error, or else the first error given to Lost.
	Err error
}

// A gap is the separator that is pending: it is written only when more text
// comes. Events only ever widen it, which is why separators never pile up.
type gap uint8

const (
	gapNone gap = iota
	gapSpace
	gapLine
	gapCell
	gapBlock
	gapSection
)

// A Builder renders a stream of events. No event is an error: any sequence of
// calls, with any bytes, gives valid UTF-8 within the limit. Nothing is written
// for a block, cell, link or section until it gets visible text.
//
// The rendering never depends on the offset or the limit, so pieces join to
// exactly the whole. Methods do not retain their arguments' bytes. A rune must
// not be split between calls. A Builder is not safe for concurrent use.
//
// A Builder counts the events and bytes that it is offered, also those that it
// drops, and looks at its context after a fixed amount of them. Once it has seen
// the context end, it takes no more text.
type Builder struct {
	budgetLink
	budget  *budget.Budget
	options Options
	out     window
	cleaner cleaner
	copied  []byte // String's argument, as bytes

	gap      gap
	blanks   []byte // the document's own blanks, pending like gap
	started  bool   // something has been written
	newlines int    // line feeds that end what Verbatim wrote

	block    block
	table    table
	sections sections
	code     bool      // within a code block
	markdown *markdown // nil in the other styles

	notes []string
	lost  error
}

// budgetLink lets the readers of this module find a Builder's budget.
type budgetLink = budget.Link

// NewBuilder returns an empty Builder that is done when ctx is.
func NewBuilder(ctx context.Context, o Options) *Builder {
	return newBuilder(budget.From(ctx, budget.DefaultMemory), o)
}

func newBuilder(within *budget.Budget, o Options) *Builder {
	if o.MaxBytes <= 0 {
		o.MaxBytes = defaultMaxBytes
	}
	o.Offset = min(max(o.Offset, 0), o.MaxBytes)
	if room := o.MaxBytes - o.Offset; o.Limit <= 0 || o.Limit > room {
		o.Limit = room
	}
	b := &Builder{budgetLink: within.Link(), budget: within, options: o, gap: gapBlock}
	b.out.from, b.out.to = int64(o.Offset), int64(o.Offset+o.Limit)
	b.sections.muted = o.Section > 1
	if o.Style == StyleMarkdown {
		b.markdown = &markdown{out: &b.out}
	}
	return b
}

// Aside returns a Builder in the plain style that keeps limit bytes and
// watches the same context. It serves for text that a reader has to compare or
// put off, such as a header or a footnote.
func (b *Builder) Aside(limit int) *Builder {
	return newBuilder(b.budget, Options{Limit: max(limit, 1), MaxBytes: math.MaxInt})
}

// Style returns the style that b renders.
func (b *Builder) Style() Style { return b.options.Style }

// Full reports whether b takes no more text, because some has fallen beyond the
// limit or b has seen its context end. It counts as an event, so a loop that
// asks it ends soon after the context does.
func (b *Builder) Full() bool { return b.out.full || !b.charge(0) }

// Done is Full, but looks at the context every time. The reader should then
// stop, and need not return an error.
func (b *Builder) Done() bool { return b.out.full || b.budget.Check() != nil }

// charge counts an event with n bytes, and reports whether the budget goes on.
func (b *Builder) charge(n int) bool { return b.budget.Work(budget.Step + n) }

// Note adds a clause to the notes, such as "2 attachments not opened". A
// repeated clause counts once, and only the first few are kept.
func (b *Builder) Note(clause string) {
	b.charge(len(clause))
	if len(b.notes) > maxNotes {
		return
	}
	clause = oneLine(clause, maxNoteBytes)
	switch {
	case clause == "" || slices.Contains(b.notes, clause):
	case len(b.notes) == maxNotes:
		b.notes = append(b.notes, "and more")
	default:
		b.notes = append(b.notes, clause)
	}
}

// Lost reports that err cost the reader a side part, named like "a header" or
// "sheet 2". It does nothing if err is nil or only tells why b has stopped.
func (b *Builder) Lost(part string, err error) {
	if err == nil {
		return
	}
	if stopped := b.budget.Check(); stopped != nil && errors.Is(err, stopped) {
		return
	}
	if b.lost == nil {
		b.lost = err
	}
	b.Note(part + " could not be read in full")
}

// Finish closes whatever is open and returns the text. The Builder must not be
// used afterwards.
func (b *Builder) Finish() Output {
	stopped := b.budget.Err()
	if b.out.full {
		stopped = nil // it came after all that was asked for
	}
	b.EndSection()
	if b.cleaner.replaced {
		b.Note("bytes that are not valid UTF-8 show as U+FFFD")
	}
	o := Output{Text: b.out.finish(), Truncated: b.out.full, Notes: b.notes, Empty: !b.started, Err: b.lost}
	if stopped != nil {
		o.Err = stopped
	}
	o.Sections = b.sections.within(b.out.from, len(o.Text), o.Truncated)
	if o.Truncated && o.Text != "" && b.options.Offset+b.options.Limit < b.options.MaxBytes {
		o.Next = int(b.out.to)
	}
	if clause := b.windowNote(o, stopped != nil); clause != "" {
		o.Notes = append(o.Notes, clause)
	}
	return o
}
