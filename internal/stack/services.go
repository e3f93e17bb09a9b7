package stack

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"

	"github.com/minio/minio-go/v7"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi"
)

// Services are what the roles work with. Those that no role here needs are nil.
type Services struct {
	Bus    *events.Bus
	Store  *store.Store
	Source source.Source
	Files  files.Files
	// Data is the data folder, or empty if nothing is kept on this machine.
	Data string

	listener net.Listener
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
	if c.filesBucket(role) == "" || role == All && (c.MongoURI == "" || c.NATSURL == "") {
		if s.Data, err = c.dataFolder(); err != nil {
			return err
		}
		if err := os.MkdirAll(s.Data, 0o700); err != nil {
			return fmt.Errorf("data folder: %w", err)
		}
	}
	if err := s.openObjects(ctx, c, role); err != nil {
		return err
	}
	switch {
	case role == Segmenter:
	case c.MongoURI != "":
		s.Store, err = store.OpenMongo(ctx, c.MongoURI)
	default:
		s.Store, err = store.OpenFile(filepath.Join(s.Data, "store.db"))
	}
	if err != nil {
		return err
	}
	if c.NATSURL != "" {
		s.Bus, err = events.Connect(ctx, c.NATSURL, cmp.Or(c.NATSPrefix, events.DefaultPrefix), c.Log)
	} else {
		s.Bus, err = events.Embed(ctx, filepath.Join(s.Data, "nats"), c.Log)
	}
	return err
}

func (s *Services) openObjects(ctx context.Context, c Config, role Role) (err error) {
	var client *minio.Client
	if c.S3.Endpoint != "" {
		if client, err = s3.Connect(c.S3); err != nil {
			return err
		}
	}
	switch {
	case !role.has(Ingest, Segmenter):
	case c.Bucket != "":
		s.Source, err = source.NewBucket(ctx, client, c.Bucket)
	default:
		s.Source, err = source.NewFolder(c.Folder, s.Data)
	}
	if err != nil || role == Ingest {
		return err
	}
	bucket := c.filesBucket(role)
	if bucket == "" {
		s.Files = files.Folder(filepath.Join(s.Data, "files"))
		return nil
	}
	s.Files = files.Bucket{Client: client, Name: bucket}
	if !role.has(Segmenter) {
		return nil // the indexer and the API start, and do most of their work, while S3 is down
	}
	return s3.EnsureBucket(ctx, client, bucket)
}

func (s *Services) close() error {
	if s.listener != nil {
		_ = s.listener.Close() // the API, if it ran, has closed it already
	}
	if s.Bus != nil {
		s.Bus.Close()
	}
	if s.Store != nil {
		return s.Store.Close()
	}
	return nil
}
