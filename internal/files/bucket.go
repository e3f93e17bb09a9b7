package files

import (
	"bytes"
	"context"
	"io"
	"time"

	"github.com/minio/minio-go/v7"

	"github.com/blobworld/blobworld/internal/s3"
)

// Bucket keeps the files in an S3 bucket.
type Bucket struct {
	Client *minio.Client
	Name   string
}

// Put implements Files.
func (b Bucket) Put(ctx context.Context, name string, data []byte) error {
	_, err := b.Client.PutObject(ctx, b.Name, name, bytes.NewReader(data), int64(len(data)), minio.PutObjectOptions{DisableMultipart: true})
	return s3.Wrap(err, b.Name, name)
}

// Open implements Files.
func (b Bucket) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	body, _, err := s3.Get(ctx, b.Client, b.Name, name)
	return body, err
}

// Remove implements Files.
func (b Bucket) Remove(ctx context.Context, name string) error {
	return s3.Wrap(b.Client.RemoveObject(ctx, b.Name, name, minio.RemoveObjectOptions{}), b.Name, name)
}

// Older implements Files.
func (b Bucket) Older(ctx context.Context, folder string, than time.Time) (names []string, err error) {
	for object := range b.Client.ListObjectsIter(ctx, b.Name, minio.ListObjectsOptions{Prefix: folder + "/", Recursive: true}) {
		if minio.ToErrorResponse(object.Err).Code == minio.NoSuchBucket {
			return nil, nil // no segmenter has started yet
		} else if object.Err != nil {
			return nil, s3.Wrap(object.Err, b.Name, folder)
		}
		if object.LastModified.Before(than) {
			names = append(names, object.Key)
		}
	}
	return names, nil
}
