package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/docread/docread"
)

// sniffBytes is as much as http.DetectContentType looks at.
const sniffBytes = 512

// An adder stores files with one set of options.
type adder struct {
	*app
	queue                           *river.Client[pgx.Tx]
	collection, language, mediaType string
	sync                            bool
}

func addCommand(flags *flag.FlagSet) action {
	var ad adder
	flags.StringVar(&ad.collection, "collection", "default", "`name` of the collection to add to")
	flags.StringVar(&ad.language, "language", "english", "`language` to stem in, as PostgreSQL names it")
	flags.StringVar(&ad.mediaType, "type", "", "declared media `type` (default: by each file's extension)")
	flags.BoolVar(&ad.sync, "sync", false, "skip files that the collection already has, with the same name and bytes")
	return func(ctx context.Context, a *app, paths []string) (err error) {
		if len(paths) == 0 {
			return fmt.Errorf("%w: name a file or a folder", errUsage)
		}
		ad.app = a
		if err := ad.registerLanguage(ctx); err != nil {
			return err
		}
		if ad.queue, err = river.NewClient(riverpgxv5.New(a.db), &river.Config{Logger: a.log}); err != nil {
			return err
		}
		if ad.sync {
			return a.locked(ctx, syncLock(ad.collection), func() error { return ad.addPaths(ctx, paths) })
		}
		return ad.addPaths(ctx, paths)
	}
}

func (ad *adder) registerLanguage(ctx context.Context) error {
	var known bool
	var names string
	err := ad.db.QueryRow(ctx, `
		SELECT bool_or(cfgname = $1), string_agg(cfgname, ', ' ORDER BY cfgname)
		FROM pg_ts_config WHERE cfgnamespace = 'pg_catalog'::regnamespace`, ad.language).Scan(&known, &names)
	if err != nil {
		return err
	}
	if !known {
		return fmt.Errorf("%w: -language is one of %s", errUsage, names)
	}
	_, err = ad.db.Exec(ctx, `INSERT INTO languages VALUES ($1) ON CONFLICT DO NOTHING`, ad.language)
	return err
}

func (ad *adder) addPaths(ctx context.Context, paths []string) (err error) {
	for _, path := range paths {
		err = errors.Join(err, ad.addPath(ctx, path))
		if ctx.Err() != nil {
			break
		}
	}
	return err
}

// addPath adds a file, or all that a folder holds but for hidden files. A file
// that fails does not stop the others.
func (ad *adder) addPath(ctx context.Context, path string) error {
	if info, err := os.Stat(path); err != nil {
		return err
	} else if !info.IsDir() {
		return ad.addFile(ctx, path, filepath.Base(path))
	}
	store, err := os.Stat(ad.objects.dir)
	if err != nil {
		return err
	}
	var failures error
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil:
			failures = errors.Join(failures, err)
		case entry.IsDir():
			if info, err := entry.Info(); hidden || err == nil && os.SameFile(info, store) {
				return fs.SkipDir
			}
		case entry.Type().IsRegular() && !hidden:
			failures = errors.Join(failures, ad.addFile(ctx, filepath.Join(path, name), name))
		}
		return ctx.Err()
	})
	return errors.Join(failures, err)
}

// addFile stores the object first: a crash may leave an object without a row,
// but never a row without its object or its job.
func (ad *adder) addFile(ctx context.Context, path, name string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	name = strings.ToValidUTF8(name, "\uFFFD")
	if ad.sync {
		if id, err := ad.findUnchanged(ctx, f, name); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		} else if id != 0 {
			ad.report(id, "unchanged", name)
			return nil
		}
	}
	src := bufio.NewReader(f)
	head, _ := src.Peek(sniffBytes) // a lasting error comes back in put
	mediaType := cmp.Or(ad.mediaType, guessType(name, head))
	key, size, err := ad.objects.put(src)
	if err != nil {
		return err
	}

	var id int64
	committing := false
	status := statusUnsupported
	err = pgx.BeginFunc(ctx, ad.db, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			INSERT INTO files (collection, name, media_type, size, object_key)
			VALUES ($1, $2, $3, $4, $5) RETURNING id`, ad.collection, name, mediaType, size, key).Scan(&id)
		if err != nil {
			return err
		}
		var jobID *int64
		if docread.MayHoldText(mediaType) {
			queued, err := ad.queue.InsertTx(ctx, tx, extractArgs{FileID: id}, nil)
			if err != nil {
				return err
			}
			status, jobID = statusPending, &queued.Job.ID
		}
		// A picture gets its row too, so that its name can be found.
		_, err = tx.Exec(ctx, `
			INSERT INTO file_text_extracts (file_id, status, job_id, language, name, indexed)
			VALUES ($1, $2, $3, $4, $5, true)`, id, status, jobID, ad.language, name)
		if err != nil {
			return err
		}
		err = document{ID: id, Language: ad.language, Name: name}.index(ctx, tx)
		committing = err == nil
		return err
	})
	if err != nil {
		if !committing { // a commit whose answer was lost may have happened
			err = errors.Join(err, ad.objects.remove(key))
		}
		return fmt.Errorf("%s: %w", path, err)
	}
	ad.report(id, status, name)
	return nil
}

func (ad *adder) report(id int64, status, name string) {
	fmt.Fprintf(ad.out, "%d\t%s\t%s\n", id, status, oneLine(name))
}

// guessType stands in for the type that an upload would declare.
func guessType(name string, head []byte) string {
	// Go claims charset=utf-8 for all text, which would stop docread's guess.
	mediaType, _, _ := strings.Cut(mime.TypeByExtension(filepath.Ext(name)), ";")
	sniffed := http.DetectContentType(head)
	if !docread.MayHoldText(mediaType) && (strings.HasPrefix(sniffed, "text/") || sniffed == "application/pdf") {
		return "" // the extension misleads, as ".ts" does for TypeScript
	}
	return mediaType
}
