package queryapi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// Limits on a batch.
const (
	MaxBatchLines = 10_000
	MaxBatchBytes = 16 << 20
)

const (
	ndjson         = "application/x-ndjson"
	linesPerCommit = 500
)

type batchInput struct {
	RawBody []byte `contentType:"application/x-ndjson"`
}

type batchOutput struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

// batchWrite is a line that passed its checks.
type batchWrite struct {
	want   store.Want
	answer *resource.BatchAnswer
}

// batch applies the lines in order, as a backfill. A bad line stops no other.
func (s *service) batch(ctx context.Context, in *batchInput) (*batchOutput, error) {
	text, err := plainText(in.RawBody)
	if err != nil {
		return nil, invalid("body", err.Error())
	}
	var answers []*resource.BatchAnswer
	var writes []batchWrite
	validator, number := huma.NewModelValidator(), 0
	for line := range bytes.Lines(text) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if len(answers) == MaxBatchLines {
			return nil, fault(http.StatusRequestEntityTooLarge, "body", fmt.Sprintf("a batch may have at most %d lines; nothing was written", MaxBatchLines))
		}
		want, err := s.wantLine(validator, line)
		answer := &resource.BatchAnswer{Line: number, ID: want.ID}
		if answers = append(answers, answer); err != nil {
			conclude(answer, "", err)
		} else {
			writes = append(writes, batchWrite{want, answer})
		}
	}
	s.commit(ctx, writes)

	var body bytes.Buffer
	for _, answer := range answers {
		if err := json.NewEncoder(&body).Encode(answer); err != nil {
			return nil, err
		}
	}
	return &batchOutput{ndjson, body.Bytes()}, nil
}

// commit tries nothing after a commit that failed, so that the order holds when the rest is sent again.
func (s *service) commit(ctx context.Context, writes []batchWrite) {
	var failure error
	for writes := range slices.Chunk(writes, linesPerCommit) {
		wants := make([]store.Want, len(writes))
		for i, write := range writes {
			wants[i] = write.want
		}
		var outcomes []store.Outcome
		if failure == nil {
			if outcomes, failure = s.apply(ctx, wants...); failure != nil {
				failure = s.problem(ctx, "batch", failure)
			}
		}
		for i, write := range writes {
			effect, err := "", failure
			if err == nil {
				effect, err = effectOf(write.want, outcomes[i])
			}
			conclude(write.answer, effect, err)
		}
	}
}

func conclude(answer *resource.BatchAnswer, effect string, err error) {
	answer.Status, answer.Effect = http.StatusOK, effect
	if problem, ok := errors.AsType[*huma.ErrorModel](err); ok {
		answer.Status, answer.Error = problem.Status, problem.Detail
	}
}

func (s *service) wantLine(validator *huma.ModelValidator, data []byte) (store.Want, error) {
	if len(data) > maxFieldsBytes {
		return store.Want{}, fault(http.StatusRequestEntityTooLarge, "body", fmt.Sprintf("a line may have at most %d KiB", maxFieldsBytes>>10))
	}
	var loose any
	if err := json.Unmarshal(data, &loose); err != nil {
		return store.Want{}, fault(http.StatusBadRequest, "body", "the line is not JSON: "+err.Error())
	}
	var line resource.BatchLine
	err := json.Unmarshal(data, &line)
	for _, problem := range validator.Validate(reflect.TypeOf(line), loose) {
		if detail, ok := errors.AsType[*huma.ErrorDetail](problem); ok {
			return store.Want{ID: line.ID}, invalid(cmp.Or(detail.Location, "body"), detail.Message)
		}
	}
	if err != nil {
		return store.Want{ID: line.ID}, invalid("body", err.Error())
	}
	if err := checkText("id", line.ID, maxKeyBytes); err != nil {
		return store.Want{}, err
	}
	if line.Op == "delete" {
		return store.Want{ID: line.ID, Version: line.Version, Delete: true}, nil
	}
	return s.wantFields(line.ID, line.Fields, line.Op != "patch")
}
