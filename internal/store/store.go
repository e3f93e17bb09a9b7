// Package store keeps the assets, their documents and the change log, in
// MongoDB or in one bbolt file. The rules are written once, over a back end
// that only has to read and to commit.
//
// The change log is compacted: every write gives its asset the next sequence
// number, so the log is the assets in that order, tombstones included. Reading
// it from 0 loads an index, and reading on from a cursor never skips a change.
package store

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
)

// format numbers the stored layout.
const format = 1

// Errors that callers tell apart.
var (
	ErrNotFound    = errors.New("not found")
	ErrNewerFormat = errors.New("the data was written by a newer Blobworld")
	ErrInUse       = errors.New("another Blobworld process is using it")
)

// Head sums up the store. Every commit rewrites it, so reading it scans nothing.
type Head struct {
	Format  int                   `bson:"format"`
	Seq     int64                 `bson:"seq"`     // of the latest change
	Settled int64                 `bson:"settled"` // results ever written
	Counts  map[asset.State]int64 `bson:"counts"`
}

func (h Head) check() error {
	if h.Format > format {
		return fmt.Errorf("%w: format %d, and this one reads %d", ErrNewerFormat, h.Format, format)
	}
	return nil
}

// Change is an entry of the change log, cut down to what a ranking index needs.
type Change struct {
	ID        string              `bson:"_id"`
	Seq       int64               `bson:"seq"`
	State     asset.State         `bson:"state"`
	Analysis  int                 `bson:"analysis"`
	Labels    map[string][]string `bson:"labels"`
	Groups    []string            `bson:"groups"`
	Signature []byte              `bson:"signature"`
}

// Page selects assets in the byte order of their ids. It never holds tombstones.
type Page struct {
	State  asset.State // empty for all
	Prefix string      // of the id
	After  string      // the last id of the page before
	Limit  int
}

// Scan reports on the latest scan of the source.
type Scan struct {
	Started  time.Time `bson:"started"`
	Finished time.Time `bson:"finished"` // zero while it runs
	Listed   int64     `bson:"listed"`
	Problem  string    `bson:"problem"`
}

// record is an asset as stored. The signature is repeated from the document so
// that an index loads without reading any.
type record struct {
	asset.Asset `bson:",inline"`
	Signature   []byte `bson:"signature,omitempty"`
}

// reader is the part of a back end that Store offers unchanged.
type reader interface {
	Head(ctx context.Context) (Head, error)
	// Assets returns those of the ids that have a record, tombstones included.
	Assets(ctx context.Context, ids []string) (map[string]asset.Asset, error)
	// Document returns ErrNotFound unless the asset is indexed.
	Document(ctx context.Context, id string) (*blob.Document, error)
	List(ctx context.Context, page Page) ([]asset.Asset, error)
	// Changes reads the change log after a sequence number.
	Changes(ctx context.Context, after int64, limit int) ([]Change, error)
	// Pending reads the pending assets in the order of the change log.
	Pending(ctx context.Context, after int64, limit int) ([]asset.Asset, error)
	// Trash names our own files that no asset refers to any more.
	Trash(ctx context.Context, limit int) ([]string, error)
}

type backend interface {
	reader
	// ForgetTrash is for files that have been removed.
	ForgetTrash(ctx context.Context, names []string) error
	Close() error

	// update loads the head and the ids' records, calls edit and commits durably.
	// Updates are serial across all processes, and edit may be called again.
	update(ctx context.Context, ids []string, edit func(*batch)) error
	// note leaves value as it is when there is no such note.
	note(ctx context.Context, name string, value any) error
	setNote(ctx context.Context, name string, value any) error
}

// Store is safe for concurrent use.
type Store struct{ backend }

// Asset returns ErrNotFound for an id that is unknown or deleted.
func (s *Store) Asset(ctx context.Context, id string) (asset.Asset, error) {
	found, err := s.Assets(ctx, []string{id})
	if err == nil && !found[id].Exists() {
		return asset.Asset{}, ErrNotFound
	}
	return found[id], err
}

// LastScan is zero before the first scan.
func (s *Store) LastScan(ctx context.Context) (scan Scan, err error) {
	err = s.note(ctx, "scan", &scan)
	return scan, err
}

// ReportScan replaces the report of the latest scan.
func (s *Store) ReportScan(ctx context.Context, scan Scan) error {
	return s.setNote(ctx, "scan", scan)
}
