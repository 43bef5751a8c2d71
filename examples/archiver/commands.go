package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/pocketbase/dbx"
)

func intervalFlag(flags *flag.FlagSet) *time.Duration {
	return flags.Duration("interval", 2*time.Second, "time between polls, for which an object must hold still")
}

func (a *app) runCommand(flags *flag.FlagSet) action {
	watch := flags.Bool("watch", false, "keep polling until interrupted")
	interval := intervalFlag(flags)
	a.ocr.register(flags)
	return func(ctx context.Context, args []string) error {
		if len(args) > 0 || *interval <= 0 {
			return fmt.Errorf("%w: run takes no arguments, and an -interval above zero", errUsage)
		}
		return a.withArchive(ctx, func(ar *archive) error {
			return (&poller{archive: ar, interval: *interval}).run(ctx, *watch)
		})
	}
}

func (a *app) validateCommand(*flag.FlagSet) action {
	return func(_ context.Context, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("%w: name the file with -config", errUsage)
		}
		if _, err := loadConfig(a.configFile); err != nil {
			return err
		}
		fmt.Fprintln(a.stdout, a.configFile, "is valid")
		return nil
	}
}

func (a *app) listCommand(flags *flag.FlagSet) action {
	pending := flags.Bool("pending", false, "list only the documents in pending/")
	only := flags.String("status", "", "list only the documents of this `status`: pending, processed or validated")
	return func(ctx context.Context, ids []string) error {
		if *pending && *only == "" {
			*only = string(statusPending)
		}
		if *only != "" && !slices.Contains(statuses, status(*only)) || *pending && status(*only) != statusPending {
			return fmt.Errorf("%w: give either -pending or a -status of pending, processed or validated", errUsage)
		}
		return a.withCatalog(ctx, func(c *catalog) (err error) {
			table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
			if len(ids) == 0 {
				err = listDocuments(ctx, table, c, status(*only))
			}
			for _, id := range ids {
				err = errors.Join(err, showDocument(ctx, table, c, id))
			}
			return errors.Join(err, table.Flush())
		})
	}
}

func listDocuments(ctx context.Context, out io.Writer, c *catalog, only status) error {
	condition := dbx.HashExp{}
	if only != "" {
		condition["status"] = string(only)
	}
	return c.each(ctx, condition, func(d *document) {
		fmt.Fprintln(out, strings.TrimSpace(fmt.Sprintf("%d\t%s\t%s\t%s", d.id, d.state(), d.key, d.reason)))
	})
}

func showDocument(ctx context.Context, out io.Writer, c *catalog, arg string) error {
	id, err := parseID(arg)
	if err != nil {
		return err
	}
	d, err := c.document(ctx, id)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, d.id, d.state(), d.key)
	for _, row := range [][2]string{
		{"reason", d.reason}, {"fields", d.fields.String()}, {"original", d.originalName},
		{"sha256", d.sha256}, {"extractor", d.extractor}, {"note", d.note}, {"status", string(d.status)},
	} {
		if row[1] != "" {
			fmt.Fprintf(out, "  %s\t%s\n", row[0], oneLine(row[1]))
		}
	}
	events, err := c.history(ctx, id)
	for _, e := range events {
		fmt.Fprintf(out, "  %s\t%s %s\n", e.at.Format(time.RFC3339), e.word(), oneLine(e.detail))
	}
	return err
}

func (a *app) searchCommand(flags *flag.FlagSet) action {
	limit := flags.Int("limit", 10, "`number` of documents to show")
	return func(ctx context.Context, terms []string) error {
		if len(terms) == 0 || *limit <= 0 {
			return fmt.Errorf("%w: give words to search for, and a -limit above zero", errUsage)
		}
		return a.withCatalog(ctx, func(c *catalog) error {
			hits, _, err := c.find(ctx, filter{terms: terms, limit: *limit})
			for _, h := range hits {
				fmt.Fprintf(a.stdout, "%d\t%s\n", h.id, h.key)
				if len(h.excerpt) > 0 {
					fmt.Fprintf(a.stdout, "\t%s\n", oneLine(starred(h.excerpt)))
				}
			}
			return err
		})
	}
}

// starred puts the matches of an excerpt between two stars.
func starred(excerpt []segment) string {
	var out strings.Builder
	for _, s := range excerpt {
		if s.match {
			s.text = "**" + s.text + "**"
		}
		out.WriteString(s.text)
	}
	return out.String()
}

func (a *app) correctCommand(*flag.FlagSet) action {
	return func(ctx context.Context, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("%w: give a document's id, then FIELD=VALUE", errUsage)
		}
		id, err := parseID(args[0])
		if err != nil {
			return err
		}
		changes := values{}
		for _, arg := range args[1:] {
			name, value, ok := strings.Cut(arg, "=")
			if !ok || strings.HasPrefix(name, "-") {
				return fmt.Errorf("%w: %q is not FIELD=VALUE (flags come before the id)", errUsage, arg)
			}
			changes[name] = value
		}
		return a.changeArchive(ctx, func(ctx context.Context, ar *archive) error {
			d, err := ar.correct(ctx, id, changes)
			if _, refused := errors.AsType[refusal](err); refused {
				return fmt.Errorf("nothing changed: %w", err)
			} else if err != nil {
				return err
			}
			fmt.Fprintln(a.stdout, d.key)
			return nil
		})
	}
}

func (a *app) approveCommand(*flag.FlagSet) action {
	return func(ctx context.Context, args []string) (err error) {
		if len(args) == 0 {
			return fmt.Errorf("%w: give a document's id", errUsage)
		}
		ids := make([]int64, len(args))
		for i, arg := range args {
			if ids[i], err = parseID(arg); err != nil {
				return err
			}
		}
		return a.changeArchive(ctx, func(ctx context.Context, ar *archive) (err error) {
			for _, id := range ids {
				err = errors.Join(err, ar.approve(ctx, id))
			}
			return err
		})
	}
}

func parseID(arg string) (int64, error) {
	id, err := strconv.ParseInt(arg, 10, 64)
	if err != nil {
		return 0, fmt.Errorf("%w: %q is not a document's id", errUsage, arg)
	}
	return id, nil
}
