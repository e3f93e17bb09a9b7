package queryapi_test

import (
	"bytes"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/minio/minio-go/v7"
	"github.com/prometheus/client_golang/prometheus/testutil/promlint"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/s3"
	"github.com/blobworld/blobworld/internal/stack"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/queryapi/resource"
)

func TestMetricsAndProbes(t *testing.T) {
	d, ctx := serveDAM(t, stack.Config{APIKey: adminKey}), t.Context()
	d.effect(d.Upload(ctx, "broken", testbed.Photo(t, "cat.jpg")[:100], resource.Fields{}))
	d.settled("broken")
	d.effect(d.Put(ctx, "waiting", resource.Fields{Key: "absent"}))
	d.send("GET", "/made/up", "")
	metrics := d.send("GET", "/metrics", "").body
	for _, line := range []string{
		`assets{state="failed"} 1\n`, `assets{state="pending"} 1\n`, `oldest_pending_seconds (0\.|[1-9])`, `service_up{service="store"} 1\n`,
		`request_seconds_count{route="PUT /v1/assets/:id",status="200"} 1\n`, `request_seconds_count{route="other",status="404"} 1\n`,
		`queue_seconds_count{outcome="done",queue="live"} `, `last_scan_timestamp_seconds 1`,
	} {
		assert.Regexp(t, "\nblobworld_"+line, string(metrics))
	}
	problems, err := promlint.New(bytes.NewReader(metrics)).Lint()
	require.NoError(t, err)
	require.Empty(t, problems)
	for _, probe := range []string{"/healthz", "/readyz"} {
		require.Equal(t, http.StatusOK, send(t, "GET", d.URL+probe, "").status)
	}
}

func TestMinIONotifiesOverHTTP(t *testing.T) {
	address, ctx := testbed.FreeAddress(t), t.Context()
	config := stack.Config{Listen: address, APIKey: adminKey, Data: t.TempDir(), ScanInterval: 100 * testbed.Patience, Workers: 1}
	first := serve(t, config, nil)
	key := dam{Client: first.Client, t: t}.withKey("notify").APIKey
	bucket := testbed.StartMinIO(t, "MINIO_NOTIFY_WEBHOOK_ENABLE_B=on", "MINIO_NOTIFY_WEBHOOK_AUTH_TOKEN_B="+key,
		"MINIO_NOTIFY_WEBHOOK_ENDPOINT_B=http://"+address+"/v1/notifications")
	require.NoError(t, s3.EnsureBucket(ctx, bucket, "photos"))
	require.NoError(t, first.Close())

	config.S3, config.Bucket = testbed.UseS3(t, bucket), "photos"
	s, err := stack.Start(ctx, config, stack.All)
	require.NoError(t, err)
	defer s.Close()
	_, err = s.Client.WaitUntilIdle(ctx)
	require.NoError(t, err)
	testbed.Eventually(t, func() error {
		_, err := ingest.Subscribe(ctx, s.Source.(source.Bucket), "arn:minio:sqs::B:webhook")
		return err
	})
	testbed.PutObject(t, bucket, "photos", oddID, testbed.Photo(t, "cat.jpg"))
	awaitIndexed := func(count int64) {
		testbed.Eventually(t, func() error {
			if status, err := s.Client.Status(ctx); err != nil || status.Indexed != count || status.LastEvent.IsZero() {
				return errors.Join(err, errors.New("no notification has come"))
			}
			return nil
		})
	}
	awaitIndexed(1)
	require.NoError(t, bucket.RemoveObject(ctx, "photos", oddID, minio.RemoveObjectOptions{}))
	awaitIndexed(0)

	d := dam{Client: s.Client, t: t}
	require.Contains(t, string(d.send("GET", "/metrics", "").body), "\nblobworld_last_event_timestamp_seconds 1")
	require.Equal(t, http.StatusUnprocessableEntity, d.as(key).send("POST", "/v1/notifications", "{}").status)
	require.JSONEq(t, `{"keys":0}`, string(d.as(key).send("POST", "/v1/notifications", `{"Event":"s3:TestEvent"}`).body))

	t.Log("SNS waits to be asked for its password, and sends text")
	route := d.URL + "/v1/notifications"
	require.Regexp(t, "^Basic realm=", send(t, "POST", route, "{}").header.Get("WWW-Authenticate"))
	for message, want := range map[string]string{
		`{"Type":"SubscriptionConfirmation","TopicArn":"topic","Token":"2336"}`:                                                      `{"keys":0}`,
		`{"Type":"Notification","Message":"{\"Records\":[{\"s3\":{\"bucket\":{\"name\":\"photos\"},\"object\":{\"key\":\"a\"}}}]}"}`: `{"keys":1}`,
	} {
		answer := send(t, "POST", strings.Replace(route, "//", "//sns:"+key+"@", 1), message, "Content-Type", "text/plain; charset=UTF-8")
		require.JSONEq(t, want, string(answer.body))
	}
}
