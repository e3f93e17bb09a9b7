package stack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi"
)

// What a data folder holds.
const (
	storeFile   = "store.db"
	filesFolder = "files"
)

// Services are what the roles work with. Those that no role here needs are nil.
type Services struct {
	Bus    *events.Bus
	Store  *store.Store
	Source source.Source
	Files  files.Files
	// Data is the data folder, or empty if nothing is kept on this machine.
	Data string

	listener, probes net.Listener
}

// open leaves what it opened for close, also when it fails.
func (s *Services) open(ctx context.Context, c Config, role Role) (err error) {
	if c.Folder != "" && role.has(Ingest, Segmenter) {
		// A mistyped folder is refused before a data folder is made for it.
		if _, err := source.NewFolder(c.Folder, ""); err != nil {
			return err
		}
	}
	if role.has(QueryAPI) {
		if s.listener, err = queryapi.Listen(ctx, cmp.Or(c.Listen, "127.0.0.1:0"), c.APIKey); err != nil {
			return err
		}
	}
	if c.ProbesListen != "" {
		if s.probes, err = new(net.ListenConfig).Listen(ctx, "tcp", c.ProbesListen); err != nil {
			return fmt.Errorf("--probes-listen: %w", err)
		}
	}
	if c.filesBucket(role) == "" || role == All && (c.MongoURI == "" || c.NATS.URL == "") {
		if s.Data, err = c.dataFolder(); err != nil {
			return err
		}
		if err := os.MkdirAll(s.Data, 0o700); err != nil {
			return fmt.Errorf("data folder: %w", err)
		}
	}
	// The store comes first: data that is in use, or too new, must stay untouched.
	if role != Segmenter {
		if s.Store, err = c.openStore(ctx, s.Data); err != nil {
			return err
		}
	}
	if role.has(Ingest, Segmenter) {
		if s.Source, err = c.openSource(ctx, s.Data); err != nil {
			return err
		}
	}
	if role != Ingest {
		if err := s.openFiles(ctx, c, role); err != nil {
			return err
		}
	}
	if c.NATS.URL != "" {
		s.Bus, err = events.Connect(ctx, c.NATS, c.Log)
	} else {
		s.Bus, err = events.Embed(ctx, filepath.Join(s.Data, "nats"), c.Log)
	}
	return err
}

func (c Config) openStore(ctx context.Context, data string) (*store.Store, error) {
	if c.MongoURI != "" {
		return store.OpenMongo(ctx, c.MongoURI)
	}
	return store.OpenFile(filepath.Join(data, storeFile))
}

func (c Config) openSource(ctx context.Context, data string) (source.Source, error) {
	if c.Bucket == "" {
		if _, err := os.Stat(data); errors.Is(err, fs.ErrNotExist) {
			data = "" // a dry run and the doctor make none
		}
		return source.NewFolder(c.Folder, data)
	}
	client, err := s3.Connect(c.S3)
	if err != nil {
		return nil, err
	}
	return source.NewBucket(ctx, client, c.Bucket)
}

func (s *Services) openFiles(ctx context.Context, c Config, role Role) error {
	bucket := c.filesBucket(role)
	if bucket == "" {
		s.Files = files.Folder(filepath.Join(s.Data, filesFolder))
		return nil
	}
	client, err := s3.Connect(c.S3)
	if err != nil {
		return err
	}
	s.Files = files.Bucket{Client: client, Name: bucket}
	if !role.has(Segmenter) {
		return nil // the indexer and the API start, and do most of their work, while S3 is down
	}
	return s3.EnsureBucket(ctx, client, bucket)
}

func (s *Services) close() error {
	for _, listener := range []net.Listener{s.listener, s.probes} {
		if listener != nil {
			_ = listener.Close() // its server, if that ran, has closed it already
		}
	}
	if s.Bus != nil {
		s.Bus.Close()
	}
	if s.Store != nil {
		return s.Store.Close()
	}
	return nil
}
