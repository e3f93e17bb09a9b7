package queryapi

import (
	"context"
	"crypto/sha256"
	"errors"
	"net/http"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/search"
)

// search sees every change that was durable when it started, on any replica.
func (s *service) search(ctx context.Context, in *jsonBody[query.Request]) (*jsonBody[*query.Response], error) {
	_, index, err := s.current(ctx)
	if err != nil {
		return nil, err
	}
	if filter, seen := in.Body.Filter, scope(ctx); filter != nil {
		// Or else a filter would tell which other groups an asset is in.
		filter.Groups = seen.Among(filter.Groups)
	}
	response, err := search.Run(ctx, index, search.Sources{Asset: s.example, Image: s.analyzeImage, Concept: s.concepts.Forms}, scope(ctx), &in.Body)
	return &jsonBody[*query.Response]{response}, err
}

// example fetches the document of an asset that a query names.
func (s *service) example(ctx context.Context, id string) (doc *blob.Document, err error) {
	a, err := s.lookUp(ctx, id)
	if err == nil {
		doc, err = s.document(ctx, a)
	}
	if errors.Is(err, store.ErrNotFound) || err == nil && doc.Analysis != blob.AnalysisVersion {
		return nil, search.ErrNoAsset
	}
	return doc, err
}

type analyzeInput struct {
	RawBody []byte `contentType:"application/octet-stream"`
}

func (s *service) analyze(ctx context.Context, in *analyzeInput) (*jsonBody[*blob.Description], error) {
	doc, err := s.analyzeImage(ctx, in.RawBody)
	if bad, ok := errors.AsType[*query.Error](err); ok {
		return nil, fault(http.StatusUnprocessableEntity, "body", bad.Message)
	} else if err != nil {
		return nil, err
	}
	return &jsonBody[*blob.Description]{doc.Public()}, nil
}

// analyzeImage remembers its answers, as the same photo comes back with every
// move of a slider and every page.
func (s *service) analyzeImage(ctx context.Context, data []byte) (*blob.Document, error) {
	hash := sha256.Sum256(data)
	doc, err := s.analyses.get(ctx, string(hash[:]), func(ctx context.Context) (*blob.Document, error) {
		answer, err := s.ask(ctx, &events.Question{Task: events.Analyze, Image: data})
		if err != nil {
			return nil, err
		}
		return answer.Document, nil
	})
	if refusal, ok := errors.AsType[*events.RefusalError](err); ok && refusal.Cause == events.BadImage {
		return nil, &query.Error{Message: refusal.Reason}
	}
	return doc, err
}
