// Package source reads originals from a folder or a bucket. It never writes there.
package source

import (
	"context"
	"errors"
	"io"
	"iter"
)

// ErrUnreadable marks an object that cannot be read for a lasting reason of its
// own, as opposed to an outage.
var ErrUnreadable = errors.New("cannot be read")

// Object is a file or an S3 object as it is now.
type Object struct {
	Key string
	// Fingerprint changes when the bytes do.
	Fingerprint string
}

// Source is a library of originals. Only an object that is surely not there is
// reported as fs.ErrNotExist.
type Source interface {
	// List yields every object. After an error the listing is incomplete, but may go on.
	List(ctx context.Context) iter.Seq2[Object, error]
	Stat(ctx context.Context, key string) (Object, error)
	Open(ctx context.Context, key string) (io.ReadCloser, Object, error)
}
