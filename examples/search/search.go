package main

import (
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"strings"

	"github.com/jackc/pgx/v5"
)

// searchSQL looks up each term by itself, and applies AND, OR and NOT to whole
// files. A score depends on nothing but the file and the query, so adding or
// removing other files does not move a cursor.
const searchSQL = `
	WITH matches AS (
		SELECT file_id, term, probes, CASE role
			WHEN 'required' THEN field_score + text_score
			WHEN 'closeness' THEN text_score
			ELSE 0 END AS score
		FROM jsonb_to_recordset(@probes) AS probe (language text, term integer, probes integer, role text, query tsquery),
		LATERAL (
			SELECT file_id,
				1000000 * max(CASE field WHEN 'name' THEN 3 WHEN 'title' THEN 2 ELSE 0 END) AS field_score,
				(1000 * max(ts_rank(vector, probe.query)) + 20 * ln(count(*)))::integer AS text_score
			FROM passages WHERE vector @@ probe.query AND language = probe.language
			GROUP BY file_id
		) AS found
	), terms AS (
		SELECT file_id, term, min(score) AS score FROM matches
		GROUP BY file_id, term, probes HAVING count(*) = probes
	), scored AS (
		SELECT file_id, array_agg(term) AS terms, sum(score) AS score FROM terms GROUP BY file_id
	), conditions AS MATERIALIZED (
		SELECT * FROM jsonb_to_recordset(@conditions) AS condition (language text, required integer[], excluded integer[])
	), candidates AS (
		SELECT * FROM scored
		UNION ALL -- the files without any term, for an alternative that only excludes
		SELECT id, '{}', 0 FROM files
		WHERE EXISTS (SELECT FROM conditions WHERE required IS NULL) AND NOT EXISTS (SELECT FROM scored WHERE file_id = id)
	)
	SELECT f.id, f.collection, f.name, e.title, e.language, c.score
	FROM candidates c JOIN files f ON f.id = c.file_id JOIN file_text_extracts e ON e.file_id = c.file_id
	WHERE ` + visibleSQL + ` AND (-c.score, f.id) > (-@score::bigint, @id::bigint) AND EXISTS (
		SELECT FROM conditions WHERE language = e.language
			AND c.terms @> coalesce(required, '{}') AND NOT c.terms && coalesce(excluded, '{}'))
	ORDER BY c.score DESC, f.id
	LIMIT @limit`

// A request is one page of a search.
type request struct {
	query       string
	collections collections
	limit       int
	after       cursor
}

// A page is what search -json prints.
type page struct {
	Hits []hit  `json:"hits"`
	Next string `json:"next,omitempty"` // the cursor of the next page, if there is one
}

type hit struct {
	ID         int64     `json:"id"`
	Collection string    `json:"collection"`
	Name       string    `json:"name"`
	Title      string    `json:"title,omitempty"`
	Language   string    `json:"-"`
	Score      int64     `json:"-"`
	Excerpts   []excerpt `json:"excerpts" db:"-"`
}

func searchCommand(flags *flag.FlagSet) action {
	var r request
	r.collections.define(flags)
	flags.IntVar(&r.limit, "limit", 10, "`number` of files to show")
	next := flags.String("cursor", "", "go on from the `next` value that -json gave for the same words")
	asJSON := flags.Bool("json", false, "print one JSON object, with highlight segments and a cursor")
	return func(ctx context.Context, a *app, words []string) (err error) {
		if len(words) == 0 || r.limit <= 0 {
			return fmt.Errorf("%w: give words to search for, and a -limit above zero", errUsage)
		}
		r.query = strings.Join(words, " ")
		if r.after, err = parseCursor(*next, r.query); err != nil {
			return err
		}
		var found page
		// One snapshot, so that a file which is read again meanwhile keeps its offsets.
		err = pgx.BeginTxFunc(ctx, a.db, pgx.TxOptions{IsoLevel: pgx.RepeatableRead}, func(tx pgx.Tx) error {
			found, err = r.search(ctx, tx)
			return err
		})
		if err != nil {
			return err
		}
		if *asJSON {
			return a.out.printJSON(found)
		}
		return a.out.printHits(found.Hits)
	}
}

func (r request) search(ctx context.Context, tx pgx.Tx) (page, error) {
	// The planner takes every plan for a hundred probes, and would compile the query for longer than it runs.
	if _, err := tx.Exec(ctx, `SET LOCAL jit = off`); err != nil {
		return page{}, err
	}
	p, err := planQuery(ctx, tx, parseQuery(r.query))
	if err != nil {
		return page{}, err
	}
	rows, _ := tx.Query(ctx, searchSQL, r.arguments(p))
	hits, err := pgx.CollectRows(rows, pgx.RowToStructByPos[hit])
	if err != nil {
		return page{}, err
	}
	found := page{Hits: hits}
	if len(hits) > r.limit {
		last := hits[r.limit-1]
		found = page{Hits: hits[:r.limit], Next: cursor{last.Score, last.ID}.format(r.query)}
	}
	for i := range found.Hits {
		h := &found.Hits[i]
		h.Collection, h.Name = oneLine(h.Collection), oneLine(h.Name)
		if h.Excerpts, err = excerptsOf(ctx, tx, *h, p.wanted[h.Language]); err != nil {
			return page{}, err
		}
	}
	return found, nil
}

func (r request) arguments(p *plan) pgx.StrictNamedArgs {
	return pgx.StrictNamedArgs{
		"probes": p.probes, "conditions": p.conditions, "collections": r.collections.names(),
		"score": r.after.score, "id": r.after.id,
		"limit": min(r.limit, math.MaxInt-1) + 1, // one more tells whether a page follows
	}
}

// A cursor is the last hit of a page. It grants nothing.
type cursor struct{ score, id int64 }

// format adds a checksum of the query, since scores mean nothing under another.
func (c cursor) format(query string) string {
	return fmt.Sprintf("%x.%x.%x", c.score, c.id, crc32.ChecksumIEEE([]byte(query)))
}

func parseCursor(text, query string) (cursor, error) {
	c := cursor{score: math.MaxInt64}
	if text == "" {
		return c, nil
	}
	if _, err := fmt.Sscanf(text, "%x.%x.", &c.score, &c.id); err != nil || c.format(query) != text {
		return c, fmt.Errorf("%w: -cursor is not from a search for these words", errUsage)
	}
	return c, nil
}
