// Package segmenter is the worker that turns photos into documents. The
// packages below it are the steps of the analysis.
package segmenter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

const (
	// jobsPerWorker lets one job of a lane fetch or store while another is analysed.
	jobsPerWorker      = 2
	questionsPerWorker = 8
)

var (
	errChanged = errors.New("the original has changed or gone")
	errAbsent  = errors.New("the original is not there")
)

// Segmenter is the role. Any number may run.
type Segmenter struct {
	Bus       *events.Bus
	Source    source.Source
	Files     files.Files
	Workers   int   // child processes; 0 for one a core
	MaxMemory int64 // resident bytes of one child; 0 for the default
	Log       *slog.Logger
	// Listening, unless nil, is closed once questions are heard.
	Listening chan<- struct{}
}

// worker is a running Segmenter.
type worker struct {
	Segmenter
	pool *isolate.Pool
}

// Run works until ctx ends. Each lane holds only a few jobs at a time, so a
// question or a new upload waits for those few, however long the backlog is.
func (s Segmenter) Run(ctx context.Context) error {
	workers := cmp.Or(s.Workers, runtime.GOMAXPROCS(0))
	pool, err := isolate.NewPool(isolate.Config{Workers: workers, MaxMemory: s.MaxMemory})
	if err != nil {
		return fmt.Errorf("start the decoders: %w", err)
	}
	defer pool.Close()
	w := worker{s, pool}

	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		return events.Desk{Bus: s.Bus, Files: s.Files, Listening: s.Listening}.Serve(ctx, workers*questionsPerWorker, w.answer)
	})
	for _, lane := range []events.Lane{events.Live, events.Backfill} {
		group.Go(func() error {
			s.Bus.Jobs(lane).Consume(ctx, events.Pace{Workers: workers * jobsPerWorker, Batch: 1},
				func(ctx context.Context, jobs []asset.Job) error { return w.do(ctx, jobs[0]) })
			return nil
		})
	}
	return group.Wait()
}

// open returns errChanged unless the bytes are the content's, and errAbsent for
// an object that a DAM named or sent and that is not there.
func (w worker) open(ctx context.Context, content asset.Content) (r io.ReadCloser, fingerprint string, err error) {
	object := source.Object{Fingerprint: content.Fingerprint}
	if content.Origin == asset.Uploaded {
		r, err = w.Files.Open(ctx, content.Key)
	} else {
		r, object, err = w.Source.Open(ctx, content.Key)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && content.Origin == asset.Watched:
		return nil, "", errChanged
	case errors.Is(err, fs.ErrNotExist):
		return nil, "", errAbsent
	case err == nil && content.Fingerprint != "" && object.Fingerprint != content.Fingerprint:
		return nil, "", errors.Join(errChanged, r.Close())
	}
	return r, object.Fingerprint, err
}

// verdict tells an error that is the file's own from one that will pass.
func verdict(err error) (_ *isolate.FileError, lasting bool) {
	if errors.Is(err, source.ErrUnreadable) {
		return &isolate.FileError{Reason: err.Error()}, true
	}
	return errors.AsType[*isolate.FileError](err)
}
