package segmenter

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/blobworld/blobworld/events"
)

func (w worker) answer(ctx context.Context, question events.Question) events.Answer {
	answer, err := w.examine(ctx, question)
	if err == nil {
		return answer
	}
	refusal := &events.RefusalError{Cause: events.Unavailable, Reason: err.Error()}
	if _, lasting := verdict(err); lasting {
		refusal.Cause = events.BadImage
	} else if errors.Is(err, errChanged) || errors.Is(err, errAbsent) {
		refusal.Cause = events.Changed
		_ = w.Bus.PublishHint(ctx, events.Hint{Keys: []string{question.Content.Key}}) // or else a scan finds it
	}
	return events.Answer{Refusal: refusal}
}

func (w worker) examine(ctx context.Context, question events.Question) (answer events.Answer, err error) {
	var photo io.Reader = bytes.NewReader(question.Image)
	if question.Content != nil {
		original, _, err := w.open(ctx, *question.Content)
		if err != nil {
			return answer, err
		}
		defer original.Close()
		photo = original
	}
	switch question.Task {
	case events.Analyze:
		result, err := w.pool.Analyze(ctx, photo)
		if err != nil {
			return answer, err
		}
		return events.Answer{Document: result.Document}, nil
	case events.Stages:
		stages, err := w.pool.Stages(ctx, photo)
		for _, stage := range stages {
			answer.Pictures = append(answer.Pictures, events.Picture{Name: stage.Name, Title: stage.Title, MediaType: "image/png", Data: stage.PNG})
		}
		return answer, err
	case events.Preview:
		data, mediaType, err := w.pool.Preview(ctx, photo, question.Side)
		return events.Answer{Pictures: []events.Picture{{MediaType: mediaType, Data: data}}}, err
	default:
		return answer, fmt.Errorf("this segmenter does not know the task %q", question.Task)
	}
}
