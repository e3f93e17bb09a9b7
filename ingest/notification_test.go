package ingest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/minio/minio-go/v7/pkg/notification"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/testbed"
)

func notice(event, bucket, key string) []byte {
	return fmt.Appendf(nil, `{"Records":[{"eventName":%q,"s3":{"bucket":{"name":%q},"object":{"key":%q}}}]}`, event, bucket, key)
}

func TestNotificationsAreOnlyHints(t *testing.T) {
	in, _ := onFolder(t, "dir/a b+é%.jpg", "raw+100%.jpg", "raw+plus.jpg", "other bucket's", "still here")
	require.NoError(t, (&listener{Ingest: in}).takeNotifications(t.Context(), "photos",
		notice("s3:ObjectCreated:Put", "photos", "dir%2Fa+b%2B%C3%A9%25.jpg"),
		notice("s3:ObjectCreated:Put", "photos", "raw+100%.jpg"),
		notice("s3:ObjectCreated:Put", "photos", "raw+plus.jpg"),
		[]byte("not JSON"),
		notice("s3:ObjectCreated:Put", "photos", "already gone"),
		notice("s3:ObjectCreated:Put", "other", "other bucket's"),
		notice("s3:ObjectRemoved:Delete", "photos", "still+here")))
	require.Equal(t, []string{"dir/a b+é%.jpg", "raw+100%.jpg", "raw+plus.jpg", "still here"}, ids(t, in))

	before := assets(t, in)
	require.NoError(t, (&listener{Ingest: in}).takeNotifications(t.Context(), "photos", notice("s3:ObjectCreated:PutTagging", "photos", "still+here")))
	require.Equal(t, before, assets(t, in))
}

func TestSubscribeKeepsOtherRules(t *testing.T) {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer receiver.Close()
	client := testbed.StartMinIO(t,
		"MINIO_NOTIFY_WEBHOOK_ENABLE_THEIRS=on", "MINIO_NOTIFY_WEBHOOK_ENDPOINT_THEIRS="+receiver.URL,
		"MINIO_NOTIFY_WEBHOOK_ENABLE_OURS=on", "MINIO_NOTIFY_WEBHOOK_ENDPOINT_OURS="+receiver.URL)
	ctx, bucket := t.Context(), source.Bucket{Client: client, Name: "photos"}
	require.NoError(t, s3.EnsureBucket(ctx, client, bucket.Name))

	theirs := notification.NewConfig(notification.NewArn("minio", "sqs", "", "THEIRS", "webhook"))
	theirs.AddEvents(notification.ObjectCreatedAll)
	theirs.AddFilterSuffix(".pdf")
	var config notification.Configuration
	config.AddQueue(theirs)
	testbed.Eventually(t, func() error { return client.SetBucketNotification(ctx, bucket.Name, config) })
	before := rules(ctx, t, bucket)

	for _, want := range []bool{true, false} {
		added, err := Subscribe(ctx, bucket, "arn:minio:sqs::OURS:webhook")
		require.NoError(t, err)
		require.Equal(t, want, added)
	}
	after := rules(ctx, t, bucket)
	require.Len(t, after, 2)
	require.Equal(t, before[0], after[0])
	require.Equal(t, []notification.EventType{notification.ObjectCreatedAll, notification.ObjectRemovedAll}, after[1].Events)
}

func rules(ctx context.Context, t *testing.T, bucket source.Bucket) []notification.QueueConfig {
	config, err := bucket.Client.GetBucketNotification(ctx, bucket.Name)
	require.NoError(t, err)
	return config.QueueConfigs
}
