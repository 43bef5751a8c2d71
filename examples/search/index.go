package main

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
)

const (
	// passageWords stays below the 256 positions that PostgreSQL keeps of a lexeme.
	passageWords = 255
	// overlapWords is how many words a passage repeats of the one before, so
	// that any phrase of that length lies whole in one of them.
	overlapWords = 32
	// passageBatch is how many passages are held in memory, and written at once.
	passageBatch = 256
)

// A document is what is searched of a file.
type document struct {
	ID                          int64
	Language, Name, Title, Text string
	Structure                   structure
}

// documentColumns are the columns of file_text_extracts that make a document.
const documentColumns = `file_id, language, name, title, text, structure`

// index replaces a file's passages. The transaction must have written its row,
// which keeps other writers out.
func (d document) index(ctx context.Context, tx pgx.Tx) error {
	if _, err := tx.Exec(ctx, `DELETE FROM passages WHERE file_id = $1`, d.ID); err != nil {
		return err
	}
	attachments := strings.Join(d.Structure.withoutText(), "\n") // the others are named in the text
	for field, text := range map[string]string{"name": d.Name, "title": d.Title, "text": d.Text, "attachments": attachments} {
		for batch := range passageBatches(text) {
			if err := d.insertPassages(ctx, tx, field, batch); err != nil {
				return err
			}
		}
	}
	return nil
}

func passageBatches(text string) iter.Seq[[][]word] {
	return func(yield func([][]word) bool) {
		var batch [][]word
		var passage []word
		for w := range wordsOf(text) {
			if len(passage) == passageWords {
				batch = append(batch, passage)
				passage = slices.Clone(passage[passageWords-overlapWords:])
			}
			if len(batch) == passageBatch {
				if !yield(batch) {
					return
				}
				batch = nil
			}
			passage = append(passage, w)
		}
		if len(passage) > 0 {
			yield(append(batch, passage))
		}
	}
}

func (d document) insertPassages(ctx context.Context, tx pgx.Tx, field string, passages [][]word) error {
	stems, err := stemsOf(ctx, tx, d.Language, slices.Concat(passages...))
	if err != nil {
		return err
	}
	var starts, lengths []int
	var vectors []string
	for _, words := range passages {
		starts = append(starts, words[0].start)
		lengths = append(lengths, words[len(words)-1].end-words[0].start)
		vectors = append(vectors, vectorOf(words, stems))
	}
	_, err = tx.Exec(ctx, `
		INSERT INTO passages (file_id, field, language, start, length, vector)
		SELECT $1, $2, $3, start, length, vector::tsvector
		FROM unnest($4::integer[], $5::integer[], $6::text[]) AS passage (start, length, vector)`,
		d.ID, field, d.Language, starts, lengths, vectors)
	return err
}

// vectorOf puts a word, its stem and its parts at one position. The word as
// written has weight C, which ranks above the others' D.
func vectorOf(words []word, stems stems) string {
	var vector strings.Builder
	for i, w := range words {
		weight := 'C'
		for _, lexeme := range stems.lexemes(w) {
			fmt.Fprintf(&vector, "%s:%d%c ", quoteLexeme(lexeme), i+1, weight)
			weight = 'D'
		}
	}
	return vector.String()
}

// indexStored indexes the rows that a migration left without passages, from
// their stored text. Each is a transaction, so a killed run is continued.
func (a *app) indexStored(ctx context.Context) error {
	rows, _ := a.db.Query(ctx, `SELECT file_id FROM file_text_extracts WHERE NOT indexed ORDER BY file_id`)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil || len(ids) == 0 {
		return err
	}
	a.log.Info("indexing the stored text", "files", len(ids))
	for _, id := range ids {
		_, err := a.updateDocument(ctx, `UPDATE file_text_extracts SET indexed = true WHERE file_id = $1 AND NOT indexed`, id)
		if err != nil {
			return fmt.Errorf("indexing file %d: %w", id, err)
		}
	}
	return nil
}

// updateDocument runs an update of at most one row of file_text_extracts, and
// indexes that row in the same transaction. It reports whether there was one.
func (a *app) updateDocument(ctx context.Context, update string, args ...any) (bool, error) {
	err := pgx.BeginFunc(ctx, a.db, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, update+` RETURNING `+documentColumns, args...)
		d, err := pgx.CollectExactlyOneRow(rows, pgx.RowToStructByPos[document])
		if err != nil {
			return err
		}
		return d.index(ctx, tx)
	})
	if errors.Is(err, pgx.ErrNoRows) {
		return false, nil
	}
	return err == nil, withoutContent(err)
}

// withoutContent drops the server's message, which may quote the text.
func withoutContent(err error) error {
	if refusal, refused := errors.AsType[*pgconn.PgError](err); refused {
		return fmt.Errorf("saving the text: SQLSTATE %s", refusal.Code)
	}
	return err
}
