package events

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// The streams. Each is a work queue: a message goes once it is acknowledged.
const (
	noticeStream = "notices"
	jobStream    = "jobs"
	resultStream = "results"
)

// Subjects, after the prefix.
const (
	notificationSubject = "notifications"
	hintSubject         = "hints"
	resultSubject       = "results"
	questionSubject     = "questions"
)

// Lane keeps new uploads from waiting behind a backfill.
type Lane string

// The lanes of the job stream.
const (
	Live     Lane = "live"
	Backfill Lane = "backfill"
)

func (l Lane) subject(token string) string { return "jobs." + string(l) + "." + token }

const (
	// ackWait is how long the work of a process that died stays claimed.
	ackWait = 15 * time.Second
	// streamBytes bounds each stream. A full one refuses, and the sender tries later.
	streamBytes = 256 << 20
)

// NotificationSubject is where an S3 store should send its notifications.
func (b *Bus) NotificationSubject() string { return b.subject(notificationSubject) }

func (b *Bus) streamName(name string) string { return strings.ToUpper(b.prefix + "_" + name) }

// ensureStreams creates missing streams, and leaves an operator's changes to
// the others, such as more replicas, alone.
func (b *Bus) ensureStreams(ctx context.Context) error {
	for _, config := range []jetstream.StreamConfig{
		{Name: noticeStream, Subjects: []string{b.subject(notificationSubject), b.subject(hintSubject)}},
		// Each job has its own subject, so one that is still queued cannot be queued again.
		{Name: jobStream, Subjects: []string{b.subject("jobs.>")}, MaxMsgsPerSubject: 1, DiscardNewPerSubject: true},
		{Name: resultStream, Subjects: []string{b.subject(resultSubject)}},
	} {
		config.Name = b.streamName(config.Name)
		config.Retention, config.Discard, config.MaxBytes = jetstream.WorkQueuePolicy, jetstream.DiscardNew, streamBytes
		if b.embedded != nil {
			config.Storage = jetstream.MemoryStorage
		}
		_, err := b.js.Stream(ctx, config.Name)
		if errors.Is(err, jetstream.ErrStreamNotFound) {
			_, err = b.js.CreateStream(ctx, config)
		}
		if err != nil && !errors.Is(err, jetstream.ErrStreamNameAlreadyInUse) {
			return fmt.Errorf("create JetStream stream %s: %w", config.Name, err)
		}
	}
	return nil
}

// Backlog counts the messages that are waiting or being worked on.
type Backlog struct{ Jobs, Results int }

// Backlog reads the depth of the queues.
func (b *Bus) Backlog(ctx context.Context) (backlog Backlog, err error) {
	for name, count := range map[string]*int{jobStream: &backlog.Jobs, resultStream: &backlog.Results} {
		stream, err := b.js.Stream(ctx, b.streamName(name))
		if err != nil {
			return backlog, fmt.Errorf("read the backlog: %w", err)
		}
		*count = int(stream.CachedInfo().State.Msgs)
	}
	return backlog, nil
}
