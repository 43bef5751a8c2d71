package main

import (
	"context"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// A phrase has, for each of its words in turn, the lexemes that may stand there.
type phrase [][]string

// phraseOf takes the words as written and, if s has them, their stems.
func phraseOf(words []word, s stems) phrase {
	var p phrase
	for _, w := range words {
		p = append(p, s.forms(w.folded))
	}
	return p
}

// pieces splits a phrase that might not lie whole in any passage. They overlap
// by half, and a file must hold them all.
func (p phrase) pieces() []phrase {
	var pieces []phrase
	for len(p) > overlapWords {
		pieces = append(pieces, p[:overlapWords])
		p = p[overlapWords/2:]
	}
	return append(pieces, p)
}

// The operators of a tsquery.
const (
	followedBy = " <-> "
	along      = " & "
)

func (p phrase) tsquery(operator string) string {
	var operands []string
	for _, lexemes := range p {
		var quoted []string
		for _, lexeme := range lexemes {
			quoted = append(quoted, quoteLexeme(lexeme))
		}
		operands = append(operands, "("+strings.Join(quoted, " | ")+")")
	}
	return strings.Join(operands, operator)
}

// A plan is a query in every language in use, as searchSQL takes it.
type plan struct {
	probes     []probe
	conditions []condition
	wanted     map[string][]phrase // by language: what excerpts mark
}

// A probe is one look into the index. A file has a term if all its probes match.
type probe struct {
	Language string `json:"language"`
	Term     int    `json:"term"`
	Probes   int    `json:"probes"` // how many the term has
	Role     string `json:"role"`
	Query    string `json:"query"`
}

// What a term is for.
const (
	roleRequired  = "required"
	roleExcluded  = "excluded"
	roleCloseness = "closeness" // only raises the files in which the words stand together
)

// A condition is one alternative of a query, for the files of one language.
type condition struct {
	Language string `json:"language"`
	Required []int  `json:"required,omitempty"`
	Excluded []int  `json:"excluded,omitempty"`
}

func planQuery(ctx context.Context, tx pgx.Tx, q query) (*plan, error) {
	rows, _ := tx.Query(ctx, `SELECT name FROM languages`)
	languages, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return nil, err
	}
	p := &plan{wanted: map[string][]phrase{}}
	for _, language := range languages {
		stems, err := stemsOf(ctx, tx, language, q.words())
		if err != nil {
			return nil, err
		}
		for _, terms := range q {
			p.addAlternative(language, stems, terms)
		}
	}
	return p, nil
}

func (p *plan) addAlternative(language string, stems stems, terms []term) {
	var typed, required, excluded []phrase
	asksForSomething := false
	for _, t := range terms {
		asksForSomething = asksForSomething || !t.excluded
		switch {
		case len(t.words) == 0:
		case t.excluded: // not stemmed, so that -universe spares "university"
			excluded = append(excluded, phraseOf(t.words, nil))
		default:
			typed = append(typed, phraseOf(t.words, stems))
			if words := t.withoutStopWords(stems); len(words) > 0 {
				required = append(required, phraseOf(words, stems))
			}
		}
	}
	if len(required) == 0 { // stop words count where they are all there is
		required = typed
	}
	if len(required) == 0 && (asksForSomething || len(excluded) == 0) {
		return // no file holds mere punctuation, whatever else is excluded
	}

	c := condition{Language: language}
	for _, wanted := range required {
		c.Required = append(c.Required, p.addTerm(language, roleRequired, followedBy, wanted.pieces()...))
		p.wanted[language] = append(p.wanted[language], wanted.pieces()...)
	}
	for _, unwanted := range excluded {
		c.Excluded = append(c.Excluded, p.addTerm(language, roleExcluded, followedBy, unwanted.pieces()...))
	}
	if len(typed) > 1 {
		p.addTerm(language, roleCloseness, along, slices.Concat(typed...).pieces()[0])
	}
	p.conditions = append(p.conditions, c)
}

// addTerm returns the new term's number.
func (p *plan) addTerm(language, role, operator string, pieces ...phrase) int {
	number := len(p.probes)
	for _, piece := range pieces {
		p.probes = append(p.probes, probe{language, number, len(pieces), role, piece.tsquery(operator)})
	}
	return number
}
