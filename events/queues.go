package events

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/codec"
)

// ErrTooLarge reports a message beyond the NATS server's max_payload.
var ErrTooLarge = nats.ErrMaxPayload

// Hint asks ingest to look at keys.
type Hint struct {
	Keys []string `bson:"keys"`
	// Notified is true if the source itself named them.
	Notified bool `bson:"notified,omitempty"`
	// Until has them looked at again and again for a while.
	Until time.Time `bson:"until,omitempty"`
}

// Notifications is the queue of S3 notifications, as their store sent them.
func (b *Bus) Notifications() Queue[[]byte] {
	return Queue[[]byte]{b, noticeStream, "notifications", notificationSubject, func(data []byte) ([]byte, error) { return data, nil }}
}

// Hints is the queue of keys that another role thinks have changed.
func (b *Bus) Hints() Queue[Hint] {
	return Queue[Hint]{b, noticeStream, "hints", hintSubject, decode[Hint]}
}

// Jobs is the queue of assets to analyse in one lane.
func (b *Bus) Jobs(lane Lane) Queue[asset.Job] {
	return Queue[asset.Job]{b, jobStream, string(lane), lane.subject("*"), decode[asset.Job]}
}

// Results is the queue of verdicts for the indexer.
func (b *Bus) Results() Queue[asset.Result] {
	return Queue[asset.Result]{b, resultStream, "results", resultSubject, decode[asset.Result]}
}

// PublishHint returns once the hint is queued.
func (b *Bus) PublishHint(ctx context.Context, hint Hint) error {
	return b.publish(ctx, hintSubject, hint)
}

// PublishResult returns once the result is queued.
func (b *Bus) PublishResult(ctx context.Context, result asset.Result) error {
	return b.publish(ctx, resultSubject, result)
}

func (b *Bus) publish(ctx context.Context, subject string, message any) error {
	data, err := codec.Marshal(message)
	if err == nil {
		_, err = b.js.Publish(ctx, b.subject(subject), data)
	}
	if err != nil {
		return fmt.Errorf("publish to %s: %w", subject, err)
	}
	return nil
}

// PublishJobs returns once each asset's job is queued, whether now or earlier.
func (b *Bus) PublishJobs(ctx context.Context, assets []asset.Asset) error {
	futures := make([]jetstream.PubAckFuture, len(assets))
	for i, a := range assets {
		lane := Backfill
		if a.Live {
			lane = Live
		}
		data, err := codec.Marshal(a.Job())
		if err == nil {
			futures[i], err = b.js.PublishAsync(b.subject(lane.subject(a.Job().Token())), data)
		}
		if err != nil {
			return fmt.Errorf("publish jobs: %w", err)
		}
	}
	for _, future := range futures {
		select {
		case <-future.Ok():
		case <-ctx.Done():
			return ctx.Err()
		case err := <-future.Err():
			if !alreadyQueued(err) {
				return fmt.Errorf("publish jobs: %w", err)
			}
		}
	}
	return nil
}

// alreadyQueued reads the description, as a full stream has the same error code.
func alreadyQueued(err error) bool {
	refusal, ok := errors.AsType[*jetstream.APIError](err)
	return ok && strings.Contains(refusal.Description, "maximum messages per subject")
}

func decode[T any](data []byte) (message T, err error) {
	err = codec.Unmarshal(data, &message)
	return message, err
}
