package events

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/codec"
	"github.com/blobworld/blobworld/internal/files"
)

// QuestionTimeout is the longest that anyone waits for an answer.
const QuestionTimeout = 2 * time.Minute

// ErrNoSegmenter reports that no segmenter is running.
var ErrNoSegmenter = errors.New("no segmenter is running")

// Task is what a question wants of a photo.
type Task string

// The tasks of a question.
const (
	Analyze Task = "analyze"
	Stages  Task = "stages"
	Preview Task = "preview"
)

// Question is work that someone is waiting for. It passes all the queues.
type Question struct {
	Task Task `bson:"task"`
	// The photo is an asset's Content or, when that is nil, Image.
	Content *asset.Content `bson:"content,omitempty"`
	Image   []byte         `bson:"image,omitempty"`
	Side    int            `bson:"side,omitempty"` // the longer side of a preview
}

// Picture is an encoded image.
type Picture struct {
	Name      string `bson:"name,omitempty"`
	Title     string `bson:"title,omitempty"`
	MediaType string `bson:"type"`
	Data      []byte `bson:"data"`
}

// Answer holds what its question's task asked for, or a refusal.
type Answer struct {
	Document *blob.Document `bson:"document,omitempty"`
	Pictures []Picture      `bson:"pictures,omitempty"`
	Refusal  *RefusalError  `bson:"refusal,omitempty"`
}

// Cause sorts refusals by what the asker can do about them.
type Cause string

// The causes of a refusal.
const (
	BadImage    Cause = "bad image"   // asking again will not help
	Changed     Cause = "changed"     // the original is no longer that content
	Unavailable Cause = "unavailable" // ask again later
)

// RefusalError is a segmenter's reason for giving no answer.
type RefusalError struct {
	Cause  Cause  `bson:"cause"`
	Reason string `bson:"reason"`
}

func (r *RefusalError) Error() string { return r.Reason }

// Desk is where questions are asked and answered. What is too large for a NATS
// message goes by reference, through Files.
type Desk struct {
	Bus   *Bus
	Files files.Files
	// Listening, unless nil, is closed once Serve hears this bus's questions.
	Listening chan<- struct{}
}

// fileHeader names the file that holds a message's data.
const fileHeader = "Blobworld-File"

// Ask returns a segmenter's answer. A refusal is returned as the error.
func (d Desk) Ask(ctx context.Context, question Question) (*Answer, error) {
	ctx, cancel := context.WithTimeout(ctx, QuestionTimeout)
	defer cancel()
	request, err := d.pack(ctx, d.Bus.subject(questionSubject), question)
	if err != nil {
		return nil, fmt.Errorf("ask a segmenter: %w", err)
	}
	defer d.discard(ctx, request)
	reply, err := d.Bus.conn.RequestMsgWithContext(ctx, request)
	if errors.Is(err, nats.ErrNoResponders) {
		return nil, ErrNoSegmenter
	} else if err != nil {
		return nil, fmt.Errorf("ask a segmenter: %w", err)
	}
	defer d.discard(ctx, reply)
	var answer Answer
	if err := d.unpack(ctx, reply, &answer); err != nil {
		return nil, fmt.Errorf("read a segmenter's answer: %w", err)
	}
	if answer.Refusal != nil {
		return nil, answer.Refusal
	}
	return &answer, nil
}

// Serve answers questions until ctx ends, and refuses those beyond limit at once.
func (d Desk) Serve(ctx context.Context, limit int, answer func(context.Context, Question) Answer) error {
	subscription, err := d.Bus.conn.QueueSubscribeSync(d.Bus.subject(questionSubject), "segmenters")
	if err != nil {
		return fmt.Errorf("listen for questions: %w", err)
	}
	if d.Listening != nil {
		close(d.Listening)
	}
	var working sync.WaitGroup
	defer working.Wait()
	defer subscription.Unsubscribe() //nolint:errcheck // the connection is about to close
	slots := make(chan struct{}, limit)
	for {
		request, err := subscription.NextMsgWithContext(ctx)
		switch {
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, nats.ErrSlowConsumer):
			continue
		case err != nil:
			return fmt.Errorf("listen for questions: %w", err)
		}
		select {
		case slots <- struct{}{}:
			working.Go(func() {
				defer func() { <-slots }()
				d.reply(ctx, request, d.consider(ctx, request, answer))
			})
		default:
			d.reply(ctx, request, unavailable(errors.New("the segmenter is busy")))
		}
	}
}

func (d Desk) consider(ctx context.Context, request *nats.Msg, answer func(context.Context, Question) Answer) Answer {
	ctx, cancel := context.WithTimeout(ctx, QuestionTimeout)
	defer cancel()
	var question Question
	if err := d.unpack(ctx, request, &question); err != nil {
		return unavailable(err)
	}
	return answer(ctx, question)
}

func (d Desk) reply(ctx context.Context, request *nats.Msg, answer Answer) {
	reply, err := d.pack(ctx, request.Reply, answer)
	if err != nil {
		reply, err = d.pack(ctx, request.Reply, unavailable(err))
	}
	if err == nil {
		err = d.Bus.conn.PublishMsg(reply)
	}
	if err != nil {
		d.Bus.log.Warn("cannot answer a question", "error", err)
	}
}

func unavailable(err error) Answer { return Answer{Refusal: &RefusalError{Unavailable, err.Error()}} }

func (d Desk) pack(ctx context.Context, subject string, value any) (*nats.Msg, error) {
	data, err := codec.Marshal(value)
	if err != nil || int64(len(data)) <= d.Bus.conn.MaxPayload() {
		return &nats.Msg{Subject: subject, Data: data}, err
	}
	name := files.ScratchName()
	return &nats.Msg{Subject: subject, Header: nats.Header{fileHeader: {name}}}, d.Files.Put(ctx, name, data)
}

func (d Desk) unpack(ctx context.Context, message *nats.Msg, value any) (err error) {
	data := message.Data
	if name := message.Header.Get(fileHeader); name != "" {
		if data, err = files.Read(ctx, d.Files, name); err != nil {
			return err
		}
	}
	return codec.Unmarshal(data, value)
}

// discard removes a message's file. One that it misses is swept away later.
func (d Desk) discard(ctx context.Context, message *nats.Msg) {
	if name := message.Header.Get(fileHeader); name != "" {
		_ = d.Files.Remove(context.WithoutCancel(ctx), name)
	}
}
