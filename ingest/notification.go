package ingest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/minio/minio-go/v7/pkg/notification"

	"github.com/blobworld/blobworld/ingest/source"
)

// place is where records and EventBridge alike name an object.
type place struct {
	Bucket struct{ Name string }
	Object struct{ Key string }
}

// ErrUnconfirmed reports that SNS asks for a subscription to be confirmed. That is
// left to an operator, as Blobworld fetches no URL that it is sent.
var ErrUnconfirmed = errors.New("SNS sends nothing until its subscription is confirmed")

// outOfEnvelope returns the message that SNS has wrapped, and any other as it is.
func outOfEnvelope(data []byte) ([]byte, error) {
	var envelope struct{ Type, Message, TopicArn, Token string }
	_ = json.Unmarshal(data, &envelope) // what is not JSON is no envelope
	switch envelope.Type {
	case "Notification":
		return []byte(envelope.Message), nil
	case "SubscriptionConfirmation", "UnsubscribeConfirmation":
		return nil, fmt.Errorf("%w: give aws sns confirm-subscription the topic %q and the token %q", ErrUnconfirmed, envelope.TopicArn, envelope.Token)
	default:
		return data, nil
	}
}

// NotifiedKeys reads a notification in the shape of AWS's records (which MinIO,
// versitygw and Ceph share), of EventBridge, or of the test event, bare or sent
// through SNS. It counts the objects of one bucket that it names, and gives each key
// both as it came and decoded: some stores form-encode keys, and the message does not say which.
func NotifiedKeys(data []byte, bucket string) (keys []string, objects int, err error) {
	if data, err = outOfEnvelope(data); err != nil {
		return nil, 0, err
	}
	var message struct {
		Records []struct{ S3 place }
		Detail  *place
		Event   string
	}
	if err := json.Unmarshal(data, &message); err != nil {
		return nil, 0, fmt.Errorf("not an S3 notification: %w", err)
	}
	var places []place
	for _, record := range message.Records {
		places = append(places, record.S3)
	}
	if message.Detail != nil {
		places = append(places, *message.Detail)
	}
	if len(places) == 0 && message.Event != "s3:TestEvent" {
		return nil, 0, errors.New("not an S3 notification: it has no Records and no detail, and is not the test event")
	}
	for _, p := range places {
		if p.Bucket.Name != bucket || p.Object.Key == "" {
			continue
		}
		objects++
		decoded, _ := url.QueryUnescape(p.Object.Key) // empty if it was not encoded
		for _, key := range slices.Compact([]string{p.Object.Key, decoded}) {
			if key != "" && len(key) <= maxKeyBytes && utf8.ValidString(key) && !strings.ContainsRune(key, 0) {
				keys = append(keys, key)
			}
		}
	}
	return keys, objects, nil
}

// maxKeyBytes is S3's limit.
const maxKeyBytes = 1024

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

// Targets names the queues and topics that a bucket tells of both new and removed objects.
func Targets(ctx context.Context, bucket source.Bucket) (arns []string, err error) {
	config, err := bucket.Client.GetBucketNotification(ctx, bucket.Name)
	if err != nil {
		return nil, fmt.Errorf("read the notifications of bucket %s: %w", bucket.Name, err)
	}
	told := map[string][]notification.EventType{}
	for _, rule := range config.QueueConfigs {
		told[rule.Queue] = append(told[rule.Queue], rule.Events...)
	}
	for _, rule := range config.TopicConfigs {
		told[rule.Topic] = append(told[rule.Topic], rule.Events...)
	}
	for arn, events := range told {
		if slices.Contains(events, notification.ObjectCreatedAll) && slices.Contains(events, notification.ObjectRemovedAll) {
			arns = append(arns, arn)
		}
	}
	slices.Sort(arns)
	return arns, nil
}
