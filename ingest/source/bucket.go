package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"strings"
	"unicode/utf8"

	"github.com/minio/minio-go/v7"

	"github.com/blobworld/blobworld/internal/s3"
)

// Bucket is an S3 bucket of originals. Fingerprints are ETags.
type Bucket struct {
	Client *minio.Client
	Name   string
}

// NewBucket checks that the bucket is there.
func NewBucket(ctx context.Context, client *minio.Client, name string) (Bucket, error) {
	exists, err := client.BucketExists(ctx, name)
	if err == nil && !exists {
		err = errors.New("there is no such bucket")
	}
	if err != nil {
		return Bucket{}, fmt.Errorf("bucket %s at %s: %w", name, client.EndpointURL(), err)
	}
	return Bucket{client, name}, nil
}

// List implements Source.
func (b Bucket) List(ctx context.Context) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		for info := range b.Client.ListObjectsIter(ctx, b.Name, minio.ListObjectsOptions{Recursive: true}) {
			if info.Err != nil {
				yield(Object{}, fmt.Errorf("list bucket %s: %w", b.Name, info.Err))
				return
			}
			if isObjectKey(info.Key) && !yield(Object{info.Key, info.ETag}, nil) {
				return
			}
		}
		if err := ctx.Err(); err != nil {
			yield(Object{}, err)
		}
	}
}

// Stat implements Source.
func (b Bucket) Stat(ctx context.Context, key string) (Object, error) {
	if !isObjectKey(key) {
		return Object{}, fs.ErrNotExist
	}
	info, err := b.Client.StatObject(ctx, b.Name, key, minio.StatObjectOptions{})
	return Object{key, info.ETag}, s3.Wrap(err, b.Name, key)
}

// Open implements Source. A refused read counts as an outage, since wrong
// credentials look the same.
func (b Bucket) Open(ctx context.Context, key string) (io.ReadCloser, Object, error) {
	body, info, err := s3.Get(ctx, b.Client, b.Name, key)
	if hasCode(err, "InvalidObjectState") {
		err = fmt.Errorf("%w: the object is archived", ErrUnreadable)
	}
	if err != nil {
		return nil, Object{}, err
	}
	return sized{body, info.Size}, Object{key, info.ETag}, nil
}

// sized lets an object that is too large be refused unread.
type sized struct {
	io.ReadCloser
	size int64
}

func (s sized) Size() int64 { return s.size }

// isObjectKey is false for the markers that consoles make for folders, and for
// what S3 does not allow.
func isObjectKey(key string) bool {
	return strings.TrimSpace(key) != "" && len(key) <= 1024 && utf8.ValidString(key) && !strings.HasSuffix(key, "/")
}

func hasCode(err error, code string) bool {
	response, ok := errors.AsType[minio.ErrorResponse](err)
	return ok && response.Code == code
}
