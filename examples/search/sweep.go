package main

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/riverqueue/river"

	"github.com/docread/docread"
)

// A sweeper queues files to be read again. Each worker has its own, since only
// one with -ocr can tell that a scan would now have text.
type sweeper struct {
	*app
	reader    reader
	queue     *river.Client[pgx.Tx]
	batchSize int
}

// A snapshot is a file's state as a sweep saw it.
type snapshot struct {
	ID, Size                   int64
	ObjectKey                  string
	DeclaredType, DetectedType string
	Status, Code, Extractor    string
	JobID                      *int64
	JobAlive                   bool
	Reading                    *reading // nil if version 1 read it, or nothing has
}

// repeat sweeps at every interval until ctx ends. A sweep that fails is not
// retried: the next one is.
func (s *sweeper) repeat(ctx context.Context, interval time.Duration) {
	for {
		if err := s.sweep(ctx); err != nil && ctx.Err() == nil {
			s.log.Error("the sweep failed", "error", err)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(interval):
		}
	}
}

func (s *sweeper) sweep(ctx context.Context) error {
	for after := int64(0); ; {
		batch, err := s.batch(ctx, after)
		if err != nil || len(batch) == 0 {
			return err
		}
		for _, file := range batch {
			if reason := s.reasonToRead(file); reason != "" {
				if err := s.requeue(ctx, file, reason); err != nil {
					return err
				}
			}
			after = file.ID
		}
	}
}

func (s *sweeper) batch(ctx context.Context, after int64) ([]snapshot, error) {
	rows, _ := s.db.Query(ctx, `
		SELECT f.id, f.size, f.object_key, f.media_type, e.media_type, e.status, e.code, e.extractor, e.job_id,
			EXISTS (SELECT FROM river_job j WHERE j.id = e.job_id AND j.finalized_at IS NULL), e.reading
		FROM files f JOIN file_text_extracts e ON e.file_id = f.id
		WHERE f.id > $1 AND e.file_id > $1 ORDER BY f.id LIMIT $2`, after, s.batchSize)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[snapshot])
}

// reasonToRead is empty if another reading would give the same row, or a worse one.
func (s *sweeper) reasonToRead(file snapshot) string {
	if file.Status == statusPending {
		return reasonIf(!file.JobAlive, "job lost")
	}
	reason := s.whatChanged(file)
	if reason == "" || file.readWithOCR() && !s.reader.ocr || file.Size > s.reader.limits.MaxInputBytes {
		return ""
	}
	return reasonIf(s.objects.exists(file.ObjectKey), reason)
}

func (s *sweeper) whatChanged(file snapshot) string {
	switch {
	case file.JobID == nil: // add skipped it
		return reasonIf(docread.MayHoldText(file.DeclaredType) || s.reader.recognises(file.DeclaredType), "type now supported")
	case file.Code == errObjectMissing.Error():
		return "object is back"
	case file.Code == string(docread.CodeInputTooLarge):
		return "fits now"
	case file.Reading == nil:
		return "read by version 1"
	case s.reader.differs(file.DetectedType, file.Extractor):
		return "extractor changed"
	}
	return s.reader.improves(*file.Reading)
}

func (file snapshot) readWithOCR() bool { return file.Reading != nil && file.Reading.OCR }

// queueFor keeps from workers without -ocr what they would read worse.
func (s *sweeper) queueFor(file snapshot) string {
	if s.reader.ocr || file.readWithOCR() {
		return ocrQueue
	}
	return river.QueueDefault
}

func reasonIf(condition bool, reason string) string {
	if condition {
		return reason
	}
	return ""
}

var errRowChanged = errors.New("the row changed")

// requeue sets a row back to pending and queues its job, or does neither if the
// row is no longer as the sweep saw it: a reading changes the status, another
// sweep the job. The old text stays findable until the job replaces it.
func (s *sweeper) requeue(ctx context.Context, file snapshot, reason string) error {
	err := pgx.BeginFunc(ctx, s.db, func(tx pgx.Tx) error {
		queued, err := s.queue.InsertTx(ctx, tx, extractArgs{FileID: file.ID}, &river.InsertOpts{Queue: s.queueFor(file)})
		if err != nil {
			return err
		}
		tag, err := tx.Exec(ctx, `
			UPDATE file_text_extracts SET status = 'pending', job_id = $4
			WHERE file_id = $1 AND status = $2 AND job_id IS NOT DISTINCT FROM $3`,
			file.ID, file.Status, file.JobID, queued.Job.ID)
		if err == nil && tag.RowsAffected() == 0 {
			return errRowChanged
		}
		return err
	})
	if errors.Is(err, errRowChanged) {
		return nil
	}
	if err == nil {
		s.log.Info("queued again", "file", file.ID, "reason", reason)
	}
	return err
}
