// Archiver files PDFs by what their first page says. It takes them from an
// inbox, names them by rules and templates, and keeps a searchable record.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
)

const usage = `Usage: archiver COMMAND [flags] [arguments]

  serve                          keep filing, and serve the dashboard for review
  run                            file what is in the inbox; -watch keeps polling
  explain   FILE|ID...           show what every rule makes of a PDF; changes nothing
  list      [ID...]              list the documents, or show some with their history
  search    WORDS...             find documents
  correct   ID FIELD=VALUE...    set fields and file a document again; validates it
  approve   ID...                validate documents that the rules have filed
  password                       give the dashboard's account a new password
  validate                       check the config

"archiver COMMAND -h" lists a command's flags.
`

// errUsage marks a mistake on the command line.
var errUsage = errors.New("wrong usage")

// An app is what the commands share.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	openStore      func(location string) (store, error)
	ocr            ocrFlags

	configFile, database, location string // the flags of every command
}

// An action is a command whose flags have been parsed.
type action func(ctx context.Context, args []string) error

var commands = map[string]func(*app, *flag.FlagSet) action{
	"serve":    (*app).serveCommand,
	"approve":  (*app).approveCommand,
	"password": (*app).passwordCommand,
	"run":      (*app).runCommand,
	"explain":  (*app).explainCommand,
	"list":     (*app).listCommand,
	"search":   (*app).searchCommand,
	"correct":  (*app).correctCommand,
	"validate": (*app).validateCommand,
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	a := &app{stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, openStore: openStore, ocr: ocrFlags{load: loadOCR}}
	os.Exit(a.main(ctx, os.Args[1:]))
}

// main returns the exit status: 0 done, 1 failed, 2 wrong usage.
func (a *app) main(ctx context.Context, args []string) int {
	a.stdout, a.stderr = terminal{a.stdout}, terminal{a.stderr}
	if len(args) == 0 || commands[args[0]] == nil {
		fmt.Fprint(a.stderr, usage)
		return 2
	}
	flags := flag.NewFlagSet("archiver "+args[0], flag.ContinueOnError)
	flags.SetOutput(a.stderr)
	flags.StringVar(&a.configFile, "config", "config.jsonc", "`file` of fields, rules and templates")
	flags.StringVar(&a.database, "db", "archive.db", "SQLite `file` of the records")
	flags.StringVar(&a.location, "store", "archive", "`folder` or s3://BUCKET/PREFIX with inbox/, pending/ and files/")
	act := commands[args[0]](a, flags)
	if err := flags.Parse(args[1:]); errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}
	err := act(ctx, flags.Args())
	if err == nil {
		return 0
	}
	fmt.Fprintln(a.stderr, err)
	if errors.Is(err, errUsage) {
		return 2
	}
	return 1
}

// withArchive opens all that a command needs to change the archive. The config
// comes first, so that an invalid one touches nothing.
func (a *app) withArchive(ctx context.Context, do func(*archive) error) error {
	reader, err := a.openClassifier()
	if err != nil {
		return err
	}
	defer reader.Close()
	return a.withStorage(ctx, reader, do)
}

func (a *app) withStorage(ctx context.Context, reader *classifier, do func(*archive) error) error {
	objects, err := a.openStore(a.location)
	if err != nil {
		return err
	}
	defer objects.Close()
	records, err := openCatalog(ctx, a.database)
	if err != nil {
		return err
	}
	defer records.Close()
	return do(&archive{
		classifier: reader,
		catalog:    records,
		store:      objects,
		log:        slog.New(slog.NewTextHandler(a.stderr, nil)),
		timeouts:   map[string]int{},
	})
}

// changeArchive runs do with the lock on an archive that exists.
func (a *app) changeArchive(ctx context.Context, do func(context.Context, *archive) error) error {
	if err := a.checkDatabase(); err != nil {
		return err
	}
	return a.withArchive(ctx, func(ar *archive) error {
		return ar.exclusively(ctx, func(ctx context.Context) error { return do(ctx, ar) })
	})
}

// checkDatabase keeps a mistyped -db from starting an empty archive.
func (a *app) checkDatabase() error {
	if _, err := os.Stat(a.database); err != nil {
		return fmt.Errorf(`no archive yet ("archiver run" makes one): %w`, err)
	}
	return nil
}

func (a *app) withCatalog(ctx context.Context, do func(*catalog) error) error {
	if err := a.checkDatabase(); err != nil {
		return err
	}
	records, err := openCatalog(ctx, a.database)
	if err != nil {
		return err
	}
	defer records.Close()
	return do(records)
}
