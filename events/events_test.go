package events_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/testbed"
)

func embed(t *testing.T) *events.Bus {
	bus, err := events.Embed(t.Context(), t.TempDir(), slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	t.Cleanup(bus.Close)
	return bus
}

func awaitBacklog(t *testing.T, bus *events.Bus, want events.Backlog) {
	testbed.Eventually(t, func() error {
		got, err := bus.Backlog(t.Context())
		if got != want {
			return fmt.Errorf("the backlog is %+v", got)
		}
		return err
	})
}

func TestAJobIsQueuedOnceAndLiveOnesPassTheBackfill(t *testing.T) {
	bus := embed(t)
	assets := []asset.Asset{{ID: "a"}, {ID: "b"}, {ID: "a", Generation: 2}, {ID: "new. *>", Live: true}}
	require.NoError(t, bus.PublishJobs(t.Context(), assets))
	require.NoError(t, bus.PublishJobs(t.Context(), assets))
	awaitBacklog(t, bus, events.Backlog{Jobs: 4})

	live := make(chan asset.Job, 4)
	testbed.Go(t, func(ctx context.Context) {
		bus.Jobs(events.Live).Consume(ctx, events.Pace{Workers: 1, Batch: 1}, func(_ context.Context, jobs []asset.Job) error {
			live <- jobs[0]
			return nil
		})
	})
	awaitBacklog(t, bus, events.Backlog{Jobs: 3})
	require.Equal(t, assets[3].Job(), <-live)
}

func TestAFailedBatchComesBack(t *testing.T) {
	bus := embed(t)
	for _, id := range []string{"a", "b", "c"} {
		require.NoError(t, bus.PublishResult(t.Context(), asset.Result{Job: asset.Job{ID: id}}))
	}
	var mu sync.Mutex
	var failed bool
	var handled []string
	testbed.Go(t, func(ctx context.Context) {
		bus.Results().Consume(ctx, events.Pace{Workers: 1, Batch: 10, Linger: 10 * time.Millisecond}, func(_ context.Context, batch []asset.Result) error {
			mu.Lock()
			defer mu.Unlock()
			if !failed {
				failed = true
				return errors.New("the store is down")
			}
			for _, result := range batch {
				handled = append(handled, result.Job.ID)
			}
			return nil
		})
	})
	awaitBacklog(t, bus, events.Backlog{})
	mu.Lock()
	defer mu.Unlock()
	require.ElementsMatch(t, []string{"a", "b", "c"}, handled)
}

func TestQuestions(t *testing.T) {
	desk := events.Desk{Bus: embed(t), Files: files.Folder(t.TempDir())}
	_, err := desk.Ask(t.Context(), events.Question{})
	require.ErrorIs(t, err, events.ErrNoSegmenter)

	holding := make(chan struct{})
	testbed.Go(t, func(ctx context.Context) {
		desk.Serve(ctx, 2, func(ctx context.Context, q events.Question) events.Answer {
			if q.Task == "hold" {
				holding <- struct{}{}
				<-ctx.Done()
			}
			return events.Answer{Pictures: []events.Picture{{Data: q.Image}}}
		})
	})
	large := bytes.Repeat([]byte("blob"), 1<<20)
	var answer *events.Answer
	testbed.Eventually(t, func() error {
		answer, err = desk.Ask(t.Context(), events.Question{Image: large})
		return err
	})
	require.True(t, bytes.Equal(large, answer.Pictures[0].Data), "both ways pass NATS's limit by reference")
	left, err := desk.Files.Older(t.Context(), files.Scratch, time.Now().Add(time.Hour))
	require.NoError(t, err)
	require.Empty(t, left)

	for range 2 {
		testbed.Go(t, func(ctx context.Context) {
			for ctx.Err() == nil {
				desk.Ask(ctx, events.Question{Task: "hold"})
			}
		})
		<-holding
	}
	_, err = desk.Ask(t.Context(), events.Question{})
	require.Equal(t, &events.RefusalError{Cause: events.Unavailable, Reason: "the segmenter is busy"}, err)
}
