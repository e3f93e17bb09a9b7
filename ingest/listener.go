package ingest

import (
	"context"
	"time"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/pace"
)

// listener takes events as hints of which keys to look at. What they say
// happened is ignored: stores report tagging as creation, and the removal of an
// old version as a delete.
type listener struct {
	Ingest
	heard pace.Bell
}

// report keeps the time of the last event in the store, in one write a second at most.
func (l *listener) report(ctx context.Context) {
	pace.Every(ctx, time.Second, l.Log, "note the last event", func(ctx context.Context) error {
		select {
		case <-ctx.Done():
			return nil
		case <-l.heard:
			return l.Store.ReportEvent(ctx, time.Now())
		}
	})
}

func (l *listener) takeNotifications(ctx context.Context, bucket string, notifications ...[]byte) error {
	var keys []string
	for _, data := range notifications {
		named, _, err := NotifiedKeys(data, bucket)
		if err != nil {
			l.Log.Warn("dropped a notification", "error", err)
			continue
		}
		l.heard.Ring()
		keys = append(keys, named...)
	}
	return l.reconcile(ctx, keys, byEvent)
}

func (l *listener) takeHints(ctx context.Context, hints []events.Hint) error {
	var notified, suspected []string
	var again error
	for _, hint := range hints {
		if hint.Notified {
			l.heard.Ring()
			notified = append(notified, hint.Keys...)
		} else {
			suspected = append(suspected, hint.Keys...)
		}
		if time.Now().Before(hint.Until) {
			again = events.ErrLater
		}
	}
	if err := l.reconcile(ctx, notified, byEvent); err != nil {
		return err
	}
	if err := l.reconcile(ctx, suspected, bySuspicion); err != nil {
		return err
	}
	return again
}
