package main

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"github.com/jackc/pgx/v5"
)

var errNoFile = errors.New("no such file")

func removeCommand(flags *flag.FlagSet) action {
	var visible collections
	visible.define(flags)
	return func(ctx context.Context, a *app, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%w: give a file's id", errUsage)
		}
		ids, err := parseIDs(args)
		for _, id := range ids {
			if failure := a.remove(ctx, visible, id); failure != nil {
				err = errors.Join(err, fmt.Errorf("%d: %w", id, failure))
			}
		}
		return err
	}
}

// remove deletes a file, and its text by the foreign key. The object goes
// before the commit, so a crash leaves a row to remove again, not bytes that
// nobody knows of.
func (a *app) remove(ctx context.Context, visible collections, id int64) error {
	return pgx.BeginFunc(ctx, a.db, func(tx pgx.Tx) error {
		var key string
		err := tx.QueryRow(ctx, `DELETE FROM files f WHERE id = @id AND `+visibleSQL+` RETURNING object_key`,
			pgx.StrictNamedArgs{"collections": visible.names(), "id": id}).Scan(&key)
		if errors.Is(err, pgx.ErrNoRows) {
			return errNoFile
		} else if err != nil {
			return err
		}
		return a.objects.remove(key)
	})
}
