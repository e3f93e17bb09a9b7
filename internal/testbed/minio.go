package testbed

import (
	"bytes"
	"crypto/rand"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/minio/minio-go/v7/pkg/credentials"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/s3"
)

// StartMinIO starts an empty MinIO with any further environment, and returns a client for it.
func StartMinIO(t testing.TB, env ...string) *minio.Client {
	t.Helper()
	path, address, secret := Find(t, "minio", "minio-server"), FreeAddress(t), rand.Text()
	Start(t, path, []string{"server", t.TempDir(), "--address", address}, append(env,
		"MINIO_ROOT_USER=test", "MINIO_ROOT_PASSWORD="+secret, "MINIO_UPDATE=off", "MINIO_CALLHOME_ENABLE=off", "MINIO_BROWSER=off"))
	return AwaitS3(t, address, "test", secret)
}

// AwaitS3 returns a client once the store at an address answers it.
func AwaitS3(t testing.TB, address, user, secret string) *minio.Client {
	t.Helper()
	client, err := minio.New(address, &minio.Options{Creds: credentials.NewStaticV4(user, secret, ""), MaxRetries: 1})
	require.NoError(t, err)
	Eventually(t, func() error {
		_, err := client.ListBuckets(t.Context())
		return err
	})
	return client
}

// UseS3 puts a client's keys in the environment, and returns where its store is.
func UseS3(t testing.TB, client *minio.Client) s3.Config {
	t.Helper()
	keys, err := client.GetCreds()
	require.NoError(t, err)
	t.Setenv("AWS_ACCESS_KEY_ID", keys.AccessKeyID)
	t.Setenv("AWS_SECRET_ACCESS_KEY", keys.SecretAccessKey)
	t.Setenv("AWS_SESSION_TOKEN", "")
	return s3.Config{Endpoint: client.EndpointURL().String()}
}

// PutObject stores an object.
func PutObject(t testing.TB, client *minio.Client, bucket, key string, data []byte) {
	t.Helper()
	_, err := client.PutObject(t.Context(), bucket, key, bytes.NewReader(data), int64(len(data)), minio.PutObjectOptions{})
	require.NoError(t, err)
}
