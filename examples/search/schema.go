package main

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"log/slog"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"
	"github.com/riverqueue/river/rivermigrate"
)

// migrationLock is the advisory lock under which the schema changes.
const migrationLock = 0x646f6372

//go:embed migrations/*.sql
var migrations embed.FS

// connect opens the database and brings it up to date, one process at a time.
func (a *app) connect(ctx context.Context, url string) error {
	if url == "" {
		return fmt.Errorf(`%w: set -db or SEARCH_DB ("go run ./cmd/scratchpg" starts a database to try)`, errUsage)
	}
	db, err := pgxpool.New(ctx, url)
	if err != nil {
		return err
	}
	a.db = db
	err = a.locked(ctx, migrationLock, func() error {
		if err := migrate(ctx, db); err != nil {
			return err
		}
		return a.indexStored(ctx)
	})
	if err != nil {
		db.Close()
	}
	return err
}

// locked runs do under an advisory lock, which a killed process gives up.
func (a *app) locked(ctx context.Context, key int64, do func() error) error {
	conn, err := pgx.ConnectConfig(ctx, a.db.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer conn.Close(context.WithoutCancel(ctx)) // and with it the lock
	if _, err := conn.Exec(ctx, `SELECT pg_advisory_lock($1)`, key); err != nil {
		return err
	}
	return do()
}

// migrate applies River's migrations and ours. It changes nothing in a
// database that a later release has migrated.
func migrate(ctx context.Context, db *pgxpool.Pool) error {
	scripts, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	ours, err := goose.NewProvider(goose.DialectPostgres, stdlib.OpenDBFromPool(db), scripts)
	if err != nil {
		return err
	}
	defer ours.Close()
	current, known, err := ours.GetVersions(ctx)
	if err != nil {
		return err
	}
	if current > known {
		return fmt.Errorf("the database is at version %d, newer than this program's %d: upgrade the program", current, known)
	}

	queue, err := rivermigrate.New(riverpgxv5.New(db), &rivermigrate.Config{Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	if _, err := queue.ExistingVersions(ctx); err != nil {
		return fmt.Errorf("the job queue's tables are unreadable or newer than this program: %w", err)
	}
	if _, err := queue.Migrate(ctx, rivermigrate.DirectionUp, nil); err != nil {
		return err
	}
	_, err = ours.Up(ctx)
	return err
}
