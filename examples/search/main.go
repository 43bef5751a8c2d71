// Search finds files by the words inside them. PostgreSQL holds the index and
// the job queue, so any number of workers on any number of machines share the
// reading.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strconv"
	"syscall"

	"github.com/jackc/pgx/v5/pgxpool"
)

const usage = `Usage: search COMMAND [flags] [arguments]

  add     FILE_OR_FOLDER...  store files and queue them for reading
  work                       read queued files
  search  WORDS...           find files
  status  [ID...]            count files by status, or describe some
  rm      ID...              delete files and their text

"search COMMAND -h" lists a command's flags.
`

// errUsage marks a mistake on the command line.
var errUsage = errors.New("wrong usage")

// An app is what the commands share.
type app struct {
	db      *pgxpool.Pool
	objects objectStore
	out     output
	log     *slog.Logger
}

// An action is a command whose flags have been parsed.
type action func(ctx context.Context, a *app, args []string) error

var commands = map[string]struct {
	define     func(*flag.FlagSet) action
	needsStore bool
}{
	"add":    {addCommand, true},
	"work":   {workCommand, true},
	"search": {searchCommand, false},
	"status": {statusCommand, false},
	"rm":     {removeCommand, true},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// run returns the exit status: 0 done, 1 failed, 2 wrong usage.
func run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	stderr = output{stderr}
	if len(args) == 0 || commands[args[0]].define == nil {
		fmt.Fprint(stderr, usage)
		return 2
	}
	command := commands[args[0]]
	flags := flag.NewFlagSet("search "+args[0], flag.ContinueOnError)
	flags.SetOutput(stderr)
	url := flags.String("db", "", "PostgreSQL `URL` (default $SEARCH_DB)")
	folder := flags.String("store", "", "`folder` of the stored files (default $SEARCH_STORE)")
	act := command.define(flags)
	if err := flags.Parse(args[1:]); errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		return 2
	}

	a := &app{out: output{stdout}, log: slog.New(slog.NewTextHandler(stderr, nil))}
	err := a.connect(ctx, cmp.Or(*url, os.Getenv("SEARCH_DB")))
	if err == nil {
		defer a.db.Close()
		a.objects, err = openObjects(ctx, a.db, cmp.Or(*folder, os.Getenv("SEARCH_STORE")), command.needsStore)
	}
	if err == nil {
		err = act(ctx, a, flags.Args())
	}
	if err == nil {
		return 0
	}
	fmt.Fprintf(stderr, "%s: %s\n", flags.Name(), errorLines(err))
	if errors.Is(err, errUsage) {
		return 2
	}
	return 1
}

func parseIDs(args []string) ([]int64, error) {
	ids := make([]int64, len(args))
	for i, arg := range args {
		id, err := strconv.ParseInt(arg, 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%w: %q is not a file's id", errUsage, arg)
		}
		ids[i] = id
	}
	return ids, nil
}
