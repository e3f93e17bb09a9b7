package stack

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/blobworld/blobworld/announce"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/segmenter/isolate"
)

// sampleSize is how many objects the rules are tried on.
const sampleSize = 1000

// Grade says how a check went.
type Grade string

// The grades.
const (
	Sound   Grade = "ok"
	Doubted Grade = "warn" // it works, but perhaps not as meant
	Broken  Grade = "FAIL"
)

// Finding is the outcome of one check.
type Finding struct {
	Subject string `json:"subject"`
	Grade   Grade  `json:"grade"`
	Detail  string `json:"detail"`
	Advice  string `json:"advice,omitempty"`
}

// doubtError is a check's finding of the grade Doubted.
type doubtError struct{ detail, advice string }

func (d doubtError) Error() string { return d.detail }

// doctor's checks each connect by themselves, so that one fault hides no other.
type doctor struct {
	Config
	rules ingest.Rules
	data  string
}

// Examine tries each connection that a configuration names, as the roles would use
// it. One that has not answered within the timeout fails.
func Examine(ctx context.Context, c Config, timeout time.Duration) (findings []Finding, err error) {
	if err := c.check(All); err != nil {
		return nil, err
	}
	d := doctor{Config: c}
	if d.rules, err = c.Rules.Compile(); err != nil {
		return nil, err
	}
	if d.data, err = c.dataFolder(); err != nil {
		return nil, err
	}
	checks := []struct {
		subject string
		run     func(context.Context) (string, error)
	}{
		{"source", d.source}, {"notifications", d.notifications}, {"files", d.files},
		{"store", d.store}, {"nats", d.nats}, {"decoder", d.decoder}, {"webhook", d.webhook},
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	findings = make([]Finding, len(checks))
	var running sync.WaitGroup
	for i, check := range checks {
		running.Go(func() {
			detail, err := check.run(ctx)
			if doubt, ok := errors.AsType[doubtError](err); ok {
				findings[i] = Finding{check.subject, Doubted, doubt.detail, doubt.advice}
			} else if err != nil {
				findings[i] = Finding{check.subject, Broken, err.Error(), advise(check.subject, err)}
			} else {
				findings[i] = Finding{Subject: check.subject, Grade: Sound, Detail: detail}
			}
		})
	}
	running.Wait()
	return findings, nil
}

func (d doctor) source(ctx context.Context) (string, error) {
	src, err := d.openSource(ctx, d.data)
	if err != nil {
		return "", err
	}
	var listed, assets int
	var example string
	for object, err := range src.List(ctx) {
		if err != nil {
			return "", err
		}
		if d.Rules.Push || d.rules.ID(object.Key) != "" {
			assets, example = assets+1, cmp.Or(example, object.Key)
		}
		if listed++; listed == sampleSize {
			break
		}
	}
	if listed == 0 {
		return "", doubtError{"it can be listed, and is empty", "Reading could not be tried."}
	} else if assets == 0 {
		return "", doubtError{fmt.Sprintf("the rules leave out all of the first %d objects", listed), "Try --include, --exclude and --id-pattern with: blobworld serve --dry-run"}
	}
	r, _, err := src.Open(ctx, example)
	if err != nil {
		return "", err
	}
	defer r.Close()
	if _, err := io.Copy(io.Discard, io.LimitReader(r, 1)); err != nil || d.Rules.Push {
		return "it can be listed and read", err
	}
	return fmt.Sprintf("it can be listed and read; the rules take %d of the first %d objects, %q as %q", assets, listed, example, d.rules.ID(example)), nil
}

func (d doctor) notifications(ctx context.Context) (string, error) {
	if d.Bucket == "" || d.Rules.Push {
		return "none are needed", nil
	}
	const advice = "Without them a change waits for the next scan. See blobworld subscribe, or POST /v1/notifications."
	src, err := d.openSource(ctx, d.data)
	if err != nil {
		return "", doubtError{detail: "not checked, as the source fails"}
	}
	targets, err := ingest.Targets(ctx, src.(source.Bucket))
	if err != nil {
		return "", doubtError{err.Error(), advice}
	} else if len(targets) == 0 {
		return "", doubtError{"the bucket has no queue or topic rule for both new and removed objects", advice}
	}
	return fmt.Sprintf("the bucket reports to %q; blobworld status shows when the last one came", targets), nil
}

func (d doctor) files(ctx context.Context) (string, error) {
	bucket := d.filesBucket(All)
	var own files.Files = files.Folder(filepath.Join(d.data, filesFolder))
	if bucket != "" {
		client, err := s3.Connect(d.S3)
		if err != nil {
			return "", err
		}
		if exists, err := client.BucketExists(ctx, bucket); err != nil {
			return "", fmt.Errorf("bucket %s: %w", bucket, err)
		} else if !exists {
			return "", doubtError{"there is no bucket " + bucket + " yet", "The first segmenter creates it, if its keys may."}
		}
		own = files.Bucket{Client: client, Name: bucket}
	} else if _, err := os.Stat(d.data); errors.Is(err, fs.ErrNotExist) {
		return "the data folder " + d.data + " will be created", nil
	}
	name := files.ScratchName()
	if err := own.Put(ctx, name, []byte("doctor")); err != nil {
		return "", err
	}
	_, unread := files.Read(ctx, own, name)
	_, unlisted := own.Older(ctx, files.Scratch, time.Time{})
	return "a file was written, read and removed in " + cmp.Or(bucket, d.data), cmp.Or(unread, unlisted, own.Remove(ctx, name))
}

func (d doctor) store(ctx context.Context) (string, error) {
	if _, err := os.Stat(filepath.Join(d.data, storeFile)); d.MongoURI == "" && errors.Is(err, fs.ErrNotExist) {
		return "embedded, and not yet created", nil
	}
	s, err := d.openStore(ctx, d.data)
	if errors.Is(err, store.ErrInUse) {
		return "embedded, and in use by a running server", nil
	} else if err != nil {
		return "", err
	}
	defer s.Close()
	head, err := s.Head(ctx)
	if err := cmp.Or(err, checkMode(ctx, s, d.Rules.Push)); err != nil {
		return "", err
	}
	if scan, err := s.LastScan(ctx); err == nil && scan.Problem != "" {
		return "", doubtError{detail: "it works, but the last scan is incomplete: " + scan.Problem}
	}
	return fmt.Sprintf("it holds %d assets, %d of them pending and %d failed", head.Counts.Total(), head.Counts[asset.Pending], head.Counts[asset.Failed]), nil
}

func (d doctor) nats(ctx context.Context) (string, error) {
	if d.NATS.URL == "" {
		return "embedded", nil
	}
	bus, err := events.Connect(ctx, d.NATS, slog.New(slog.DiscardHandler))
	if err != nil {
		return "", err
	}
	defer bus.Close()
	backlog, err := bus.Backlog(ctx)
	if err != nil {
		return "", err
	}
	detail := fmt.Sprintf("JetStream holds %d jobs and %d results", backlog.Jobs, backlog.Results)
	// An empty photo is refused at once, which shows that someone is there.
	if _, err := (events.Desk{Bus: bus}).Ask(ctx, events.Question{Task: events.Analyze}); errors.Is(err, events.ErrNoSegmenter) {
		return "", doubtError{detail + ", but no segmenter is running", "If one is, give it this --nats-url and --nats-prefix."}
	} else if _, refused := errors.AsType[*events.RefusalError](err); !refused && err != nil {
		return "", err
	}
	return detail + ", and a segmenter answers", nil
}

func (d doctor) decoder(ctx context.Context) (string, error) {
	pool, err := isolate.NewPool(isolate.Config{Workers: 1})
	if err != nil {
		return "", err
	}
	defer pool.Close()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))); err != nil {
		return "", err
	}
	_, err = pool.Analyze(ctx, &picture)
	return "a child process analysed a picture", err
}

func (d doctor) webhook(ctx context.Context) (string, error) {
	if d.WebhookURL == "" {
		return "none is set", nil
	}
	hook, err := announce.NewWebhook(d.WebhookURL, d.WebhookSecrets)
	if err != nil {
		return "", err
	}
	return "the receiver took a signed test message", hook.Test(ctx)
}
