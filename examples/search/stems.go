package main

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/jackc/pgx/v5"
)

// stemSQL asks the language's dictionaries and not its parser, which follows the
// database's locale. Token type 1 is an ASCII word, and 2 any other: Russian
// stems the first as English.
const stemSQL = `
	SELECT word, coalesce((ts_lexize(mapdict, word))[1], '')
	FROM unnest($2::text[]) word
	JOIN pg_ts_config_map ON mapcfg = text_config($1) AND mapseqno = 1
		AND maptokentype = CASE WHEN octet_length(word) = length(word) THEN 1 ELSE 2 END`

// stems maps folded words to their stems in one language, and stop words to "".
type stems map[string]string

func stemsOf(ctx context.Context, tx pgx.Tx, language string, words []word) (stems, error) {
	found := stems{}
	var asked []string
	for _, w := range words {
		for _, folded := range append([]string{w.folded}, w.parts...) {
			if _, seen := found[folded]; !seen && !strings.ContainsFunc(folded, unicode.IsDigit) {
				asked = append(asked, folded)
			}
			found[folded] = folded
		}
	}
	rows, _ := tx.Query(ctx, stemSQL, language, asked)
	var folded, stem string
	_, err := pgx.ForEachRow(rows, []any{&folded, &stem}, func() error {
		found[folded] = stem
		return nil
	})
	return found, err
}

func (s stems) isStopWord(w word) bool { return s[w.folded] == "" }

// forms gives a folded word, and then its stem if that differs.
func (s stems) forms(folded string) []string {
	if stem := s[folded]; stem != "" && stem != folded {
		return []string{folded, stem}
	}
	return []string{folded}
}

// lexemes gives all by which a word of a file is found, first the word itself.
func (s stems) lexemes(w word) []string {
	lexemes := s.forms(w.folded)
	for _, part := range w.parts {
		lexemes = slices.Concat(lexemes, s.forms(part))
	}
	return lexemes
}

var lexemeEscaper = strings.NewReplacer(`'`, `''`, `\`, `\\`)

// quoteLexeme writes a lexeme as a tsvector or a tsquery has it.
func quoteLexeme(lexeme string) string { return "'" + lexemeEscaper.Replace(lexeme) + "'" }
