package ingest

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"unicode/utf8"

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

// shapes has a message of each kind of store, and the keys to look at for it.
var shapes = map[string][]string{
	`{"EventName":"s3:ObjectCreated:Put","Key":"photos/a+b c","Records":[{"eventSource":"minio:s3","s3":{"bucket":{"name":"photos"},"object":{"key":"a%2Bb+c","size":12}}}]}`: {"a%2Bb+c", "a+b c"},
	`{"Records":[{"eventSource":"aws:s3","eventName":"s3:ObjectRemoved:Delete","s3":{"bucket":{"name":"photos"},"object":{"key":"100%","eTag":null,"versionId":null}}}]}`:     {"100%"},
	`{"Records":[{"s3":{"bucket":{"name":"photos"},"object":{"key":"a"}}},{"s3":{"bucket":{"name":"other"},"object":{"key":"b"}}}]}`:                                          {"a"},
	`{"version":"0","detail-type":"Object Created","source":"aws.s3","detail":{"bucket":{"name":"photos"},"object":{"key":"a/b","size":5},"reason":"PutObject"}}`:             {"a/b"},
	`{"Type":"Notification","Subject":"Amazon S3 Notification","Message":"{\"Records\":[{\"s3\":{\"bucket\":{\"name\":\"photos\"},\"object\":{\"key\":\"a+b\"}}}]}"}`:         {"a+b", "a b"},
	`{"Service":"Amazon S3","Event":"s3:TestEvent","Bucket":"photos"}`:                                                                                                        nil,
}

func TestTheShapesOfNotifications(t *testing.T) {
	for message, want := range shapes {
		keys, _, err := NotifiedKeys([]byte(message), "photos")
		require.NoError(t, err, message)
		require.Equal(t, want, keys)
	}
}

func TestAnSNSSubscriptionIsLeftToTheOperator(t *testing.T) {
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the SubscribeURL was fetched") }))
	defer receiver.Close()
	_, _, err := NotifiedKeys(fmt.Appendf(nil, `{"Type":"SubscriptionConfirmation","TopicArn":"photos","Token":"2336","SubscribeURL":%q}`, receiver.URL), "photos")
	require.ErrorIs(t, err, ErrUnconfirmed)
	require.ErrorContains(t, err, `topic "photos" and the token "2336"`)
}

func FuzzNotifications(f *testing.F) {
	for message := range shapes {
		f.Add([]byte(message))
	}
	f.Add([]byte(`{"detail":{"bucket":{"name":"photos"},"object":{"key":"a%00%ff"}}}`))
	f.Add([]byte(`{"detail":{"bucket":{"name":"photos"},"object":{"key":"a%00b"}}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		keys, objects, err := NotifiedKeys(data, "photos")
		require.True(t, err == nil || objects == 0)
		require.LessOrEqual(t, len(keys), 2*objects)
		for _, key := range keys {
			require.True(t, key != "" && len(key) <= maxKeyBytes && utf8.ValidString(key) && !strings.ContainsRune(key, 0), "%q", key)
		}
	})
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
