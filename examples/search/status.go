package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/jackc/pgx/v5"
)

func statusCommand(flags *flag.FlagSet) action {
	var visible collections
	visible.define(flags)
	list := flags.Bool("list", false, "describe every file")
	return func(ctx context.Context, a *app, args []string) error {
		ids, err := parseIDs(args)
		if err != nil {
			return err
		}
		table := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
		if *list || len(ids) > 0 {
			err = a.describe(ctx, table, visible, ids)
		} else {
			err = a.count(ctx, table, visible)
		}
		return errors.Join(err, table.Flush())
	}
}

func (a *app) count(ctx context.Context, table *tabwriter.Writer, visible collections) error {
	rows, _ := a.db.Query(ctx, `
		SELECT e.status, e.code, count(*), count(*) FILTER (WHERE e.truncated)
		FROM files f JOIN file_text_extracts e ON e.file_id = f.id
		WHERE `+visibleSQL+`
		GROUP BY 1, 2 ORDER BY 1, 2`, pgx.StrictNamedArgs{"collections": visible.names()})
	fmt.Fprintln(table, "STATUS\tCODE\tFILES\tTRUNCATED")
	var status, code string
	var files, truncated int64
	_, err := pgx.ForEachRow(rows, []any{&status, &code, &files, &truncated}, func() error {
		_, err := fmt.Fprintf(table, "%s\t%s\t%d\t%d\n", status, code, files, truncated)
		return err
	})
	return err
}

type description struct {
	ID                      int64
	Collection, Name, Key   string
	Status, Code, Extractor string
	Truncated               bool
	ExtractedAt             *time.Time
}

// describe lists the files with these ids, or all if there are none.
func (a *app) describe(ctx context.Context, table *tabwriter.Writer, visible collections, ids []int64) error {
	rows, _ := a.db.Query(ctx, `
		SELECT f.id, f.collection, f.name, f.object_key, e.status, e.code, e.extractor, e.truncated, e.extracted_at
		FROM files f JOIN file_text_extracts e ON e.file_id = f.id
		WHERE `+visibleSQL+` AND (cardinality(@ids::bigint[]) = 0 OR f.id = ANY (@ids))
		ORDER BY f.id`, pgx.StrictNamedArgs{"collections": visible.names(), "ids": ids})
	files, err := pgx.CollectRows(rows, pgx.RowToStructByPos[description])
	if err != nil {
		return err
	}
	fmt.Fprintln(table, "ID\tCOLLECTION\tNAME\tSTATUS\tCODE\tTRUNCATED\tEXTRACTOR\tREAD\tOBJECT")
	for _, f := range files {
		read := ""
		if f.ExtractedAt != nil {
			read = f.ExtractedAt.Format(time.RFC3339)
		}
		fmt.Fprintf(table, "%d\t%s\t%s\t%s\t%s\t%t\t%s\t%s\t%s\n", f.ID, oneLine(f.Collection), oneLine(f.Name),
			f.Status, f.Code, f.Truncated, f.Extractor, read, a.objects.path(f.Key))
	}
	for _, id := range ids {
		if !slices.ContainsFunc(files, func(f description) bool { return f.ID == id }) {
			err = errors.Join(err, fmt.Errorf("%d: %w", id, errNoFile))
		}
	}
	return err
}
