package text

import "github.com/docread/docread/internal/shared/runes"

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
}

// add takes text that has just been written.
func (o *outline) add(p []byte) {
	if o.open != nil {
		o.words = append(o.words, runes.Cut(p, maxName-len(o.words))...)
	}
}

// startHeading lists the heading whose line starts here.
func (b *Builder) startHeading() {
	o, at := &b.outline, b.out.position()
	if o.unwanted || b.out.full {
		return
	}
	o.open, o.words = &Heading{Level: b.block.level}, o.words[:0]
	b.mark(boundary{kind: atHeading, heading: o.open})
	if at >= b.out.from {
		o.listing.add(b.budget, o.open, maxName).close(at)
	}
}

// update gives the open heading its text so far.
func (o *outline) update() {
	if o.open != nil {
		o.open.Text = oneLine(string(o.words), maxName)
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
