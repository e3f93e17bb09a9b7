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

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/codec"
)

// format numbers the stored layout.
const format = 1

// headKey is the key of the head among the records. Every release keeps it, to find the format by.
const headKey = "head"

// Errors that callers tell apart.
var (
	ErrNotFound    = errors.New("not found")
	ErrDamaged     = errors.New("a record in the store is damaged")
	ErrExists      = errors.New("it exists already")
	ErrNewerFormat = errors.New("the data was written by a newer Blobworld")
	ErrWatched     = errors.New("the store holds assets that were found by watching, and pushing them would show each twice: drop --push, or use another --data or MongoDB database")
	ErrPushed      = errors.New("the store holds assets that a DAM pushed, and watching would show each twice: add --push, or use another --data or MongoDB database")
	ErrInUse       = errors.New("another Blobworld process is using it")
)

// Head sums up the store. Every commit rewrites it, so reading it scans nothing.
type Head struct {
	Format         int                    `bson:"format"`
	DocumentFormat int                    `bson:"document_format"`
	Seq            int64                  `bson:"seq"`     // of the latest change
	Settled        int64                  `bson:"settled"` // results ever written
	Counts         Counts                 `bson:"counts"`
	Origins        map[asset.Origin]int64 `bson:"origins"`
}

func (h Head) check() error {
	switch {
	case h.Format > format:
		return fmt.Errorf("%w: store format %d, and this one reads %d", ErrNewerFormat, h.Format, format)
	case h.DocumentFormat > blob.FormatVersion:
		return fmt.Errorf("%w: document format %d, and this one reads %d", ErrNewerFormat, h.DocumentFormat, blob.FormatVersion)
	}
	return nil
}

// Change is an entry of the change log, cut down to what a ranking index needs.
type Change struct {
	ID        string              `bson:"_id"`
	Seq       int64               `bson:"seq"`
	State     asset.State         `bson:"state"`
	Labels    map[string][]string `bson:"labels"`
	Groups    []string            `bson:"groups"`
	Signature []byte              `bson:"signature"`
}

// Notice is an entry of the feed: an asset as it was settled or removed.
type Notice struct {
	asset.Asset `bson:",inline"`
	// Place is the Seq of that event. Later changes of labels leave it alone.
	Place   int64         `bson:"place,omitempty"`
	Palette []blob.Swatch `bson:"palette,omitempty"`
	Tags    []string      `bson:"tags,omitempty"`
}

// entry is an asset as stored. It repeats parts of the document, so that an
// index loads and the feed is read without any.
type entry struct {
	Notice    `bson:",inline"`
	Signature []byte `bson:"signature,omitempty"`
}

// reader is the part of a back end that Store offers unchanged.
type reader interface {
	Head(ctx context.Context) (Head, error)
	// Assets returns those of the ids that have an entry, tombstones included.
	Assets(ctx context.Context, ids []string) (map[string]asset.Asset, error)
	// WithKeys returns the watched and pushed assets that are read from these keys.
	WithKeys(ctx context.Context, keys []string) ([]asset.Asset, error)
	// KeysBelow returns those assets' keys that have a prefix.
	KeysBelow(ctx context.Context, prefix string) ([]string, error)
	// Feed reads the assets that were settled or removed after a Place, in that order.
	Feed(ctx context.Context, after int64, limit int) ([]Notice, error)
	// Notices is Assets with what the feed adds.
	Notices(ctx context.Context, ids []string) (map[string]Notice, error)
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

	// update loads the head and the ids' entries, calls edit and commits durably.
	// Updates are serial across all processes, and edit may be called again.
	update(ctx context.Context, ids []string, edit func(*batch)) error
	// document returns the BSON, or ErrNotFound.
	document(ctx context.Context, id string) ([]byte, error)
	// list reads a page of the assets that are on any of the shelves.
	list(ctx context.Context, shelves []string, page Page) ([]asset.Asset, error)
	// tallies returns each tally that has one of the groups, once.
	tallies(ctx context.Context, groups []string) ([]tally, error)

	// records reads the records of a span in the order of their keys.
	records(ctx context.Context, keys span) ([]record, error)
	// editRecords sets the stamp, and writes what edit makes of the span, in one
	// commit. A record without data is removed. Edit may be called again.
	editRecords(ctx context.Context, stamp record, keys span, edit func([]record) ([]record, error)) error
}

// Store is safe for concurrent use.
type Store struct{ backend }

// Document returns ErrNotFound unless the asset is indexed, and may return an *asset.DamageError.
func (s *Store) Document(ctx context.Context, id string) (*blob.Document, error) {
	data, err := s.document(ctx, id)
	if err != nil {
		return nil, err
	}
	doc := new(blob.Document)
	if err = codec.Unmarshal(data, doc); err == nil {
		err = doc.Check()
	}
	if err != nil {
		return nil, &asset.DamageError{ID: id, Cause: err}
	}
	return doc, nil
}

// Asset returns ErrNotFound for an id that is unknown or deleted.
func (s *Store) Asset(ctx context.Context, id string) (asset.Asset, error) {
	found, err := s.Assets(ctx, []string{id})
	if err == nil && !found[id].Exists() {
		return asset.Asset{}, ErrNotFound
	}
	return found[id], err
}
