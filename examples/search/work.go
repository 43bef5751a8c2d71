package main

import (
	"context"
	"flag"
	"fmt"
	"math"
	"runtime"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver/riverpgxv5"

	"github.com/docread/docread"
	"github.com/docread/docread/ocr"
	"github.com/docread/docread/pdf"
	"github.com/docread/docread/pdf/pdfium"
)

const (
	defaultMaxText = 2 << 20
	defaultBatch   = 500
	writeTime      = time.Minute      // what a job may take beyond its reading, for each defaultMaxText of text
	rescueMargin   = 30 * time.Second // after which a job past its timeout counts as a dead worker's
	stopGrace      = 10 * time.Second // for running jobs, at an interrupt
	fetchCooldown  = 10 * time.Millisecond
	drainPoll      = 200 * time.Millisecond

	// ocrQueue holds the jobs that only a worker with -ocr takes.
	ocrQueue = "ocr"
)

type workOptions struct {
	limits         docread.Limits
	engine         docread.OCR // nil without -ocr
	workers, batch int
	sweepEvery     time.Duration
	drain          bool
}

func workCommand(flags *flag.FlagSet) action {
	var o workOptions
	defaults := docread.Limits{}.WithDefaults()
	flags.IntVar(&o.workers, "workers", runtime.GOMAXPROCS(0), "`number` of files read at once")
	flags.Int64Var(&o.limits.MaxInputBytes, "max-input", defaults.MaxInputBytes, "`bytes` of the largest file read")
	flags.IntVar(&o.limits.MaxTextBytes, "max-text", defaultMaxText, "`bytes` of text kept of one file")
	flags.IntVar(&o.limits.MaxArchiveEntries, "max-entries", defaults.MaxArchiveEntries, "`number` of entries in the archives of one file")
	flags.Int64Var(&o.limits.MaxUncompressedBytes, "max-uncompressed", defaults.MaxUncompressedBytes, "`bytes` unpacked of one file")
	flags.IntVar(&o.limits.MaxDepth, "max-depth", defaults.MaxDepth, "`levels` of attachments and archives within a file")
	flags.Int64Var(&o.limits.MaxMemoryBytes, "max-memory", defaults.MaxMemoryBytes, "`bytes` held to read one file")
	flags.DurationVar(&o.limits.Timeout, "timeout", defaults.Timeout, "time to read one file")
	flags.DurationVar(&o.sweepEvery, "sweep", 15*time.Minute, "time between looks for files to read again")
	flags.IntVar(&o.batch, "batch", defaultBatch, "`number` of files that a sweep fetches at once")
	languages := flags.String("ocr", "", "read scans and pictures in these `languages`, such as eng+deu")
	models := flags.String("tessdata", "", "`folder` of the OCR models (default: $TESSDATA_PREFIX, or where packages put them)")
	flags.BoolVar(&o.drain, "drain", false, "exit once no file is pending")
	return func(ctx context.Context, a *app, args []string) error {
		if len(args) > 0 {
			return fmt.Errorf("%w: work takes no arguments", errUsage)
		}
		// WithDefaults replaces just the limits that are not above zero.
		if o.workers <= 0 || o.batch <= 0 || o.sweepEvery <= 0 || o.limits != o.limits.WithDefaults() {
			return fmt.Errorf("%w: numbers and times must be above zero", errUsage)
		}
		if *languages != "" {
			engine, err := ocr.Load(*languages, *models)
			if err != nil {
				return err
			}
			o.engine = engine
		}
		return a.work(ctx, o)
	}
}

// work runs jobs until ctx ends or, with o.drain, until none is left.
func (a *app) work(ctx context.Context, o workOptions) error {
	fallback := pdfium.New(pdfium.Config{})
	defer fallback.Close()
	reader := newReader(pdf.New(fallback), o.limits, o.engine)
	queue, err := a.newQueue(reader, o.workers)
	if err != nil {
		return err
	}
	sweep := &sweeper{app: a, reader: reader, queue: queue, batchSize: o.batch}
	if o.drain { // the first of the repeated sweeps might come too late
		if err := sweep.sweep(ctx); err != nil {
			return err
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if err := queue.Start(ctx); err != nil {
		return err
	}
	var sweeping sync.WaitGroup
	sweeping.Go(func() { sweep.repeat(ctx, o.sweepEvery) })
	if o.drain {
		err = a.awaitDrained(ctx, reader.ocr)
		stop()
	}
	<-queue.Stopped()
	sweeping.Wait()
	return err
}

func (a *app) newQueue(r reader, atOnce int) (*river.Client[pgx.Tx], error) {
	workers := river.NewWorkers()
	river.AddWorker(workers, newExtractor(a, r, atOnce))
	queues := map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: atOnce}}
	const mostText = math.MaxInt32 // a column holds less
	timeout := r.limits.Timeout + writeTime*time.Duration(max(min(r.limits.MaxTextBytes, mostText)/defaultMaxText, 1))
	if r.ocr {
		queues[ocrQueue] = river.QueueConfig{MaxWorkers: atOnce}
		timeout += r.limits.Timeout // a job may wait for one of the other queue
	}
	return river.NewClient(riverpgxv5.New(a.db), &river.Config{
		Logger:               a.log,
		Workers:              workers,
		Queues:               queues,
		FetchCooldown:        fetchCooldown,
		JobTimeout:           timeout,
		RescueStuckJobsAfter: timeout + rescueMargin,
		SoftStopTimeout:      stopGrace,
	})
}

// awaitDrained waits until no file is pending that this worker could read.
func (a *app) awaitDrained(ctx context.Context, withOCR bool) error {
	for {
		var busy bool
		err := a.db.QueryRow(ctx, `
			SELECT EXISTS (SELECT FROM file_text_extracts e LEFT JOIN river_job j ON j.id = e.job_id
				WHERE e.status = 'pending' AND ($1 OR j.queue IS DISTINCT FROM $2))`, withOCR, ocrQueue).Scan(&busy)
		if err != nil || !busy {
			return err
		}
		time.Sleep(drainPoll)
	}
}
