package segmenter

import (
	"context"
	"errors"
	"fmt"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

// do publishes a job's result. An error is passing, and leaves the asset pending.
func (w worker) do(ctx context.Context, job asset.Job) error {
	result, err := w.analyze(ctx, job)
	if fault, lasting := verdict(err); lasting {
		return w.refuse(ctx, job, fault)
	} else if errors.Is(err, errChanged) {
		return w.Bus.PublishHint(ctx, job.Content.Key)
	} else if err != nil {
		return fmt.Errorf("analyse %q: %w", job.ID, err)
	}
	err = w.Bus.PublishResult(ctx, result)
	if errors.Is(err, events.ErrTooLarge) {
		return w.refuse(ctx, job, &isolate.FileError{Reason: "its document is larger than the NATS server's max_payload"})
	}
	return err
}

func (w worker) analyze(ctx context.Context, job asset.Job) (asset.Result, error) {
	original, err := w.open(ctx, job.Content)
	if err != nil {
		return asset.Result{}, err
	}
	defer original.Close()
	analysis, err := w.pool.Analyze(ctx, original)
	if err != nil {
		return asset.Result{}, err
	}
	thumbnail := asset.File{Name: files.ThumbnailName(job.Token()), MediaType: analysis.ThumbnailType}
	return asset.Result{
		Job: job, State: asset.Indexed, Analysis: analysis.Document.Analysis,
		Document: analysis.Document, Thumbnail: thumbnail,
	}, w.Files.Put(ctx, thumbnail.Name, analysis.Thumbnail)
}

func (w worker) refuse(ctx context.Context, job asset.Job, fault *isolate.FileError) error {
	result := asset.Result{Job: job, State: asset.Skipped, Reason: fault.Reason, Analysis: blob.AnalysisVersion}
	if !fault.Skipped {
		result.State = asset.Failed
		w.Log.Warn("cannot read a photo", "asset", job.ID, "reason", fault.Reason)
	}
	return w.Bus.PublishResult(ctx, result)
}
