// Package events carries work between the roles over NATS: queues in JetStream,
// and questions that a segmenter answers at once.
//
// Nothing here is the only copy of anything. The store knows what is pending
// and the source knows what exists, so NATS may be wiped at any time.
package events

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// DefaultPrefix starts every subject and stream name unless another is given.
const DefaultPrefix = "blobworld"

// Bus is a connection to NATS, safe for concurrent use.
type Bus struct {
	conn     *nats.Conn
	js       jetstream.JetStream
	prefix   string
	log      *slog.Logger
	embedded *server.Server
}

// Connect joins a NATS server and creates the streams. Libraries that share a
// server take different prefixes.
func Connect(ctx context.Context, url, prefix string, log *slog.Logger) (*Bus, error) {
	if !regexp.MustCompile(`^[a-z0-9_-]+$`).MatchString(prefix) {
		return nil, fmt.Errorf("the NATS prefix %q may hold only a-z, 0-9, _ and -", prefix)
	}
	bus := &Bus{prefix: prefix, log: log}
	return bus.open(ctx, url,
		nats.MaxReconnects(-1), nats.ReconnectWait(500*time.Millisecond),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				log.Warn("lost NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS is back") }))
}

// Embed runs a NATS server in this process, with no listener. Its streams are
// in memory, since the store outlives them; it only makes empty folders in dir.
func Embed(ctx context.Context, dir string, log *slog.Logger) (*Bus, error) {
	embedded, err := server.NewServer(&server.Options{
		DontListen: true, NoSigs: true, NoLog: true,
		JetStream: true, StoreDir: dir, JetStreamMaxMemory: 1 << 30,
	})
	if err != nil {
		return nil, fmt.Errorf("start NATS: %w", err)
	}
	embedded.Start()
	if !embedded.ReadyForConnections(30 * time.Second) {
		embedded.Shutdown()
		return nil, errors.New("start NATS: it did not become ready")
	}
	bus := &Bus{prefix: DefaultPrefix, log: log, embedded: embedded}
	return bus.open(ctx, "", nats.InProcessServer(embedded))
}

func (b *Bus) open(ctx context.Context, url string, options ...nats.Option) (_ *Bus, err error) {
	if b.conn, err = nats.Connect(url, append(options, nats.Name("blobworld"))...); err == nil {
		b.js, err = jetstream.New(b.conn, jetstream.WithPublishAsyncTimeout(10*time.Second))
	}
	if err == nil {
		err = b.ensureStreams(ctx)
	}
	if err != nil {
		b.Close()
		return nil, fmt.Errorf("connect to NATS: %w", err)
	}
	return b, nil
}

// Close sends what is buffered, and ends the connection and any embedded server.
func (b *Bus) Close() {
	b.conn.Close()
	if b.embedded != nil {
		b.embedded.Shutdown()
		b.embedded.WaitForShutdown()
	}
}

func (b *Bus) subject(name string) string { return b.prefix + "." + name }
