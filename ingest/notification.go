package ingest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"unicode/utf8"

	"github.com/minio/minio-go/v7/pkg/notification"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
)

// Notified takes S3 notifications as hints of which keys to look at. What they
// say happened is ignored: stores report tagging as creation, and the removal
// of an old version as a delete.
func (in Ingest) Notified(ctx context.Context, bucket string, notifications ...[]byte) error {
	var keys []string
	for _, data := range notifications {
		named, err := notifiedKeys(data, bucket)
		if err != nil {
			in.Log.Warn("dropped a notification", "error", err)
		}
		keys = append(keys, named...)
	}
	return in.reconcile(ctx, keys, events.Live)
}

// notifiedKeys gives each key both as it came and decoded. AWS and MinIO
// form-encode keys, others do not, and the message does not say which.
func notifiedKeys(data []byte, bucket string) (keys []string, err error) {
	var message struct {
		Records []struct {
			S3 struct {
				Bucket struct{ Name string }
				Object struct{ Key string }
			}
		}
	}
	if err := json.Unmarshal(data, &message); err != nil {
		return nil, fmt.Errorf("not an S3 notification: %w", err)
	}
	for _, record := range message.Records {
		key := record.S3.Object.Key
		if record.S3.Bucket.Name != bucket || key == "" {
			continue
		}
		keys = append(keys, key)
		if decoded, err := url.QueryUnescape(key); err == nil && decoded != key && utf8.ValidString(decoded) {
			keys = append(keys, decoded)
		}
	}
	return keys, nil
}

// Subscribe makes a bucket report its new and removed objects to the queue with
// this ARN, beside whatever it reports already. It says whether it added a rule.
func Subscribe(ctx context.Context, bucket source.Bucket, queueARN string) (added bool, err error) {
	arn, err := notification.NewArnFromString(queueARN)
	if err != nil {
		return false, fmt.Errorf("%q: %w", queueARN, err)
	}
	config, err := bucket.Client.GetBucketNotification(ctx, bucket.Name)
	if err != nil {
		return false, fmt.Errorf("read the notifications of bucket %s: %w", bucket.Name, err)
	}
	rule := notification.NewConfig(arn)
	for _, event := range []notification.EventType{notification.ObjectCreatedAll, notification.ObjectRemovedAll} {
		if !slices.ContainsFunc(config.QueueConfigs, func(queue notification.QueueConfig) bool {
			return queue.Queue == queueARN && slices.Contains(queue.Events, event)
		}) {
			rule.AddEvents(event)
		}
	}
	if len(rule.Events) == 0 {
		return false, nil
	}
	config.QueueConfigs = append(config.QueueConfigs, notification.QueueConfig{Config: rule, Queue: queueARN})
	if err := bucket.Client.SetBucketNotification(ctx, bucket.Name, config); err != nil {
		return false, fmt.Errorf("add a notification to bucket %s: %w", bucket.Name, err)
	}
	return true, nil
}
