// Package events carries work between the roles over NATS: queues in JetStream,
// and questions that a segmenter answers at once.
//
// Nothing here is the only copy of anything. The store knows what is pending
// and the source knows what exists, so NATS may be wiped at any time.
package events

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"regexp"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"github.com/prometheus/client_golang/prometheus"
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
	handling *prometheus.HistogramVec
}

// Config says where a NATS server is, and how to prove oneself to it.
type Config struct {
	URL    string // may hold a user and password, or a token
	Prefix string // empty for DefaultPrefix; libraries that share a server take different ones

	CAFile            string // empty to trust what the system does
	CertFile, KeyFile string // a client certificate
	CredentialsFile   string // a user's JWT and seed
}

func (c Config) options() (options []nats.Option) {
	if c.CAFile != "" {
		options = append(options, nats.RootCAs(c.CAFile))
	}
	if c.CertFile != "" {
		options = append(options, nats.ClientCert(c.CertFile, cmp.Or(c.KeyFile, c.CertFile)))
	}
	if c.CredentialsFile != "" {
		options = append(options, nats.UserCredentials(c.CredentialsFile))
	}
	return options
}

// Connect joins a NATS server and creates the streams.
func Connect(ctx context.Context, config Config, log *slog.Logger) (*Bus, error) {
	prefix := cmp.Or(config.Prefix, DefaultPrefix)
	if !regexp.MustCompile(`^[a-z0-9_-]+$`).MatchString(prefix) {
		return nil, fmt.Errorf("the NATS prefix %q may hold only a-z, 0-9, _ and -", prefix)
	}
	bus := &Bus{prefix: prefix, log: log}
	return bus.open(ctx, config.URL, append(config.options(),
		nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(), nats.ReconnectWait(500*time.Millisecond),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				log.Warn("lost NATS", "error", err)
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { log.Info("NATS is back") }))...)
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

func (b *Bus) open(ctx context.Context, address string, options ...nats.Option) (_ *Bus, err error) {
	b.handling = prometheus.NewHistogramVec(prometheus.HistogramOpts{
		Name: "blobworld_queue_seconds", Help: "Time to handle a batch of messages, or one job.", Buckets: prometheus.ExponentialBuckets(0.004, 2.5, 11),
	}, []string{"queue", "outcome"})
	if b.conn, err = nats.Connect(address, append(options, nats.Name("blobworld"))...); err == nil {
		b.js, err = jetstream.New(b.conn, jetstream.WithPublishAsyncTimeout(10*time.Second))
	}
	if err == nil {
		err = b.ensureStreams(ctx)
	}
	if _, quotesPassword := errors.AsType[*url.Error](err); quotesPassword {
		err = errors.New("the URL should look like nats://user:password@host:4222, with the password percent-encoded")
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

// Connected is false while the server is out of reach.
func (b *Bus) Connected() bool { return b.conn.IsConnected() }

// Metrics times the work on this process's queues.
func (b *Bus) Metrics() prometheus.Collector { return b.handling }

// Announce publishes an event for other programs, and returns once the server has
// it. The id lets a stream of theirs drop repeats.
func (b *Bus) Announce(ctx context.Context, id, event string, body []byte) error {
	if !b.Connected() {
		return nats.ErrDisconnected
	}
	if err := b.conn.PublishMsg(&nats.Msg{Subject: b.subject(event), Header: nats.Header{jetstream.MsgIDHeader: {id}}, Data: body}); err != nil {
		return err
	}
	return b.conn.FlushWithContext(ctx)
}

func (b *Bus) subject(name string) string { return b.prefix + "." + name }
