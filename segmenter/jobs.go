package segmenter

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

// patience is how long an object that a DAM named may take to arrive. After that
// its asset fails, until a notification or a scan finds the object.
const patience = 3 * time.Minute

// do publishes a job's result. An error is passing, and leaves the asset pending.
func (w worker) do(ctx context.Context, job asset.Job) error {
	result := asset.Result{Job: job, Analysis: blob.AnalysisVersion}
	err := w.analyze(ctx, &result)
	switch fault, lasting := verdict(err); {
	case lasting:
		return w.refuse(ctx, result, fault)
	case errors.Is(err, errChanged):
		return w.Bus.PublishHint(ctx, events.Hint{Keys: []string{job.Content.Key}})
	case errors.Is(err, errAbsent) && time.Since(time.Unix(job.Asked, 0)) < patience:
		return events.ErrLater
	case errors.Is(err, errAbsent):
		return w.refuse(ctx, result, &isolate.FileError{Reason: "there is no object with its key"})
	case err != nil:
		return fmt.Errorf("analyse %q: %w", job.ID, err)
	}
	err = w.Bus.PublishResult(ctx, result)
	if errors.Is(err, events.ErrTooLarge) {
		return w.refuse(ctx, result, &isolate.FileError{Reason: "its document is larger than the NATS server's max_payload"})
	}
	return err
}

func (w worker) analyze(ctx context.Context, result *asset.Result) error {
	original, fingerprint, err := w.open(ctx, result.Job.Content)
	if result.Fingerprint = fingerprint; err != nil {
		return err
	}
	defer original.Close()
	analysis, err := w.pool.Analyze(ctx, original)
	if err != nil {
		return err
	}
	result.State, result.Document = asset.Indexed, analysis.Document
	result.Thumbnail = asset.File{Name: files.ThumbnailName(result.Job.Token()), MediaType: analysis.ThumbnailType}
	return w.Files.Put(ctx, result.Thumbnail.Name, analysis.Thumbnail)
}

func (w worker) refuse(ctx context.Context, result asset.Result, fault *isolate.FileError) error {
	result.State, result.Reason, result.Document = asset.Skipped, fault.Reason, nil
	if !fault.Skipped {
		result.State = asset.Failed
	}
	return w.Bus.PublishResult(ctx, result)
}
