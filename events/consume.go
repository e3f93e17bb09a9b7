package events

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/blobworld/blobworld/internal/pace"
)

const (
	// pullWait bounds how long a pull that a restarted server forgot goes unnoticed.
	pullWait = 5 * time.Second
	// maxDeliveries gives a message about four minutes. After that a scan finds
	// its key again, or ingest queues its pending asset again.
	maxDeliveries = 10
	firstBackoff  = time.Second
	maxBackoff    = time.Minute
)

// ErrLater from a handler brings its batch back like any error, but is no failure to log.
var ErrLater = errors.New("not yet")

// Queue is a kind of message that any number of processes share out.
type Queue[T any] struct {
	bus                     *Bus
	stream, durable, filter string
	decode                  func([]byte) (T, error)
}

// Pace says how a process takes from a queue.
type Pace struct {
	Workers int           // batches handled at once
	Batch   int           // most messages in a batch
	Linger  time.Duration // how long a batch that is not full waits for more
}

// Consume hands batches to handle until ctx ends, through any outage. A batch is
// acknowledged when handle returns nil, and otherwise comes back after a growing
// delay, so handle must be safe to repeat.
func (q Queue[T]) Consume(ctx context.Context, p Pace, handle func(context.Context, []T) error) {
	var workers sync.WaitGroup
	for range p.Workers {
		workers.Go(func() {
			pace.Every(ctx, time.Second, q.bus.log, "consume "+q.durable, func(ctx context.Context) error {
				return q.work(ctx, p, handle)
			})
		})
	}
	workers.Wait()
}

// work returns when NATS fails. It starts by making whatever a wipe took away.
func (q Queue[T]) work(ctx context.Context, p Pace, handle func(context.Context, []T) error) error {
	if err := q.bus.ensureStreams(ctx); err != nil {
		return err
	}
	consumer, err := q.bus.js.CreateOrUpdateConsumer(ctx, q.bus.streamName(q.stream), jetstream.ConsumerConfig{
		Durable: q.durable, FilterSubject: q.bus.subject(q.filter),
		AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait, MaxAckPending: -1,
	})
	for err == nil && ctx.Err() == nil {
		var messages []jetstream.Msg
		if messages, err = pull(ctx, consumer, p); len(messages) > 0 {
			q.deliver(ctx, messages, handle)
		}
	}
	return err
}

// pull takes only what will be handled now, so no message waits in a busy
// process while another is idle.
func pull(ctx context.Context, consumer jetstream.Consumer, p Pace) ([]jetstream.Msg, error) {
	waiting, cancel := context.WithTimeout(ctx, pullWait)
	defer cancel()
	first, err := consumer.Next(jetstream.FetchContext(waiting))
	if errors.Is(err, nats.ErrTimeout) || errors.Is(err, context.DeadlineExceeded) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	messages := []jetstream.Msg{first}
	if p.Batch <= 1 {
		return messages, nil
	}
	more, err := consumer.Fetch(p.Batch-1, jetstream.FetchMaxWait(max(p.Linger, time.Millisecond)))
	if err != nil {
		return messages, err
	}
	for message := range more.Messages() {
		messages = append(messages, message)
	}
	return messages, more.Error()
}

// deliver ignores failed acknowledgements: NATS then sends the message again.
func (q Queue[T]) deliver(ctx context.Context, messages []jetstream.Msg, handle func(context.Context, []T) error) {
	var batch []T
	var held []jetstream.Msg
	for _, message := range messages {
		value, err := q.decode(message.Data())
		if err != nil {
			q.bus.log.Error("dropped a message that cannot be read", "queue", q.durable, "error", err)
			_ = message.Term()
			continue
		}
		batch, held = append(batch, value), append(held, message)
	}
	if len(batch) == 0 {
		return
	}
	release, start := hold(held), time.Now()
	err := handle(ctx, batch)
	release()
	outcome := "done"
	if errors.Is(err, ErrLater) {
		outcome = "later"
	} else if err != nil && ctx.Err() == nil {
		outcome = "error"
		q.bus.log.Warn("will try again", "queue", q.durable, "error", err)
	}
	q.bus.handling.WithLabelValues(q.durable, outcome).Observe(time.Since(start).Seconds())
	for _, message := range held {
		switch {
		case err == nil:
			_ = message.Ack()
		case ctx.Err() != nil:
			_ = message.Nak()
		default:
			_ = backOff(message)
		}
	}
}

// hold keeps slow work from being given to another process.
func hold(messages []jetstream.Msg) (release func()) {
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(ackWait / 3):
				for _, message := range messages {
					_ = message.InProgress()
				}
			}
		}
	}()
	return func() { close(done) }
}

func backOff(message jetstream.Msg) error {
	about, err := message.Metadata()
	if err != nil || about.NumDelivered >= maxDeliveries {
		return message.Term()
	}
	return message.NakWithDelay(min(firstBackoff<<(about.NumDelivered-1), maxBackoff))
}
