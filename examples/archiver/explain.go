package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
)

func (a *app) explainCommand(flags *flag.FlagSet) action {
	showText := flags.Bool("text", false, "also print firstPageText")
	a.ocr.register(flags)
	return func(ctx context.Context, files []string) error {
		if len(files) == 0 {
			return fmt.Errorf("%w: name a PDF or a document's id", errUsage)
		}
		c, err := a.openClassifier()
		if err != nil {
			return err
		}
		defer c.Close()
		for _, name := range files {
			err = errors.Join(err, a.explain(ctx, c, name, *showText))
		}
		return err
	}
}

// judge classifies the file of that name or else the document of that id.
func (a *app) judge(ctx context.Context, c *classifier, name string) (v verdict, err error) {
	if id, err := parseID(name); err == nil && !isFile(name) {
		if err := a.checkDatabase(); err != nil {
			return v, err
		}
		err := a.withStorage(ctx, c, func(ar *archive) (err error) {
			v, err = ar.dryRun(ctx, id)
			return err
		})
		return v, err
	}
	f, err := os.Open(name)
	if err != nil {
		return v, err
	}
	defer f.Close()
	body, err := io.ReadAll(io.LimitReader(f, readLimits.MaxInputBytes+1))
	if err != nil {
		return v, err
	}
	return c.skim(ctx, body)
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && !info.IsDir()
}

func (a *app) explain(ctx context.Context, c *classifier, name string, showText bool) error {
	v, err := a.judge(ctx, c, name)
	if err != nil {
		return err
	}
	fmt.Fprintln(a.stdout, oneLine(name))
	if showText {
		for line := range strings.Lines(v.page) {
			fmt.Fprintln(a.stdout, "  |", strings.TrimSuffix(line, "\n"))
		}
	}
	for _, s := range v.trace {
		for _, line := range s.lines() {
			fmt.Fprintln(a.stdout, " ", line)
		}
	}
	if len(v.values) > 0 {
		fmt.Fprintln(a.stdout, "  fields:", v.values)
	}
	if v.reason != "" {
		fmt.Fprintln(a.stdout, "  pending:", v.reason)
	} else {
		fmt.Fprintln(a.stdout, "  filed as:", v.key)
	}
	return nil
}
