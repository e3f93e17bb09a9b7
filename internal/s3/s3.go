// Package s3 connects to an S3 store.
package s3

import (
	"context"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
)

// Config says where the store is. Keys come from the AWS_ environment variables.
type Config struct {
	Endpoint     string
	Region       string // empty to ask the store
	CAFile       string // empty to trust what the system does
	InstanceRole bool   // take keys from the machine's role instead
}

// Connect makes a client, and sends nothing yet.
func Connect(config Config) (*minio.Client, error) {
	endpoint, err := url.Parse(config.Endpoint)
	if err != nil || endpoint.Host == "" || strings.Trim(endpoint.Path, "/") != "" || endpoint.Scheme != "http" && endpoint.Scheme != "https" {
		return nil, fmt.Errorf("the S3 endpoint %q should look like https://host:port", config.Endpoint)
	}
	id, secret := os.Getenv("AWS_ACCESS_KEY_ID"), os.Getenv("AWS_SECRET_ACCESS_KEY")
	keys := credentials.NewStaticV4(id, secret, os.Getenv("AWS_SESSION_TOKEN"))
	if config.InstanceRole {
		keys = credentials.NewIAM("")
	} else if id == "" || secret == "" {
		return nil, errors.New("S3 needs AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or --s3-instance-role")
	}
	transport, err := newTransport(endpoint.Scheme == "https", config.CAFile)
	if err != nil {
		return nil, err
	}
	// Few retries: the queues retry later, and meanwhile hold up nothing.
	return minio.New(endpoint.Host, &minio.Options{Creds: keys, Secure: endpoint.Scheme == "https", Transport: transport, Region: config.Region, MaxRetries: 3})
}

func newTransport(secure bool, caFile string) (*http.Transport, error) {
	transport, err := minio.DefaultTransport(secure)
	if err != nil || caFile == "" {
		return transport, err
	} else if !secure {
		return nil, errors.New("--s3-ca-file needs an https endpoint")
	}
	certificates, err := os.ReadFile(caFile)
	if err != nil {
		return nil, fmt.Errorf("--s3-ca-file: %w", err)
	}
	if transport.TLSClientConfig.RootCAs = x509.NewCertPool(); !transport.TLSClientConfig.RootCAs.AppendCertsFromPEM(certificates) {
		return nil, fmt.Errorf("--s3-ca-file: %s holds no PEM certificate", caFile)
	}
	return transport, nil
}

// EnsureBucket creates the bucket unless it is there.
func EnsureBucket(ctx context.Context, client *minio.Client, name string) error {
	exists, err := client.BucketExists(ctx, name)
	if err == nil && !exists {
		err = client.MakeBucket(ctx, name, minio.MakeBucketOptions{})
	}
	if err != nil && minio.ToErrorResponse(err).Code != minio.BucketAlreadyOwnedByYou {
		return fmt.Errorf("create bucket %s: %w", name, err)
	}
	return nil
}

// Get reads an object in one request.
func Get(ctx context.Context, client *minio.Client, bucket, key string) (io.ReadCloser, minio.ObjectInfo, error) {
	body, info, _, err := minio.Core{Client: client}.GetObject(ctx, bucket, key, minio.GetObjectOptions{})
	return body, info, Wrap(err, bucket, key)
}

// Wrap names the object in err, and makes a missing one fs.ErrNotExist.
func Wrap(err error, bucket, key string) error {
	if err == nil {
		return nil
	}
	if minio.ToErrorResponse(err).Code == minio.NoSuchKey {
		err = fs.ErrNotExist
	}
	return fmt.Errorf("s3://%s/%s: %w", bucket, key, err)
}
