package ingest

import (
	"context"
	"log/slog"
	"time"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
)

const (
	// queueTimeout keeps an outage of NATS from holding up a write that is durable already.
	queueTimeout = time.Second
	// overwriteWindow is how long a key that was pushed again is looked at. A
	// DAM's hook may fire before the object that it speaks of has been replaced.
	overwriteWindow = 30 * time.Second
)

// Writer is the one way that assets are added, changed and removed. The API's
// writes go through it in the API's own process.
type Writer struct {
	Bus   *events.Bus
	Store *store.Store
	Log   *slog.Logger
}

// Apply returns once the changes are durable.
func (w Writer) Apply(ctx context.Context, wants ...store.Want) ([]store.Outcome, error) {
	outcomes, err := w.Store.Want(ctx, wants...)
	w.queueIf(ctx, outcomes, func(a asset.Asset) bool { return a.Live })
	return outcomes, err
}

// queueIf publishes the urgent jobs. The rest, and these if NATS is down, are the feeder's.
func (w Writer) queueIf(ctx context.Context, outcomes []store.Outcome, urgent func(asset.Asset) bool) {
	var assets []asset.Asset
	for _, outcome := range outcomes {
		if outcome.Effect == store.Queued && urgent(outcome.Asset) {
			assets = append(assets, outcome.Asset)
		}
	}
	w.queue(ctx, func(ctx context.Context) error { return w.Bus.PublishJobs(ctx, assets) })
}

// Push is Apply for a DAM's writes. A key that it names again may hold other
// bytes now, so ingest is asked to look.
func (w Writer) Push(ctx context.Context, wants ...store.Want) ([]store.Outcome, error) {
	outcomes, err := w.Apply(ctx, wants...)
	var hint events.Hint
	for i, outcome := range outcomes {
		named := wants[i].Content != nil && wants[i].Content.Origin == asset.Pushed
		if !named || outcome.Effect != store.Updated && outcome.Effect != store.Unchanged || outcome.Asset.Content.Fingerprint == "" && !wants[i].Live {
			continue
		}
		if hint.Keys = append(hint.Keys, outcome.Asset.Content.Key); wants[i].Live {
			hint.Until = time.Now().Add(overwriteWindow)
		}
	}
	if len(hint.Keys) > 0 {
		w.queue(ctx, func(ctx context.Context) error { return w.Bus.PublishHint(ctx, hint) })
	}
	return outcomes, err
}

func (w Writer) queue(ctx context.Context, publish func(context.Context) error) {
	brief, cancel := context.WithTimeout(ctx, queueTimeout)
	defer cancel()
	if err := publish(brief); err != nil && ctx.Err() == nil {
		w.Log.Warn("left some work to be queued later", "error", err)
	}
}
