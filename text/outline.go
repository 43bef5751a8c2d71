package text

import (
	"cmp"

	"github.com/docread/docread/internal/shared/runes"
)

// A Heading is a heading within a text.
type Heading struct {
	Level int    `json:"level"` // from 1 to 6
	Text  string `json:"text"`  // one line without markup, cut if it is very long
	Start int    `json:"start"` // where its line starts in the text
}

// An outline gathers the headings as they are written.
type outline struct {
	listing[*Heading]
	unwanted bool
	open     *Heading // the one being written, or nil
	words    []byte   // its text so far
	picture  string   // the description of its first, which stands in for missing words
}

// add takes text that has just been written.
func (o *outline) add(p []byte) {
	if o.open != nil {
		o.words = append(o.words, runes.Cut(p, maxName-len(o.words))...)
	}
}

// startHeading lists the heading whose line starts here.
func (b *Builder) startHeading() {
	if o := &b.outline; !o.unwanted && !b.out.full {
		o.open, o.words, o.picture = &Heading{Level: b.block.level}, o.words[:0], ""
		b.listHeading(o.open, b.out.position())
	}
}

func (b *Builder) listHeading(h *Heading, position int64) {
	if b.chunker != nil {
		b.chunker.mark(boundary{position, atHeading, h})
	}
	if position >= b.out.from {
		b.outline.listing.add(b.budget, h, maxName).close(position)
	}
}

// update gives the open heading its text so far.
func (o *outline) update() {
	if o.open != nil {
		o.open.Text = cmp.Or(oneLine(string(o.words), maxName), oneLine(o.picture, maxName))
	}
}

func (o *outline) endHeading() {
	o.update()
	o.open = nil
}

// within lists the headings that start in the size bytes from a position.
func (o *outline) within(from int64, size int) []Heading {
	var list []Heading
	for _, s := range o.before(from + int64(size)) {
		s.value.Start, _ = s.within(from, size)
		list = append(list, *s.value)
	}
	return list
}
