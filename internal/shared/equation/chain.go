package equation

import (
	"strings"

	"github.com/docread/docread/internal/format/budget"
)

// A chain is a text as a linked list of pieces. Adding it to another uses it up.
type chain struct {
	head, tail int  // in store.pieces, from 1
	command    bool // it ends in a LaTeX command, which a letter must not touch
}

// A piece is text[from:to] of a store.
type piece struct{ from, to, next int }

// A store holds the chains of one equation. Once the budget refuses, what is added is dropped.
type store struct {
	budget *budget.Budget
	text   []byte
	pieces []piece
}

func isASCIILetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// put adds text to c.
func (s *store) put(c *chain, text string) {
	if text == "" || !budget.Grow(s.budget, &s.text, len(text)+1) {
		return
	}
	from := len(s.text)
	if c.command && isASCIILetter(text[0]) {
		s.text = append(s.text, ' ')
	}
	s.text = append(s.text, text...)
	c.command = false
	if c.tail != 0 && s.pieces[c.tail-1].to == from {
		s.pieces[c.tail-1].to = len(s.text)
	} else if budget.Append(s.budget, &s.pieces, piece{from: from, to: len(s.text)}) {
		s.link(c, chain{head: len(s.pieces), tail: len(s.pieces)})
	}
}

// command adds a LaTeX command, or any other markup, to c.
func (s *store) command(c *chain, markup string) {
	s.put(c, markup)
	c.command = len(markup) > 1 && isASCIILetter(markup[len(markup)-1])
}

// link adds more to c.
func (s *store) link(c *chain, more chain) {
	if more.head == 0 {
		return
	}
	if c.command && isASCIILetter(s.text[s.pieces[more.head-1].from]) {
		s.put(c, " ")
	}
	if c.head == 0 {
		c.head = more.head
	} else {
		s.pieces[c.tail-1].next = more.head
	}
	c.tail, c.command = more.tail, more.command
}

// wrap adds inner to c, between two marks.
func (s *store) wrap(c *chain, before string, inner chain, after string) {
	s.put(c, before)
	s.link(c, inner)
	s.put(c, after)
}

// string returns the text of c, without spaces at its ends.
func (s *store) string(c chain) string {
	size := 0
	for at := c.head; at != 0 && s.budget.Work(budget.Step); at = s.pieces[at-1].next {
		size += s.pieces[at-1].to - s.pieces[at-1].from
	}
	if !s.budget.Hold(int64(size)) {
		return ""
	}
	var whole strings.Builder
	whole.Grow(size)
	for at := c.head; at != 0 && s.budget.Work(budget.Step); at = s.pieces[at-1].next {
		whole.Write(s.text[s.pieces[at-1].from:s.pieces[at-1].to])
	}
	return strings.Trim(whole.String(), " ")
}
